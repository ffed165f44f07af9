mote_layer(language_server PUBLIC mote_protocol PRIVATE mote_check mote_reference fmt::fmt)
