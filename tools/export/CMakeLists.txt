mote_layer(export PUBLIC mote_check PRIVATE fmt::fmt)
