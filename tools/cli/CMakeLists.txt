file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote ${sources})
target_link_libraries(mote PRIVATE mote_api mote_check mote_debugger mote_enet mote_export mote_headless mote_import
    mote_manual mote_monkey mote_new_game mote_reference mote_screens mote_sdl mote_terminal mote_test_runner
    mote_language_server fmt::fmt CLI11::CLI11)
# This leaves out the libraries that are loaded at their first call. See runtime/platform/late_library.hpp.
target_link_options(mote PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
target_compile_definitions(mote PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
set_target_properties(mote PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
mote_warnings(mote)
mote_windows_program(mote ICON ${CMAKE_CURRENT_SOURCE_DIR}/mote.ico)

# The same program with no console, for a double click.
if(WIN32)
    add_executable(motew $<TARGET_OBJECTS:mote>)
    get_target_property(libraries mote LINK_LIBRARIES)
    target_link_libraries(motew PRIVATE ${libraries})
    set_target_properties(motew PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINKER_LANGUAGE CXX)
    mote_windows_program(motew NO_CONSOLE ICON ${CMAKE_CURRENT_SOURCE_DIR}/mote.ico)
endif()
