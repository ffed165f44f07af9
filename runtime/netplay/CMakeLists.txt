# This folder has no socket and no clock, so that a page and a simulated link can use it. enet/ has the sockets.
mote_layer(netplay PUBLIC mote_replay PRIVATE fmt::fmt)
target_include_directories(mote_netplay SYSTEM PRIVATE ${MOTE_CEREAL_DIR})
target_compile_definitions(mote_netplay PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
# An exported game needs only these two, and its linker may be unable to leave out less than a whole file.
set_source_files_properties(shared_files.cpp status_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
