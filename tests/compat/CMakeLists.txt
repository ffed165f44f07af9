file(GLOB cases CONFIGURE_DEPENDS cases/*.p8)
foreach(cart ${cases})
    get_filename_component(name ${cart} NAME_WLE)
    add_test(NAME "compat: ${name}" COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run-case ${mote} ${name})
endforeach()

add_test(NAME "compat: the scorer gets its repositories"
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/sources_test.py)
