# On Windows and in the portable Linux build SDL goes into the program, so that a game is one file.
if(WIN32 OR MOTE_PORTABLE)
    mote_layer(sdl PUBLIC mote_play SDL2::SDL2-static PRIVATE fmt::fmt)
    target_compile_definitions(mote_sdl PUBLIC MOTE_STATIC_SDL)
else()
    mote_layer(sdl PUBLIC mote_play SDL2::SDL2 PRIVATE fmt::fmt)
endif()
