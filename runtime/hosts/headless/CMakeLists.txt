mote_layer(headless PUBLIC mote_run PRIVATE mote_cart_library)
