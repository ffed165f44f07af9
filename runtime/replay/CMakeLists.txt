mote_layer(replay PUBLIC mote_console PRIVATE fmt::fmt)
