# What is installed with the programs, and the packages of it. library/ installs the CMake package.

install(TARGETS mote)
if(TARGET motew)
    install(TARGETS motew)
endif()
if(TARGET mote_libretro)
    install(TARGETS mote_libretro DESTINATION ${CMAKE_INSTALL_LIBDIR}/libretro)
    install(FILES ${PROJECT_BINARY_DIR}/mote_libretro.info DESTINATION ${CMAKE_INSTALL_DATADIR}/libretro/info)
endif()

# The program looks for these by their place from its own, so the whole tree can be moved.
cmake_path(SET bundled NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/mote)
file(GLOB carts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/carts/*.cart)
install(FILES ${carts} DESTINATION ${bundled}/carts)
install(DIRECTORY ${PROJECT_BINARY_DIR}/web DESTINATION ${bundled} OPTIONAL)
install(DIRECTORY ${PROJECT_BINARY_DIR}/players DESTINATION ${bundled} OPTIONAL)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/third_party/NOTICES.md TYPE DOC)

# The terms of the libraries that are compiled in. Lua's are at the end of its header.
install(FILES ${MOTE_LUA_SOURCE_DIR}/lua.h DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME lua)
foreach(package libcereal-dev libcli11-dev libfmt-dev libstb-dev libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright terms)
    install(FILES ${terms} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package} OPTIONAL)
endforeach()
# The presets linux and mingw link in more.
install(DIRECTORY ${PROJECT_BINARY_DIR}/libraries/licences TYPE DOC OPTIONAL)

if(UNIX AND NOT APPLE AND MOTE_WINDOW)
    install(FILES mote.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES mote.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    install(FILES mote.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
endif()

# Installs what the program prints when it is given the further arguments.
function(install_printed file destination)
    add_custom_command(OUTPUT printed/${file} COMMAND mote ${ARGN} > printed/${file} DEPENDS mote)
    target_sources(mote_manuals PRIVATE printed/${file})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/printed/${file} DESTINATION ${destination})
endfunction()

if(UNIX AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/printed)
    add_custom_target(mote_manuals ALL)
    add_dependencies(mote_programs mote_manuals)
    install_printed(mote.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
    install_printed(mote ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completions bash)
    install_printed(_mote ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completions zsh)
    install_printed(mote.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completions fish)
endif()

if(PROJECT_IS_TOP_LEVEL)
    # A .deb can depend on the system's libraries, and an archive cannot.
    find_program(MOTE_DPKG_SHLIBDEPS dpkg-shlibdeps)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    elseif(MOTE_DPKG_SHLIBDEPS AND NOT MOTE_PORTABLE AND NOT CMAKE_CROSSCOMPILING)
        set(CPACK_GENERATOR DEB)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    # packaging/github finds the archives by these names.
    string(REPLACE AMD64 x86_64 processor ${CMAKE_SYSTEM_PROCESSOR})
    string(TOLOWER mote-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${processor} CPACK_PACKAGE_FILE_NAME)
    set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
    set(CPACK_PACKAGE_CONTACT "The Mote project <mote@example.invalid>")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    # Told that the build uses makefiles, CPack would first build every test.
    set(CPACK_CMAKE_GENERATOR Ninja)
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)

    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION games)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # These are loaded at their first call, where dpkg-shlibdeps does not see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libzip${MOTE_LIBZIP_NUMBER}, libsndfile1, libsoxr0, libenet7")
    if(MOTE_WINDOW)
        string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libsdl2-2.0-0 (>= 2.0.12)")
    endif()
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "retroarch, libfmt-dev")
    set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
Mote has 128x128 pixels, 16 colours and four channels of sound. It plays
games written in Lua, in a window or a terminal, and has the tools to make
and test them. This package also holds the libretro core and the C++ library.]])
    include(CPack)
endif()
