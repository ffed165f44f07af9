mote_layer(play PUBLIC mote_run PRIVATE fmt::fmt)
