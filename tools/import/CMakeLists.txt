mote_layer(import PUBLIC mote_run PRIVATE fmt::fmt mote_stb GIF::GIF pugixml::pugixml nlohmann_json::nlohmann_json)

# Only a cross build may go without the sound libraries. Its `mote import` then says that it lacks them.
if(NOT CMAKE_CROSSCOMPILING)
    set(need REQUIRED)
endif()
find_path(MOTE_SNDFILE_DIR sndfile.h ${need})
find_library(MOTE_SNDFILE_LIBRARY sndfile ${need})
find_path(MOTE_SOXR_DIR soxr.h ${need})
find_library(MOTE_SOXR_LIBRARY soxr ${need})
if(MOTE_SNDFILE_LIBRARY AND MOTE_SOXR_LIBRARY)
    # The tests write their sound files with libsndfile.
    target_include_directories(mote_import SYSTEM PUBLIC ${MOTE_SNDFILE_DIR} PRIVATE ${MOTE_SOXR_DIR})
    target_link_libraries(mote_import PUBLIC ${MOTE_SNDFILE_LIBRARY} PRIVATE ${MOTE_SOXR_LIBRARY})
    target_compile_definitions(mote_import PUBLIC MOTE_IMPORTS_SOUND)
endif()
