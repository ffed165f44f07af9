# cmake -DPLATFORM=arm64|linux|mingw -P cmake/cross/libraries.cmake
#
# Fills build-PLATFORM/libraries with Mote's dependencies from Debian's packages, and again when this file changes.
# libraries/licences gets the terms of each, which a program that contains it must carry.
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

function(keep_licence name file)
    file(MAKE_DIRECTORY ${root}/licences)
    file(COPY_FILE ${file} ${root}/licences/${name})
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
        keep_licence(${name} ${scratch}/${name}/debian/copyright)
    endforeach()
endfunction()

# build_source(NAME [argument for cmake...] [WITHOUT option...])
function(build_source name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" WITHOUT)
    list(TRANSFORM arg_WITHOUT REPLACE .+ "-D\\0=OFF")
    run(${CMAKE_COMMAND} -S ${name} -B ${name}/build --toolchain ${toolchain} -DCMAKE_BUILD_TYPE=Release
        -Wno-dev -DCMAKE_INSTALL_PREFIX=${root}/usr -DBUILD_SHARED_LIBS=OFF ${arg_UNPARSED_ARGUMENTS} ${arg_WITHOUT})
    run(${CMAKE_COMMAND} --build ${name}/build)
    run(${CMAKE_COMMAND} --install ${name}/build)
endfunction()

# Every exported game holds a copy of SDL, so it is built small. Further arguments are as for build_source.
function(build_sdl)
    # With its table of every function, the linker could leave none out. SDL has no option for this.
    file(READ ${scratch}/libsdl2/src/dynapi/SDL_dynapi.h header)
    string(REPLACE "#define SDL_DYNAMIC_API 1" "#define SDL_DYNAMIC_API 0" header "${header}")
    file(WRITE ${scratch}/libsdl2/src/dynapi/SDL_dynapi.h "${header}")
    build_source(libsdl2 -DCMAKE_BUILD_TYPE=MinSizeRel -DSDL2_DISABLE_SDL2MAIN=ON
        "-DCMAKE_C_FLAGS=-w -DSDL_HAVE_BLIT_AUTO=0 -DSDL_HAVE_BLIT_N_RGB565=0" ${ARGN}
        WITHOUT SDL_SHARED SDL_TEST SDL_POWER SDL_SENSOR SDL_LOCALE SDL_MISC SDL_FILESYSTEM SDL_VULKAN SDL_OFFSCREEN)
endfunction()

function(build_giflib)
    # Its own makefile is for Unix alone.
    file(WRITE ${scratch}/giflib/CMakeLists.txt [[
        cmake_minimum_required(VERSION 3.25)
        project(giflib C)
        add_library(gif STATIC dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
        install(TARGETS gif)
        install(FILES gif_lib.h TYPE INCLUDE)
    ]])
    build_source(giflib)
endfunction()

file(SHA256 ${CMAKE_CURRENT_LIST_FILE} recipe)
if(EXISTS ${build}/libraries/${recipe})
    return()
endif()
message(STATUS "Getting the libraries for ${PLATFORM} from Debian's packages")
file(REMOVE_RECURSE ${scratch} ${build}/libraries)
if(PLATFORM STREQUAL "arm64")
    unpack_packages(arm64 ${header_packages} libfmt-dev "?name(^libfmt[0-9]+$)" libgif-dev libgif7 libpugixml-dev libpugixml1v5
        zlib1g-dev zlib1g libzip-dev "?name(^libzip[0-9]+$)" libbz2-1.0 "?name(^libssl[0-9][0-9t]*$)"
        libenet-dev libenet7)
    if(EXISTS ${root}/lib)
        file(COPY ${root}/lib DESTINATION ${root}/usr)
    endif()
elseif(PLATFORM STREQUAL "linux")
    # The headers are the system's. So are those of X11, Wayland and the sound servers, which SDL loads as it runs.
    unpack_sources(fmtlib giflib libsdl2 libzip pugixml)
    foreach(package libcereal-dev libcli11-dev libstb-dev libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev
            zlib1g-dev)
        keep_licence(${package} /usr/share/doc/${package}/copyright)
    endforeach()
    keep_licence(gcc /usr/share/doc/libstdc++6/copyright)

    execute_process(COMMAND cc -print-file-name=libz.a OUTPUT_VARIABLE zlib OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(COPY ${zlib} DESTINATION ${root}/usr/lib)
    build_giflib()
    build_source(fmtlib WITHOUT FMT_DOC FMT_TEST)
    build_source(pugixml)
    build_source(libzip -DCMAKE_C_FLAGS=-w -DZLIB_LIBRARY=${root}/usr/lib/libz.a
        WITHOUT BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC ENABLE_BZIP2 ENABLE_LZMA ENABLE_OPENSSL
        ENABLE_GNUTLS ENABLE_MBEDTLS)
    build_sdl("-DCMAKE_C_FLAGS_MINSIZEREL=-Os -DNDEBUG -ffunction-sections -fdata-sections"
        WITHOUT SDL_ARTS SDL_ESD SDL_JACK SDL_KMSDRM SDL_LIBSAMPLERATE SDL_NAS SDL_OSS SDL_RPATH SDL_SNDIO)
else()
    unpack_packages(amd64 ${header_packages} libz-mingw-w64-dev)
    set(zlib ${root}/usr/x86_64-w64-mingw32)
    file(COPY ${zlib}/include DESTINATION ${root}/usr)
    file(COPY ${zlib}/lib/libz.a DESTINATION ${root}/usr/lib)
    foreach(package libcereal-dev libcli11-dev libstb-dev libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev
            libz-mingw-w64-dev)
        keep_licence(${package} ${root}/usr/share/doc/${package}/copyright)
    endforeach()
    # The compiler's own libraries are linked in too.
    keep_licence(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
    keep_licence(gcc /usr/share/doc/gcc-mingw-w64-base/copyright)

    unpack_sources(fmtlib giflib libsdl2 libsndfile libsoxr libzip pugixml)
    # Here the linker cannot leave out single functions. Mote draws one opaque RGB picture, by Direct3D 9 or 11.
    set(unused "-DSDL_HAVE_BLIT_A=0 -DSDL_HAVE_BLIT_N=0 -DSDL_HAVE_RLE=0 -DSDL_HAVE_YUV=0")
    build_sdl("-DCMAKE_C_FLAGS_MINSIZEREL=-Os -DNDEBUG ${unused}" -DHAVE_D3D12_H=0 WITHOUT SDL_OPENGL SDL_OPENGLES)
    build_source(fmtlib WITHOUT FMT_DOC FMT_TEST)
    build_source(pugixml)
    build_source(libzip -DCMAKE_C_FLAGS=-w -DZLIB_INCLUDE_DIR=${root}/usr/include -DZLIB_LIBRARY=${root}/usr/lib/libz.a
        WITHOUT BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC ENABLE_WINDOWS_CRYPTO)
    build_source(libsndfile -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_C_FLAGS=-w
        WITHOUT BUILD_PROGRAMS BUILD_EXAMPLES BUILD_TESTING ENABLE_EXTERNAL_LIBS ENABLE_MPEG ENABLE_CPACK)
    build_source(libsoxr -DCMAKE_C_FLAGS=-w WITHOUT BUILD_TESTS WITH_OPENMP WITH_LSR_BINDINGS)
    build_giflib()
endif()
file(TOUCH ${root}/${recipe})
file(RENAME ${root} ${build}/libraries)
file(REMOVE_RECURSE ${scratch})
