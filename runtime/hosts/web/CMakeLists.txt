# The player also compiles natively, where it is tested and linted.
mote_layer(web PUBLIC mote_netplay mote_session PRIVATE mote_api)
# These speak with JavaScript, so a native test must be able to link without them.
set_source_files_properties(browser_store.cpp exports.cpp online_exports.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT EMSCRIPTEN)
    find_path(MOTE_FMT_DIR fmt/format.h HINTS ${fmt_DIR}/../../../include)  # For wasm/CMakeLists.txt.
endif()
