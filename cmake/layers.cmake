# How a folder of sources becomes a target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD ${MOTE_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

if(MOTE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()

if(MOTE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link -O1 -gline-tables-only)
endif()

function(mote_warnings target)
    # Designated initialisers leave fields at their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
    # Clang finds a deprecated call inside libstdc++'s own stable_sort.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${MOTE_WERROR})
endfunction()

# mote_layer(NAME [PUBLIC target...] [PRIVATE target...] [EXCEPT file...])
#
# Makes the library mote_NAME from the sources in the current folder.
function(mote_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;EXCEPT")
    file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
    list(REMOVE_ITEM sources ${arg_EXCEPT})
    add_library(mote_${name} STATIC ${sources})
    # An include names a file by its path in the repository. tools/dev/check-includes says who may include whom.
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH top)
    target_include_directories(mote_${name} PUBLIC $<BUILD_INTERFACE:${top}>)
    target_compile_features(mote_${name} PUBLIC cxx_std_20)
    target_link_libraries(mote_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    mote_warnings(mote_${name})
endfunction()
