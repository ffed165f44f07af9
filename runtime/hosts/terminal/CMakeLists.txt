mote_layer(terminal PUBLIC mote_play PRIVATE mote_sdl fmt::fmt)
