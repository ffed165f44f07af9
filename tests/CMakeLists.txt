find_package(doctest REQUIRED)
include(doctest)

if(WIN32 AND CMAKE_CROSSCOMPILING)
    set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_SOURCE_DIR}/windows/wine)
    # Debian's package names /usr/include, which is the host's.
    find_path(MOTE_DOCTEST_DIR doctest/doctest.h REQUIRED)
    set_target_properties(doctest::doctest PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${MOTE_DOCTEST_DIR})
endif()

# Sets `result` to a path by which a shell can start a program of this build, even one for another processor.
function(runnable result program)
    set(path ${PROJECT_BINARY_DIR}/${program}${CMAKE_EXECUTABLE_SUFFIX})
    if(CMAKE_CROSSCOMPILING_EMULATOR AND NOT WIN32)
        list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
        set(script "#!/usr/bin/env bash\nexec -a ${program} '${emulator}' -0 \"$0\" '${path}' \"$@\"\n")
        set(path ${PROJECT_BINARY_DIR}/emulated/${program})
        file(GENERATE OUTPUT ${path} CONTENT "${script}" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    endif()
    set(${result} ${path} PARENT_SCOPE)
endfunction()

runnable(mote mote)

add_library(mote_test_main OBJECT support/main.cpp)
target_link_libraries(mote_test_main PUBLIC doctest::doctest)
target_include_directories(mote_test_main PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(mote_test_main PUBLIC
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MOTE_BINARY="${mote}")
# Tests spend their time in the libraries, so optimising them only slows the build.
target_compile_options(mote_test_main PUBLIC -O0)
if(WIN32)
    # Unoptimised, a whole suite has more sections than a plain object file can hold.
    target_compile_options(mote_test_main PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
    add_library(mote_test_process STATIC support/windows_process.cpp)
    target_link_libraries(mote_test_process PUBLIC mote_platform)
    mote_warnings(mote_test_process)
    target_link_libraries(mote_test_main PUBLIC mote_test_process)
endif()

# mote_suite(FOLDER library...): one doctest program from a folder, with a CTest entry for each case.
function(mote_suite folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE mote_test_main ${ARGN})
    mote_warnings(${folder}_tests)
    doctest_discover_tests(${folder}_tests TEST_PREFIX "${folder}: " PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

mote_suite(machine mote_machine)
mote_suite(cart mote_cart_writer mote_stb_write)
mote_suite(script mote_api mote_platform mote_session)
mote_suite(console mote_api mote_cart_writer mote_platform mote_session)
mote_suite(session mote_play mote_api mote_stb_write GIF::GIF)
mote_suite(player mote_play mote_api)
mote_suite(reload mote_api mote_run)
add_dependencies(reload_tests mote)
mote_suite(states mote_api mote_run fmt::fmt)
target_sources(states_tests PRIVATE fuzz/program_generator.cpp)
set_source_files_properties(states/frozen_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
mote_suite(netplay mote_api mote_play)
mote_suite(api mote_api mote_session)
mote_suite(library mote::mote)
mote_suite(monkey mote_monkey mote_api)
mote_suite(editor mote_screens mote_api)
add_dependencies(editor_tests mote)
mote_suite(import mote_import mote_api mote_stb_write)
add_dependencies(import_tests mote)
mote_suite(fuzz mote_api mote_netplay mote_session mote_import fmt::fmt)
# Two of its files include the headers of Lua, whose short macros must not reach the others.
set_source_files_properties(fuzz/plain_way.cpp fuzz/state_bases.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It links only with MOTE_FUZZ, but clang-tidy needs its flags in every build.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/driver/fuzzer.cpp fuzz/peers.cpp fuzz/plain_way.cpp
    fuzz/program_generator.cpp fuzz/program_runner.cpp fuzz/readers.cpp fuzz/running.cpp fuzz/state_bases.cpp
    fuzz/states.cpp)
target_link_libraries(fuzzer PRIVATE mote_api mote_netplay mote_session mote_import fmt::fmt -fsanitize=fuzzer)

if(MOTE_WINDOW)
    mote_suite(sdl mote_sdl mote_api mote_stb_write)
endif()
if(TARGET mote_libretro)
    mote_suite(libretro mote_front_end mote_api)
    target_compile_definitions(libretro_tests PRIVATE MOTE_CORE="$<TARGET_FILE:mote_libretro>")
    add_dependencies(libretro_tests mote mote_libretro)
endif()
mote_suite(check mote_check mote_reference mote_new_game nlohmann_json::nlohmann_json)
add_dependencies(check_tests mote)

add_executable(embed_example ${PROJECT_SOURCE_DIR}/examples/embed/main.cpp)
target_link_libraries(embed_example PRIVATE mote::mote)
mote_warnings(embed_example)
add_test(NAME "embedding: the example plays its cart"
    COMMAND embed_example ${PROJECT_SOURCE_DIR}/examples/embed/curtain.cart)
set_tests_properties("embedding: the example plays its cart" PROPERTIES PASS_REGULAR_EXPRESSION "^#ff004d\r?\n$")

add_test(NAME "carts: their own tests pass"
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:mote> test ${PROJECT_SOURCE_DIR}/carts)
add_test(NAME "determinism: this build agrees with the goldens"
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:mote> test ${CMAKE_CURRENT_SOURCE_DIR}/determinism)

if(WIN32)
    mote_suite(windows mote_api mote_run)
    add_dependencies(windows_tests mote motew)
    return()
endif()

# The rest need a POSIX system. windows/run-under-wine has those of a Linux build drive mote.exe.

mote_suite(cli mote_run mote_import nlohmann_json::nlohmann_json)
add_dependencies(cli_tests mote)
if(MOTE_SANITIZE OR CMAKE_CROSSCOMPILING_EMULATOR)
    # Sanitizers and emulators reserve far more address space than any cap would allow.
    target_compile_definitions(cli_tests PRIVATE MOTE_RUNS_UNCAPPED)
endif()
mote_suite(promises mote_run nlohmann_json::nlohmann_json)
add_dependencies(promises_tests mote)
mote_suite(test_runner mote_run pugixml::pugixml)
add_dependencies(test_runner_tests mote)
mote_suite(language_server mote_platform nlohmann_json::nlohmann_json)
add_dependencies(language_server_tests mote)
mote_suite(web mote_export mote_web mote_stb_write)
# Its tests copy the program itself, and so must start any emulator themselves.
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
target_compile_definitions(web_tests PRIVATE MOTE_FILE="$<TARGET_FILE:mote>" MOTE_EMULATOR="${emulator}")
add_dependencies(web_tests mote)
mote_suite(export mote_export mote_play)
target_compile_definitions(export_tests PRIVATE MOTE_FILE="$<TARGET_FILE:mote>" MOTE_EMULATOR="${emulator}"
    MOTE_PLAYER="$<TARGET_FILE:mote_player>")
add_dependencies(export_tests mote mote_player)

# mote_scenario(GROUP SCRIPT SCENARIO): a test in which a script plays the real mote.
function(mote_scenario group script scenario)
    add_test(NAME "${group}: ${scenario}" COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${mote} ${scenario})
    set_tests_properties("${group}: ${scenario}" PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300 ${pad_library})
endfunction()

if(MOTE_WINDOW)
    add_library(virtual_pad MODULE sdl/virtual_pad/virtual_pad.cpp)
    target_link_libraries(virtual_pad PRIVATE SDL2::SDL2)
    mote_warnings(virtual_pad)
    set(pad_library ENVIRONMENT VIRTUAL_PAD_LIBRARY=$<TARGET_FILE:virtual_pad>)
    foreach(scenario coin screenshot pause mute no_sound mouse failure failure_input rewind step edit
            edit_clipboard edit_killed lost_display edit_lost_display layouts states pad library_by_mouse window_settings focus)
        mote_scenario("window under X" sdl/play_under_x.sh ${scenario})
    endforeach()
endif()
if(TARGET mote_libretro)
    runnable(benchmark mote_benchmark)
    target_compile_definitions(libretro_tests PRIVATE MOTE_BENCHMARK="${benchmark}")
    add_dependencies(libretro_tests mote_benchmark)

    # It needs RetroArch, so only `make test-retroarch` builds and runs it.
    add_executable(retroarch_tests EXCLUDE_FROM_ALL retroarch/netplay_test.cpp retroarch/retroarch_test.cpp)
    target_link_libraries(retroarch_tests PRIVATE mote_test_main mote_run mote_stb_write fmt::fmt)
    target_compile_definitions(retroarch_tests PRIVATE MOTE_CORE="$<TARGET_FILE:mote_libretro>")
    add_dependencies(retroarch_tests mote_programs)
    mote_warnings(retroarch_tests)
endif()
mote_suite(terminal mote_terminal)
foreach(scenario coin 256_colours no_display resize menu_and_mouse watch exception hang_up signals
        second_signal suspend hostile_text stalled sound states library pad)
    if(MOTE_WINDOW OR NOT scenario MATCHES "^(sound|pad)$")
        mote_scenario("terminal in tmux" terminal/play_in_tmux.sh ${scenario})
    endif()
endforeach()

add_executable(host_example ${PROJECT_SOURCE_DIR}/examples/host/main.cpp)
target_link_libraries(host_example PRIVATE mote::mote)
mote_warnings(host_example)
runnable(host_example tests/host_example)
target_compile_definitions(promises_tests PRIVATE MOTE_HOST_EXAMPLE="${host_example}")
add_dependencies(promises_tests host_example)

add_test(NAME "netplay: a large game is sent and played over a lossy link"
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/netplay/lossy_link.py ${mote} ${PROJECT_SOURCE_DIR}/carts/floe.cart
        --seconds 5 --ballast)
set_tests_properties("netplay: a large game is sent and played over a lossy link" PROPERTIES TIMEOUT 300)
add_test(NAME "determinism: two processes agree"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/determinism/compare-builds ${mote} ${mote})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME "releases: the scripts of the workflow and the action"
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages/github.sh ${PROJECT_BINARY_DIR})
endif()
add_subdirectory(compat)
