# Reading carts and saves is all that the library needs of a host.
set(disk disk_carts.cpp draft_file.cpp file_lock.cpp file_watcher.cpp files.cpp output_guard.cpp
    save_folder.cpp source_file.cpp standard_input.cpp)
mote_layer(disk PART_OF host SOURCES ${disk} PUBLIC mote_console PRIVATE fmt::fmt)
if(NOT MOTE_PROGRAMS)
    return()
endif()

file(GLOB rest RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM rest ${disk})
mote_layer(host SOURCES ${rest} PUBLIC mote_disk PRIVATE fmt::fmt mote_stb GIF::GIF nlohmann_json::nlohmann_json)

if(MOTE_WINDOW)
    add_subdirectory(window)
else()
    add_subdirectory(no_window)
endif()

if(UNIX)
    add_subdirectory(terminal)
else()
    add_subdirectory(no_terminal)
endif()

# Never built: it gives clang-tidy the flags of the stand-ins, which a full build leaves out.
add_library(mote_stand_ins OBJECT EXCLUDE_FROM_ALL no_terminal/terminal.cpp no_window/window.cpp)
target_link_libraries(mote_stand_ins PRIVATE mote_host)
