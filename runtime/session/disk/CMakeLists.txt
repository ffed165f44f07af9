mote_layer(disk PUBLIC mote_session mote_platform PRIVATE mote_stb)
