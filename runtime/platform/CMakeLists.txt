mote_layer(platform PUBLIC mote_base PRIVATE fmt::fmt ${CMAKE_DL_LIBS})

if(MOTE_PORTABLE)
    target_sources(mote_platform PRIVATE ${PROJECT_SOURCE_DIR}/cmake/cross/old_glibc.c)
    target_link_options(mote_platform INTERFACE LINKER:--undefined=arc4random)
endif()
