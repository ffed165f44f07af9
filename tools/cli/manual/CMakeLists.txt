mote_layer(manual PRIVATE mote_base fmt::fmt)

# When GCC 12 optimises a sum of strings, it warns of an overlap that is not there.
target_compile_options(mote_manual PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
