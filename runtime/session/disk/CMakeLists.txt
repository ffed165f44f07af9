mote_layer(disk PUBLIC mote_session mote_platform PRIVATE fmt::fmt mote_stb)

# Only the library alone may go without libzip. It then refuses a zip.
if(MOTE_PROGRAMS)
    set(need REQUIRED)
endif()
find_path(MOTE_LIBZIP_DIR zipconf.h ${need})
find_library(MOTE_LIBZIP_LIBRARY zip ${need})
if(NOT MOTE_LIBZIP_DIR OR NOT MOTE_LIBZIP_LIBRARY)
    return()
endif()
target_include_directories(mote_disk SYSTEM PRIVATE ${MOTE_LIBZIP_DIR})

# The number in its file's name differs between distributions.
file(REAL_PATH ${MOTE_LIBZIP_LIBRARY} real_file)
string(REGEX MATCH "libzip\\.so\\.([0-9]+)" libzip_file ${real_file})
set(MOTE_LIBZIP_NUMBER "${CMAKE_MATCH_1}" PARENT_SCOPE)
target_compile_definitions(mote_disk PRIVATE MOTE_LIBZIP_FILE="${libzip_file}")

# On Linux the shared one is loaded at its first call, so no program links it. See runtime/platform/late_library.hpp.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR MOTE_LIBZIP_LIBRARY MATCHES "libzip\\.a$")
    find_package(ZLIB REQUIRED)
    target_link_libraries(mote_disk PRIVATE ${MOTE_LIBZIP_LIBRARY} ${ZLIB_LIBRARIES})
endif()
if(MOTE_LIBZIP_LIBRARY MATCHES "libzip\\.a$")
    target_compile_definitions(mote_disk PRIVATE ZIP_STATIC)
endif()
