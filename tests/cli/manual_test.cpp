#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE_FIXTURE(Workspace, "the man page gives each command's operands and options") {
    const std::string page = replace_all(replace_all(mote("manual").output, "\\&", ""), "\\-", "-");
    CHECK(contains(page, "\\fBmote run\\fR [\\fIOPTION\\fR]... [\\fICART\\fR]\n"));
    CHECK(contains(page, "\\fBmote check\\fR [\\fIOPTION\\fR]... \\fICART\\fR...\n"));
    CHECK(contains(page, "\\fBmote new\\fR \\fINAME\\fR\n"));
    CHECK(contains(page, ".TP\n\\fB-j\\fR, \\fB--jobs\\fR \\fIN\\fR\nTests to run at once"));
}

TEST_CASE_FIXTURE(Workspace, "completions are written for three shells, and no other") {
    CHECK(contains(mote("completions bash").output, "[--save-dir]='folders'"));
    CHECK(contains(mote("completions zsh").output, "'--gif=[Write the run'\\''s picture]:F.gif:_files'"));
    CHECK(contains(mote("completions fish").output, "'__mote_is test' -s j -l jobs -r"));
    const Result other = mote("completions csh");
    CHECK(other.exit == 2);
    CHECK(contains(other.errors, "bash,zsh,fish"));
}

TEST_CASE("the word help does as --help") {
    const Workspace here;
    CHECK(contains(here.mote("help").output, "Usage: mote [OPTIONS] SUBCOMMAND"));
    CHECK(contains(here.mote("help check").output, "Usage: mote check"));
}
