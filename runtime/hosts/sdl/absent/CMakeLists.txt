mote_layer(sdl PUBLIC mote_play)
