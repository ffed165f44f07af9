#include "runtime/platform/draft_file.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include "runtime/session/disk/file_tree.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

static std::string names_in(const std::string& folder) {
    std::string lines;
    for (const std::string& name : FileTree(folder).names_in(folder)) lines += name + "\n";
    return lines;
}

TEST_CASE("the next write of a file removes the drafts that a kill left") {
    const Workspace here;
    here.write("out/a.mote-0.tmp", "half");
    here.write("out/a.mote-1.tmp", "half");
    here.write("out/a", "whole");
    CHECK(names_in(here.path("out")) == "a\n");
}

TEST_CASE("a named draft is left alone while its writer lives") {
    const Workspace here;
    const std::string target = here.write("out/a", "old");
    DraftFile first(target, DraftFile::Naming::at_once);
    REQUIRE(write(first.descriptor(), "first", 5) == 5);
    {
        const DraftFile given_up(target, DraftFile::Naming::at_once);
        here.write("out/a", "second");
        CHECK(names_in(here.path("out")) == "a\na.mote-0.tmp\na.mote-1.tmp\n");
    }
    first.replace_target();
    CHECK(here.read("out/a") == "first");
    CHECK(names_in(here.path("out")) == "a\n");
}

TEST_CASE("a file that is replaced keeps its permissions, and a read-only one is not replaced") {
    const Workspace here;
    here.write("a", "old");
    here.shell("chmod 640 a");
    here.write("a", "new");
    CHECK(here.shell("ls -l a").output.starts_with("-rw-r-----"));
    here.shell("chmod a-w a");
    CHECK_THROWS_AS(here.write("a", "newer"), FileError);
    CHECK(here.read("a") == "new");
}
