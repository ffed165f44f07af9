mote_layer(cart PUBLIC mote_base mote_machine PRIVATE fmt::fmt mote_stb)
