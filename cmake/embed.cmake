# Files built into a program, so that it needs none beside it.

# mote_embed(TARGET NAME BASE folder FILES file...)
#
# Gives the target's own sources "embedded/NAME.hpp", which declares
#
#     std::span<const mote::EmbeddedFile> mote::embedded_NAME();
#
# with a `name` and `bytes` for each file, in the order given. Files are named from BASE, and may be binary.
# Call it in the folder that makes the target.
function(mote_embed target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "BASE" "FILES")
    set(root ${CMAKE_CURRENT_BINARY_DIR}/generated)
    file(CONFIGURE OUTPUT ${root}/embedded/file.hpp CONTENT [[
#pragma once

#include <span>
#include <string_view>

namespace mote {
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};
}  // namespace mote
]])
    file(CONFIGURE OUTPUT ${root}/embedded/${name}.hpp CONTENT [[
#pragma once

#include "embedded/file.hpp"

namespace mote {
std::span<const EmbeddedFile> embedded_${name}();
}  // namespace mote
]])

    list(TRANSFORM arg_FILES PREPEND ${arg_BASE}/ OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT ${root}/${name}.cpp
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DBASE=${arg_BASE} "-DFILES=${arg_FILES}"
            -DOUTPUT=${root}/${name}.cpp -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        COMMENT "Embedding ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${root}/${name}.cpp)
    set_source_files_properties(${root}/${name}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(${target} PRIVATE ${root})
endfunction()

# The build runs this file as a script, to write the source.
if(CMAKE_SCRIPT_MODE_FILE)
    set(entries "")
    foreach(file IN LISTS FILES)
        file(SIZE ${BASE}/${file} size)
        file(READ ${BASE}/${file} hex HEX)
        string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
        string(APPEND entries "    {\"${file}\", {\"${escaped}\", ${size}}},\n")
    endforeach()
    file(WRITE ${OUTPUT}
        "#include \"embedded/${NAME}.hpp\"\n\n"
        "constexpr mote::EmbeddedFile files[] = {\n${entries}};\n\n"
        "std::span<const mote::EmbeddedFile> mote::embedded_${NAME}() {\n    return files;\n}\n")
endif()
