mote_layer(cart_library PUBLIC mote_menu mote_run Threads::Threads PRIVATE fmt::fmt)

# A built mote finds the bundled carts beside itself.
file(GLOB carts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/carts/*.cart)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/carts)
foreach(cart IN LISTS carts)
    configure_file(${cart} ${PROJECT_BINARY_DIR}/carts/ COPYONLY)
endforeach()
