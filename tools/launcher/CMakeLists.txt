mote_layer(launcher PUBLIC mote_run PRIVATE mote_api fmt::fmt)
mote_embed(mote_launcher launcher BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES launcher.cart)

# A built mote finds the bundled carts beside itself.
file(GLOB carts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/carts/*.cart)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/carts)
foreach(cart IN LISTS carts)
    configure_file(${cart} ${PROJECT_BINARY_DIR}/carts/ COPYONLY)
endforeach()
