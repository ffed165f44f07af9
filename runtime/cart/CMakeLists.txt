mote_layer(cart PUBLIC mote_machine PRIVATE fmt::fmt mote_stb)
target_include_directories(mote_cart SYSTEM PRIVATE ${MOTE_UTFCPP_DIR})
