# Builds into the player the terms of all that it contains. cmake/cross/libraries.cmake has kept those of the
# libraries, under the names of Debian's packages.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/licences)
set(names Mote Lua)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${folder}/Mote COPYONLY)

# Lua's are a comment at the end of its header.
file(READ ${MOTE_LUA_SOURCE_DIR}/lua.h header)
string(REGEX MATCH "Copyright \\(C\\)[^\n]*\n\\*\n\\* Permission.*IN THE SOFTWARE\\.\n" terms "${header}")
string(REGEX REPLACE "\n\\* ?" "\n" terms "${terms}")
file(CONFIGURE OUTPUT ${folder}/Lua CONTENT "${terms}" @ONLY)

# These are only in mote. GCC's own libraries are in the player too, and their exception asks for no notice.
set(left_out libcli11-dev libsndfile libsoxr pugixml gcc)
file(GLOB files ${PROJECT_BINARY_DIR}/libraries/licences/*)
foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    if(NOT name IN_LIST left_out)
        string(REGEX REPLACE "^(zlib1g|libz-mingw-w64)" zlib name ${name})
        string(REGEX REPLACE "^lib(sdl2|.*-dev)$" "\\1" name ${name})
        string(REGEX REPLACE "-dev$" "" name ${name})
        string(REPLACE sdl2 SDL2 name ${name})
        configure_file(${file} ${folder}/${name} COPYONLY)
        list(APPEND names ${name})
    endif()
endforeach()
mote_embed(mote_player licences BASE ${folder} FILES ${names})
