# The machine's own compiler, for programs that need no library but the C library. libraries.cmake puts static builds
# of the others in the build's folder, where they are found before the system's.
set(MOTE_PORTABLE ON)
set(CMAKE_PREFIX_PATH ${CMAKE_BINARY_DIR}/libraries/usr)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # The libraries go into the libretro core too.
# With a section for each function, the linker can leave out those that are never called.
set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--gc-sections,--exclude-libs,ALL")
set(CMAKE_MODULE_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
