mote_layer(disk PUBLIC mote_session mote_platform PRIVATE fmt::fmt mote_stb)

# Only the library alone may go without minizip. It then refuses a zip.
if(MOTE_PROGRAMS)
    set(need REQUIRED)
endif()
find_path(MOTE_MINIZIP_DIR minizip/unzip.h ${need})
if(MOTE_MINIZIP_DIR)
    target_include_directories(mote_disk SYSTEM PRIVATE ${MOTE_MINIZIP_DIR})
    target_compile_definitions(mote_disk PRIVATE MOTE_READS_ZIPS)
endif()
# On Linux it is loaded at its first call, so no program links it. See runtime/platform/late_library.hpp.
if(MOTE_MINIZIP_DIR AND NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_library(MOTE_MINIZIP_LIBRARY minizip REQUIRED)
    find_package(ZLIB REQUIRED)
    target_link_libraries(mote_disk PRIVATE ${MOTE_MINIZIP_LIBRARY} ${ZLIB_LIBRARIES})
endif()
