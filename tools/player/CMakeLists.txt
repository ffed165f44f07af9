mote_layer(native_game PUBLIC mote_session PRIVATE mote_media EXCEPT arguments.cpp main.cpp no_hot_reload.cpp)
target_compile_definitions(mote_native_game PRIVATE MOTE_VERSION="${PROJECT_VERSION}")

add_executable(mote_player arguments.cpp main.cpp no_hot_reload.cpp)
target_link_libraries(mote_player PRIVATE mote_api mote_headless mote_native_game mote_sdl fmt::fmt)
target_link_options(mote_player PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed> $<$<NOT:$<PLATFORM_ID:Darwin>>:-s>)
mote_warnings(mote_player)
mote_windows_program(mote_player NO_CONSOLE)

# Only the presets linux and mingw make a player that is fit to ship. Any other is for the tests.
if(MOTE_PORTABLE OR (WIN32 AND CMAKE_CROSSCOMPILING))
    set_target_properties(mote_player PROPERTIES OUTPUT_NAME player RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    # A game must stay under 5 MB. No frame spends time worth counting in these.
    foreach(layer cart cart_library cart_writer disk inspect menu netplay platform play player replay run sdl
            session settings)
        target_compile_options(mote_${layer} PRIVATE -Os)
    endforeach()
    if(WIN32)
        target_link_options(mote_player PRIVATE LINKER:--gc-sections,--no-insert-timestamp)
    else()
        set_target_properties(mote_player PROPERTIES SUFFIX .bin)
    endif()
else()
    set_target_properties(mote_player PROPERTIES OUTPUT_NAME player_for_tests)
    target_compile_definitions(mote_player PRIVATE MOTE_UNPORTABLE)
endif()

include(licences.cmake)
