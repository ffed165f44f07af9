mote_layer(script PUBLIC mote_machine mote_base mote_vm)
