mote_layer(terminal PUBLIC mote_play)
