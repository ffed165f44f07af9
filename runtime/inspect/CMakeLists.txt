mote_layer(inspect PUBLIC mote_script mote_cart PRIVATE fmt::fmt)
