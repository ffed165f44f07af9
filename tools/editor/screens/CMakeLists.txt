mote_layer(screens PUBLIC mote_music mote_play PRIVATE fmt::fmt)
