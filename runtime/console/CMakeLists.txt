mote_layer(console PUBLIC mote_inspect PRIVATE fmt::fmt)
