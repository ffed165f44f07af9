mote_layer(platform PUBLIC mote_base PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
