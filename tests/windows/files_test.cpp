// What Windows does otherwise with files. This program has no manifest, as a libretro front end may not.
#ifdef _WIN32

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "runtime/platform/file_claim.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/file_watcher.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows_names.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "runtime/session/disk/save_folder.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;
using namespace std::chrono_literals;
using Names = std::vector<std::string>;

TEST_CASE("a path keeps its drive or share, and gets forward slashes") {
    CHECK(with_slashes(R"(C:\games\a.p8)") == "C:/games/a.p8");
    CHECK(with_slashes(R"(\\?\C:\games)") == "C:/games");
    CHECK(with_slashes(R"(\\?\UNC\server\share\a)") == "//server/share/a");
    CHECK(tidy_path(to_path("C:/games/./b/../a.p8")) == "C:/games/a.p8");
    CHECK(tidy_path(to_path("//server/share/b/../../a.p8")) == "//server/share/a.p8");
    CHECK(network_share_of(R"(\\server\share\a\b)") == "//server/share");
    CHECK(network_share_of("/server/share").empty());
    CHECK(path_text(to_path("\xff")) == "\uFFFD");
}

TEST_CASE("a game on this computer reaches no other") {
    const Workspace here;
    const FileTree files(here.path("game.p8"));
    CHECK(files.reaches(here.path("../lib.lua")));
    CHECK(!files.reaches("//server/share/lib.lua"));
    CHECK(!files.reaches(R"(\\.\pipe\lib.lua)"));
}

TEST_CASE("names that Windows would take for something else are refused") {
    for (const std::string name : {"CON", "a/nul.txt", "aux.p8.png", "Com1", "lpt9 .x", "com².a", "CONOUT$",
                                   "ab:c", "C:/a:b", "a.", "a /b", "a?", "a\xff"})
        CHECK_MESSAGE(objection_to(name), name);
    for (const std::string name :
         {"console.p8", "com10", "a.aux", "C:/a/../b", "c:a", "./лес", "//server/share/a", ""})
        CHECK_MESSAGE(!objection_to(name), name);

    const Workspace here;
    here.write("a", "old");
    for (const std::string name : {"a.", "a:b", "aux.txt"})
        CHECK_THROWS_AS(here.write(name, "new"), FileError);
    CHECK(here.read("a") == "old");
    CHECK(FileTree("").names_in(here.path("")) == Names{"a"});
}

TEST_CASE("saves of any name are kept apart, and are listed by their own names") {
    const Workspace here;
    SaveFolder saves(here.path("сохранения"));
    const Names names{"carts/_con/a", "carts/a", "carts/a.", "carts/con/nul.txt", "carts/森/a"};
    for (const std::string& name : names) saves.write(name, name);
    for (const std::string& name : names) CHECK(saves.read(name) == name);
    CHECK(saves.list("carts/") == names);
    CHECK(here.read("сохранения/carts/~con/~nul.txt") == "carts/con/nul.txt");
}

TEST_CASE("a file that another program has open is replaced once it is closed, or else stays whole") {
    const Workspace here;
    std::ifstream other(to_path(here.write("a", "old")));
    CHECK_THROWS_WITH(here.write("a", "new"), doctest::Contains("another program has it open"));
    CHECK(here.read("a") == "old");
    CHECK(FileTree("").names_in(here.path("")) == Names{"a"});

    std::thread closer([&] {
        while (!is_game_file(here.path("a.mote-0.tmp"))) std::this_thread::sleep_for(1ms);
        other.close();
    });
    CHECK_NOTHROW(here.write("a", "new"));
    closer.join();
    CHECK(here.read("a") == "new");
}

TEST_CASE("a lock holds under any spelling of its folder, and leaves nothing on the disk") {
    const Workspace here;
    here.write("лес/Saves/a", "");
    {
        const FileLock lock(here.path("лес/Saves/a"));
        CHECK_THROWS_AS(FileLock(here.path("лес\\SAVES\\b"), 10ms), FileError);
        CHECK_NOTHROW(FileLock(here.path("лес/a"), 10ms));
        CHECK(FileTree("").names_in(here.path("лес/Saves")) == Names{"a"});
    }
    CHECK_NOTHROW(FileLock(here.path("лес/Saves/b"), 10ms));
}

TEST_CASE("a claim keeps others off, and its file can still be read") {
    const Workspace here;
    const std::string path = here.write("森.unsaved", "work");
    FileClaim first, second;
    REQUIRE(first.take(path));
    CHECK(!second.take(path));
    CHECK(here.read("森.unsaved") == "work");
    first.remove(path);
    CHECK(!here.read("森.unsaved"));
}

TEST_CASE("the watcher sees a save of the same size within the same second") {
    const Workspace here;
    const std::string path = here.write("лес.p8", "a=1");
    FileWatcher watcher;
    watcher.watch(path);
    std::this_thread::sleep_for(50ms);  // Longer than a tick of the file system's clock.
    std::ofstream(to_path(path)) << "a=2";
    watcher.poll();
    CHECK(watcher.poll() == Names{path});
}

#endif
