mote_layer(sdl PUBLIC mote_play SDL2::SDL2 PRIVATE fmt::fmt)
