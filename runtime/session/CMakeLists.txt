# This folder touches no file or clock, so that a page can use it. disk/ and run/ do.
mote_layer(session PUBLIC mote_replay PRIVATE fmt::fmt)
target_include_directories(mote_session SYSTEM PRIVATE ${MOTE_CEREAL_DIR})
set_source_files_properties(bundle.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
