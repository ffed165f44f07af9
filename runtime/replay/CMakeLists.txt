mote_layer(replay PUBLIC mote_console PRIVATE fmt::fmt)
target_include_directories(mote_replay SYSTEM PRIVATE ${MOTE_CEREAL_DIR})
# It takes long to compile, and only some hosts need it.
set_source_files_properties(state_bytes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
