mote_layer(cart PUBLIC mote_base mote_machine PRIVATE fmt::fmt mote_stb EXCEPT replace_rom.cpp write.cpp)

# Writing a cart takes a PNG encoder and zlib, which those who only play carts are spared.
if(MOTE_PROGRAMS)
    add_library(mote_cart_writer STATIC replace_rom.cpp write.cpp)
    target_link_libraries(mote_cart_writer PUBLIC mote_cart PRIVATE mote_media fmt::fmt)
    mote_warnings(mote_cart_writer)
endif()
