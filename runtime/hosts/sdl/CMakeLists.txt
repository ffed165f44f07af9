# On Windows SDL goes into the program, so that a game is one file.
if(WIN32)
    set(sdl SDL2::SDL2-static)
else()
    set(sdl SDL2::SDL2)
endif()
mote_layer(sdl PUBLIC mote_play ${sdl} PRIVATE fmt::fmt)
