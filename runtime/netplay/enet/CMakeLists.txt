mote_layer(enet PUBLIC mote_netplay PRIVATE mote_media mote_platform fmt::fmt ${MOTE_ENET_LIBRARY}
    $<$<PLATFORM_ID:Windows>:ws2_32> $<$<PLATFORM_ID:Windows>:winmm>)
target_include_directories(mote_enet SYSTEM PRIVATE ${MOTE_ENET_DIR})
