mote_layer(script PUBLIC mote_machine mote_vm)
