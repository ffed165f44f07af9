# mote::mote, which other projects link.
add_library(mote_library INTERFACE)
add_library(mote::mote ALIAS mote_library)
target_link_libraries(mote_library INTERFACE mote_api mote_disk)
target_include_directories(mote_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
if(NOT MOTE_INSTALL)
    return()
endif()

set_target_properties(mote_library PROPERTIES EXPORT_NAME mote)
install(TARGETS mote_library mote_api mote_disk mote_console mote_script mote_cart mote_machine mote_vm mote_stb
    EXPORT mote INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(CODE "include([[${CMAKE_CURRENT_SOURCE_DIR}/headers.cmake]])
    install_header([[${CMAKE_CURRENT_SOURCE_DIR}/mote/mote.hpp]] mote [[${CMAKE_INSTALL_INCLUDEDIR}]])")

include(CMakePackageConfigHelpers)
set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/mote)
write_basic_package_version_file(mote-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT mote NAMESPACE mote:: FILE mote-targets.cmake DESTINATION ${folder})
install(FILES mote-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/mote-config-version.cmake DESTINATION ${folder})
