# cmake -DPLATFORM=arm64|mingw -P cmake/cross/libraries.cmake
#
# Fills build-PLATFORM/libraries with Mote's dependencies from Debian's packages, and again when this file changes.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/../apt.cmake)

set(toolchain ${CMAKE_CURRENT_LIST_DIR}/${PLATFORM}.cmake)
cmake_path(SET build NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build-${PLATFORM})
set(scratch ${build}/download)
set(root ${scratch}/root)
set(header_packages libcereal-dev libcli11-dev libstb-dev libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev
    doctest-dev retroarch-dev)

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(unpack_packages architecture)
    private_apt(apt ${scratch}/binary deb -o Dir::State::Status=/dev/null
        -o APT::Architecture=${architecture} -o APT::Architectures=${architecture})
    run(${apt} -qq download ${ARGN})
    file(GLOB packages ${scratch}/*.deb)
    foreach(package IN LISTS packages)
        run(dpkg-deb --extract ${package} ${root})
    endforeach()
endfunction()

# Each goes in the folder of its name, with Debian's patches applied.
function(unpack_sources)
    private_apt(apt ${scratch}/source deb-src)
    foreach(name IN LISTS ARGN)
        run(${apt} -qq source --download-only ${name})
        file(GLOB description ${scratch}/${name}_*.dsc)
        run(dpkg-source -q --no-check --extract ${description} ${name})
    endforeach()
endfunction()

function(build_source name)
    run(${CMAKE_COMMAND} -S ${name} -B ${name}/build --toolchain ${toolchain} -DCMAKE_BUILD_TYPE=Release ${ARGN})
    run(${CMAKE_COMMAND} --build ${name}/build)
    run(${CMAKE_COMMAND} --install ${name}/build --prefix ${root}/usr)
endfunction()

file(SHA256 ${CMAKE_CURRENT_LIST_FILE} recipe)
if(EXISTS ${build}/libraries/${recipe})
    return()
endif()
message(STATUS "Getting the libraries for ${PLATFORM} from Debian's packages")
file(REMOVE_RECURSE ${scratch} ${build}/libraries)
if(PLATFORM STREQUAL "arm64")
    unpack_packages(arm64 ${header_packages} libfmt-dev "?name(^libfmt[0-9]+$)" libgif-dev libgif7 libpugixml-dev libpugixml1v5
        zlib1g-dev zlib1g libzip-dev "?name(^libzip[0-9]+$)" libbz2-1.0 "?name(^libssl[0-9][0-9t]*$)")
    if(EXISTS ${root}/lib)
        file(COPY ${root}/lib DESTINATION ${root}/usr)
    endif()
else()
    unpack_packages(amd64 ${header_packages} libz-mingw-w64-dev)
    set(zlib ${root}/usr/x86_64-w64-mingw32)
    file(COPY ${zlib}/include DESTINATION ${root}/usr)
    file(COPY ${zlib}/lib/libz.a DESTINATION ${root}/usr/lib)
    unpack_sources(fmtlib giflib libzip pugixml)
    build_source(fmtlib -DFMT_DOC=OFF -DFMT_TEST=OFF)
    build_source(pugixml)
    set(left_out BUILD_SHARED_LIBS BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC ENABLE_WINDOWS_CRYPTO)
    list(TRANSFORM left_out REPLACE .+ "-D\\0=OFF")
    build_source(libzip ${left_out} -DCMAKE_C_FLAGS=-w
        -DZLIB_INCLUDE_DIR=${root}/usr/include -DZLIB_LIBRARY=${root}/usr/lib/libz.a)
    # Its own makefile is for Unix alone.
    file(WRITE ${scratch}/giflib/CMakeLists.txt [[
        cmake_minimum_required(VERSION 3.25)
        project(giflib C)
        add_library(gif STATIC dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
        install(TARGETS gif)
        install(FILES gif_lib.h TYPE INCLUDE)
    ]])
    build_source(giflib)
endif()
file(TOUCH ${root}/${recipe})
file(RENAME ${root} ${build}/libraries)
file(REMOVE_RECURSE ${scratch})
