# Run while installing, so that the installed headers are always just those that mote.hpp needs.

# Installs a header in `folder` of the folder `root`, and then each of ours that it includes.
function(install_header file folder root)
    get_property(is_installed GLOBAL PROPERTY "installed ${file}")
    if(is_installed)
        return()
    endif()
    set_property(GLOBAL PROPERTY "installed ${file}" TRUE)
    cmake_path(ABSOLUTE_PATH root BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/" OUTPUT_VARIABLE destination)
    file(INSTALL "${file}" DESTINATION "${destination}/${folder}")

    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH top)
    file(STRINGS "${file}" includes REGEX "^#include \"")
    foreach(line IN LISTS includes)
        if(line MATCHES "\"mote/api/(.+)\"")
            install_header("${top}/api/${CMAKE_MATCH_1}" mote/api "${root}")
        elseif(line MATCHES "\"mote/([a-z_]+)/(.+)\"")
            install_header("${top}/runtime/${CMAKE_MATCH_1}/${CMAKE_MATCH_2}" mote/${CMAKE_MATCH_1} "${root}")
        elseif(line MATCHES "\"(.+)\"")
            # What is shared with the interpreter is looked for below its includer.
            install_header("${top}/${CMAKE_MATCH_1}" ${folder}/runtime/vm "${root}")
        endif()
    endforeach()
    set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()
