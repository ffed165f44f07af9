mote_layer(terminal PUBLIC mote_host PRIVATE mote_window fmt::fmt)
