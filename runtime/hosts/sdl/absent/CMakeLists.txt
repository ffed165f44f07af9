mote_layer(window PUBLIC mote_host)
