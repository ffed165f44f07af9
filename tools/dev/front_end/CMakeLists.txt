mote_layer(front_end PUBLIC mote_run)
target_include_directories(mote_front_end SYSTEM PUBLIC ${MOTE_LIBRETRO_DIR})
