mote_layer(music PUBLIC mote_editing fmt::fmt)
