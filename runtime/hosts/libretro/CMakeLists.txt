file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(mote_libretro MODULE ${sources})
target_link_libraries(mote_libretro PRIVATE mote_api mote_run fmt::fmt)
mote_embed(mote_libretro game_list BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES game_list.lua)
target_include_directories(mote_libretro SYSTEM PRIVATE ${MOTE_LIBRETRO_DIR})
target_compile_definitions(mote_libretro PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
set_target_properties(mote_libretro PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(APPLE)
    set_target_properties(mote_libretro PROPERTIES SUFFIX .dylib)  # RetroArch looks for no other.
endif()
mote_warnings(mote_libretro)

configure_file(mote_libretro.info.in ${PROJECT_BINARY_DIR}/mote_libretro.info @ONLY)
