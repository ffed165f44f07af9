# The core as WebAssembly, and the page around it. tools/web/build configures this project with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(mote_web_player LANGUAGES C CXX)

set(MOTE_NATIVE_BUILD "" CACHE PATH "The build folder of the mote that is to find the player")
option(MOTE_WERROR "Treat warnings as errors" OFF)
cmake_path(SET top NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

include(${top}/cmake/layers.cmake)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
# Lua needs longjmp and the rest needs exceptions. WebAssembly's own serve both, with no help from JavaScript.
set(target_options -O2 -DNDEBUG -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -mbulk-memory)
add_compile_options(${target_options})
add_link_options(${target_options})

# The native build has found these. The folder above fmt's headers may also hold the host's C library.
load_cache(${MOTE_NATIVE_BUILD} READ_WITH_PREFIX native_ MOTE_FMT_DIR MOTE_STB_DIR MOTE_UTFCPP_DIR)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/system)
file(CREATE_LINK ${native_MOTE_FMT_DIR}/fmt ${PROJECT_BINARY_DIR}/system/fmt SYMBOLIC)
add_library(fmt::fmt INTERFACE IMPORTED GLOBAL)
target_include_directories(fmt::fmt INTERFACE ${PROJECT_BINARY_DIR}/system)
# With a separator of its own, fmt leaves out the C++ library's locales.
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','")

set(MOTE_UTFCPP_DIR ${PROJECT_BINARY_DIR}/system)
foreach(name utf8.h utf8)
    file(CREATE_LINK ${native_MOTE_UTFCPP_DIR}/${name} ${MOTE_UTFCPP_DIR}/${name} SYMBOLIC)
endforeach()

# A page holds carts that have been read already, so none of stb's code is linked.
if(NOT native_MOTE_STB_DIR)
    set(native_MOTE_STB_DIR ${MOTE_NATIVE_BUILD}/third_party/stb)
endif()
foreach(header stb_image.h stb_image_write.h)
    file(CREATE_LINK ${native_MOTE_STB_DIR}/${header} ${PROJECT_BINARY_DIR}/system/${header} SYMBOLIC)
endforeach()
add_library(mote_stb INTERFACE IMPORTED GLOBAL)
target_include_directories(mote_stb INTERFACE ${PROJECT_BINARY_DIR}/system)

set(MOTE_LUA_ARCHIVE ${MOTE_NATIVE_BUILD}/third_party/lua/lua-5.2.4.tar.gz CACHE FILEPATH "")
# Of the host, the player takes only what touches no file, clock or SDL.
add_library(mote_host STATIC ${top}/runtime/host/keys.cpp ${top}/runtime/host/pacer.cpp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/host/mote)
file(CREATE_LINK ${top}/runtime/host ${PROJECT_BINARY_DIR}/include/host/mote/host SYMBOLIC)
target_include_directories(mote_host PUBLIC ${PROJECT_BINARY_DIR}/include/host)
target_link_libraries(mote_host PUBLIC mote_console)

foreach(folder third_party/lua runtime/machine runtime/vm runtime/cart runtime/script runtime/console api tools/web)
    add_subdirectory(${top}/${folder} ${folder})
endforeach()

# The stack is for Lua's 200 nested C calls. It comes first, so that an overflow would trap and damage nothing.
add_executable(core ${top}/tools/web/exports.cpp)
target_link_libraries(core PRIVATE mote_web)
file(STRINGS ${top}/tools/web/exports.cpp exports REGEX "^[^ /].* mote_[a-z_]+\\(")
list(TRANSFORM exports REPLACE ".* (mote_[a-z_]+).*" "_\\1")
list(JOIN exports "," exports)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${top}/tools/web/exports.cpp)
set_target_properties(core PROPERTIES SUFFIX .wasm)
target_link_options(core PRIVATE --no-entry -Wl,--stack-first -sEXPORTED_FUNCTIONS=_malloc,_free,${exports}
    -sSTACK_SIZE=2MB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=256MB)

find_program(MOTE_ESBUILD esbuild REQUIRED)
file(GLOB page CONFIGURE_DEPENDS ${top}/tools/web/page/*)
set(player ${MOTE_NATIVE_BUILD}/web/player.html)
add_custom_command(OUTPUT ${player}
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${PROJECT_SOURCE_DIR}/assemble.js ${MOTE_ESBUILD}
        $<TARGET_FILE:core> ${player}
    DEPENDS core ${page} assemble.js
    VERBATIM)
add_custom_target(player ALL DEPENDS ${player})
