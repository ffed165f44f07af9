mote_layer(window PUBLIC mote_host SDL2::SDL2)
