file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote_benchmark ${sources})
target_link_libraries(mote_benchmark PRIVATE mote_front_end fmt::fmt CLI11::CLI11)
target_compile_definitions(mote_benchmark PRIVATE
    MOTE_PROGRAM="$<TARGET_FILE:mote>"
    MOTE_CORE="$<TARGET_FILE:mote_libretro>" MOTE_BENCHMARK_CARTS="${CMAKE_CURRENT_SOURCE_DIR}/carts")
set_target_properties(mote_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(mote_benchmark mote mote_libretro)
mote_warnings(mote_benchmark)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
