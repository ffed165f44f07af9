mote_layer(front_end PUBLIC mote_run PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(mote_front_end SYSTEM PUBLIC ${MOTE_LIBRETRO_DIR})
