mote_layer(play PUBLIC mote_cart_library mote_settings PRIVATE fmt::fmt)
