add_subdirectory(menu)
add_subdirectory(settings)
add_subdirectory(cart_library)
add_subdirectory(headless)
add_subdirectory(play)
add_subdirectory(web)

if(MOTE_WINDOW)
    add_subdirectory(sdl)
else()
    add_subdirectory(sdl/absent)
endif()

if(UNIX)
    add_subdirectory(terminal)
else()
    add_subdirectory(terminal/absent)
endif()

if(MOTE_LIBRETRO_DIR)
    add_subdirectory(libretro)
endif()

# Never built: it gives clang-tidy the flags of the stand-ins, which a full build leaves out.
add_library(mote_stand_ins OBJECT EXCLUDE_FROM_ALL terminal/absent/terminal.cpp sdl/absent/window.cpp)
target_link_libraries(mote_stand_ins PRIVATE mote_play)
