# Only a cross build may go without ENet. Its --host and --join then say that it lacks it.
if(NOT CMAKE_CROSSCOMPILING)
    set(need REQUIRED)
endif()
find_path(MOTE_ENET_DIR enet/enet.h ${need})
find_library(MOTE_ENET_LIBRARY enet ${need})
if(MOTE_ENET_LIBRARY)
    mote_layer(enet PUBLIC mote_netplay PRIVATE mote_media mote_platform fmt::fmt ${MOTE_ENET_LIBRARY}
        $<$<PLATFORM_ID:Windows>:ws2_32> $<$<PLATFORM_ID:Windows>:winmm> EXCEPT no_enet.cpp)
    target_include_directories(mote_enet SYSTEM PRIVATE ${MOTE_ENET_DIR})
else()
    mote_layer(enet PUBLIC mote_netplay EXCEPT enet_transport.cpp)
endif()
