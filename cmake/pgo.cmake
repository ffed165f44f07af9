# Profile-guided optimisation of the libraries in which a cart spends its time. `make pgo` builds them to
# count their branches, plays our own carts, and builds them again in the same folder, where GCC finds the counts.

if(NOT CMAKE_C_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    message(WARNING "Only GCC builds Mote with a profile, so this is a plain release build")
    return()
endif()

# In these builds GCC 12 sees faults that are not there. The plain build checks for real ones.
set(quiet -Wno-stringop-overflow -Wno-stringop-overread -Wno-maybe-uninitialized)

# Lua's longjmp leaves the counts a little inconsistent, which GCC must correct.
set(options -flto=auto -fprofile-use -fprofile-correction -Wno-missing-profile)
# Other people's carts use what ours seldom or never do, so none of that may be compiled for size.
list(APPEND options -fprofile-partial-training --param=hot-bb-count-ws-permille=1000
    --param=hot-bb-count-fraction=1000000)
# The tracer would turn conditional moves, as in the sine, into branches that cannot be predicted.
list(APPEND options -fno-tracer)
# Our strings are short, so GCC would copy them inline, in a way that halves the speed of carts with long ones.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND options -mstringop-strategy=libcall)
endif()

foreach(library mote_vm mote_script mote_machine mote_console mote_api)
    # The counts go by the sources' paths, which a compiler cache may rewrite.
    set_target_properties(${library} PROPERTIES C_COMPILER_LAUNCHER "" CXX_COMPILER_LAUNCHER "")
    target_compile_options(${library} PRIVATE ${quiet})
    set_target_properties(${library} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)

    if(MOTE_PGO STREQUAL "generate")
        target_compile_options(${library} PRIVATE -fprofile-generate)
        target_link_options(${library} INTERFACE -fprofile-generate)
        continue()
    endif()

    target_compile_options(${library} PRIVATE ${options} -ffat-lto-objects)
    target_link_options(${library} INTERFACE "$<BUILD_INTERFACE:${options};${quiet}>")

    # Only this version of GCC can read its intermediate code, so an installed library keeps just the machine code.
    if(MOTE_INSTALL)
        install(CODE "
            set(file [[${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:${library}>]])
            cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
            execute_process(COMMAND [[${CMAKE_OBJCOPY}]] --remove-section=.gnu.*lto_* \"\$ENV{DESTDIR}\${file}\"
                COMMAND_ERROR_IS_FATAL ANY)")
    endif()
endforeach()
