set(upstream lapi lauxlib lcode lctype ldebug ldo ldump lfunc llex lmem lobject lopcodes lparser
    lstate lstring lstrlib ltable ltm lundump lvm lzio)
list(TRANSFORM upstream REPLACE ".+" "${MOTE_LUA_SOURCE_DIR}/\\0.c")
set_source_files_properties(${upstream} PROPERTIES COMPILE_OPTIONS -w)
file(GLOB ours CONFIGURE_DEPENDS *.c)
cmake_path(SET top NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

# Lua is compiled as C: a yield by longjmp costs a twentieth of one by exception.
add_library(mote_vm STATIC ${upstream} ${ours})
target_include_directories(mote_vm SYSTEM PUBLIC $<BUILD_INTERFACE:${MOTE_LUA_SOURCE_DIR}>)
target_include_directories(mote_vm PUBLIC $<BUILD_INTERFACE:${top}>)
target_link_libraries(mote_vm PUBLIC mote_machine)
target_compile_definitions(mote_vm PRIVATE $<$<BOOL:${UNIX}>:LUA_USE_ULONGJMP>)
if(MOTE_SANITIZE)
    target_compile_definitions(mote_vm PUBLIC $<BUILD_INTERFACE:MOTE_LUA_ASSERTS>)
endif()
set_target_properties(mote_vm PROPERTIES UNITY_BUILD OFF)
mote_warnings(mote_vm)

# Without these, GCC merges the interpreter's dispatch jumps, and the processor cannot predict them.
set_source_files_properties(execute.c PROPERTIES
    COMPILE_OPTIONS "$<$<C_COMPILER_ID:GNU>:-fno-crossjumping;-fno-gcse;-fno-tree-slp-vectorize>")

# Without this macro, MinGW's longjmp is a plain jump. With it, Windows would unwind every frame in between.
if(MINGW AND CMAKE_SYSTEM_PROCESSOR STREQUAL "AMD64")
    set_property(SOURCE ${MOTE_LUA_SOURCE_DIR}/ldo.c APPEND PROPERTY COMPILE_OPTIONS -U__SEH__)
endif()
