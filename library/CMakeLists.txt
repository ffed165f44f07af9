# mote::mote, which other projects link.
add_library(mote_library INTERFACE)
add_library(mote::mote ALIAS mote_library)
target_link_libraries(mote_library INTERFACE mote_api mote_disk)
target_include_directories(mote_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
if(NOT MOTE_INSTALL)
    return()
endif()

set_target_properties(mote_library PROPERTIES EXPORT_NAME mote)
set(layers base platform machine vm script cart inspect console replay session)
list(TRANSFORM layers PREPEND mote_ OUTPUT_VARIABLE targets)
install(TARGETS mote_library mote_api mote_disk mote_stb ${targets}
    EXPORT mote INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${CMAKE_INSTALL_INCLUDEDIR}/mote)

# The headers keep their paths, under mote/, since that is how they include each other. Those that need Lua's
# own headers stay behind, which leaves three of the VM's.
list(TRANSFORM layers PREPEND ${PROJECT_SOURCE_DIR}/runtime/ OUTPUT_VARIABLE folders)
install(DIRECTORY ${folders} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mote/runtime
    FILES_MATCHING PATTERN *.hpp PATTERN fixed_point.h PATTERN arena.h PATTERN packing.h PATTERN shared.h
    PATTERN lua.hpp EXCLUDE PATTERN run EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/api/api.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mote/api)
install(FILES mote/mote.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mote)

include(CMakePackageConfigHelpers)
set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/mote)
write_basic_package_version_file(mote-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT mote NAMESPACE mote:: FILE mote-targets.cmake DESTINATION ${folder})
install(FILES mote-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/mote-config-version.cmake DESTINATION ${folder})
