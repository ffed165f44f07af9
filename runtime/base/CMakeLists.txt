mote_layer(base PRIVATE fmt::fmt)
target_include_directories(mote_base SYSTEM PRIVATE ${MOTE_CEREAL_DIR} ${MOTE_UTFCPP_DIR})
