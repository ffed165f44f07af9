mote_layer(settings PUBLIC mote_session mote_platform PRIVATE fmt::fmt)
target_include_directories(mote_settings SYSTEM PRIVATE ${MOTE_TOML_DIR})
