mote_layer(media PUBLIC mote_base mote_machine PRIVATE mote_stb_write GIF::GIF ZLIB::ZLIB)
