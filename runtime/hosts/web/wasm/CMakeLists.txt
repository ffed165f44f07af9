# The core as WebAssembly, and the page around it. runtime/hosts/web/build configures this project with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(mote_web_player LANGUAGES C CXX)

set(MOTE_NATIVE_BUILD "" CACHE PATH "The build folder of the mote that is to find the player")
option(MOTE_WERROR "Treat warnings as errors" OFF)
option(MOTE_UNITY "Compile the sources of each folder as one, for a quicker full build" ON)
cmake_path(SET top NORMALIZE ${PROJECT_SOURCE_DIR}/../../../..)

include(${top}/cmake/layers.cmake)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
# Lua needs longjmp and the rest needs exceptions. WebAssembly's own serve both, with no help from JavaScript.
set(target_options -O2 -DNDEBUG -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -mbulk-memory)
add_compile_options(${target_options})
add_link_options(${target_options})

# The native build has found these headers. They are copied, since their folder also holds the host's C library.
load_cache(${MOTE_NATIVE_BUILD} READ_WITH_PREFIX native_ MOTE_CEREAL_DIR MOTE_FMT_DIR MOTE_STB_DIR MOTE_UTFCPP_DIR
    CMAKE_PROJECT_VERSION)
set(PROJECT_VERSION ${native_CMAKE_PROJECT_VERSION})  # Two pages play together only if they have the same.
if(NOT native_MOTE_STB_DIR)
    set(native_MOTE_STB_DIR ${MOTE_NATIVE_BUILD}/third_party/stb)
endif()
file(COPY ${native_MOTE_CEREAL_DIR}/cereal ${native_MOTE_FMT_DIR}/fmt
    ${native_MOTE_STB_DIR}/stb_image.h ${native_MOTE_STB_DIR}/stb_image_write.h
    ${native_MOTE_UTFCPP_DIR}/utf8.h ${native_MOTE_UTFCPP_DIR}/utf8
    DESTINATION ${PROJECT_BINARY_DIR}/system FOLLOW_SYMLINK_CHAIN)
set(MOTE_CEREAL_DIR ${PROJECT_BINARY_DIR}/system)
set(MOTE_UTFCPP_DIR ${PROJECT_BINARY_DIR}/system)

add_library(fmt::fmt INTERFACE IMPORTED GLOBAL)
target_include_directories(fmt::fmt INTERFACE ${PROJECT_BINARY_DIR}/system)
# With a separator of its own, fmt leaves out the C++ library's locales.
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','")

# A page holds carts that have been read already, so none of stb's code is linked.
add_library(mote_stb INTERFACE IMPORTED GLOBAL)
target_include_directories(mote_stb INTERFACE ${PROJECT_BINARY_DIR}/system)

set(MOTE_LUA_ARCHIVE ${MOTE_NATIVE_BUILD}/third_party/lua/lua-5.2.4.tar.gz CACHE FILEPATH "")
foreach(folder third_party/lua runtime/base runtime/machine runtime/vm runtime/script runtime/cart runtime/inspect
        runtime/console runtime/replay runtime/netplay runtime/session api runtime/hosts/web)
    add_subdirectory(${top}/${folder} ${folder})
endforeach()

# The linker optimises these together. It is not given the flag, which would build Emscripten's libraries again.
foreach(library mote_vm mote_script mote_machine mote_api)
    target_compile_options(${library} PRIVATE -flto)
endforeach()

find_program(MOTE_ESBUILD esbuild REQUIRED)
file(GLOB_RECURSE page CONFIGURE_DEPENDS ${top}/runtime/hosts/web/page/*)

# Makes NAME.html around a core that has what the sources export, and nothing else.
function(add_player name)
    list(TRANSFORM ARGN PREPEND ${top}/runtime/hosts/web/)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE mote_web)
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    # The stack is for Lua's 200 nested C calls. It comes first, so that an overflow would trap and damage nothing.
    target_link_options(${name} PRIVATE --no-entry -Wl,--stack-first -sEXPORTED_FUNCTIONS=_malloc,_free
        -sSTACK_SIZE=2MB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=256MB)

    set(html ${MOTE_NATIVE_BUILD}/web/${name}.html)
    add_custom_command(OUTPUT ${html}
        COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${PROJECT_SOURCE_DIR}/assemble.js ${MOTE_ESBUILD}
            $<TARGET_FILE:${name}> ${html}
        DEPENDS ${name} ${page} assemble.js ${top}/package-lock.json
        VERBATIM)
    add_custom_target(${name}_html ALL DEPENDS ${html})
endfunction()

add_player(player exports.cpp)
add_player(online_player exports.cpp online_exports.cpp)
