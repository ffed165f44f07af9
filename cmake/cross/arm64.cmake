# Debian's compiler for ARM64 Linux. What it builds runs under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
# The older kind of search path also serves the libraries that libzip needs in turn.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--disable-new-dtags)
include(${CMAKE_CURRENT_LIST_DIR}/search.cmake)
