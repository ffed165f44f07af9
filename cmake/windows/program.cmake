# mote_windows_program(TARGET [NO_CONSOLE] [ICON file.ico])
#
# Gives a program what it needs on Windows: a manifest that asks for UTF-8 and long paths, and as much stack
# for each thread as Linux gives. With NO_CONSOLE, a double click opens no console. Elsewhere this does nothing.
# Call it in the folder that makes the target.
function(mote_windows_program target)
    if(NOT WIN32)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg NO_CONSOLE ICON "")
    set(manifest ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.manifest)
    set(script "1 24 \"${manifest}\"\n")  # 24 is the type of a manifest.
    if(arg_ICON)
        string(APPEND script "1 ICON \"${arg_ICON}\"\n")
    endif()
    set(resources ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
    file(CONFIGURE OUTPUT ${resources} CONTENT "${script}")
    set_property(SOURCE ${resources} PROPERTY OBJECT_DEPENDS ${manifest} ${arg_ICON})

    # Compiled apart, since windres cannot take every definition and folder that the program's sources get.
    add_library(${target}_resources OBJECT ${resources})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_resources>)
    set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ${arg_NO_CONSOLE})
    target_link_options(${target} PRIVATE LINKER:--stack,8388608)
endfunction()
