mote_layer(screens PUBLIC mote_editing mote_play)
