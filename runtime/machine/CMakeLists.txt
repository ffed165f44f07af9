mote_layer(machine)

# Compiled as one file, it takes a tenth longer to draw shapes and text.
set_target_properties(mote_machine PROPERTIES UNITY_BUILD OFF)

# For Windows, GCC keeps AVX2's vectors on a stack that it has not aligned for them (its bug 54412).
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()
