mote_layer(menu PUBLIC mote_console PRIVATE fmt::fmt)
