#ifdef MOTE_BENCHMARK

#include "tests/libretro/support.hpp"

using namespace mote;

namespace {

Workspace::Result benchmark(const Workspace& here, const std::string& arguments) {
    return here.shell("'" MOTE_BENCHMARK "' '" MOTE_CORE "' --runs 1 " + arguments);
}

}  // namespace

TEST_CASE_FIXTURE(Workspace, "the benchmark's carts reach their checksums") {
    const Result result = benchmark(*this, "--frames 600 --identical");
    CHECK(result.exit == 0);
    for (const char* line :
         {" 694 = 694\n", " 2124 = 2124\n", " 5919 = 5919\n", " 7708 = 7708\n", "\n7 of 7 carts"})
        CHECK(contains(result.output, line));
}

TEST_CASE_FIXTURE(Workspace, "the benchmark fails when the checksums are not reached") {
    const Result result = benchmark(*this, "--frames 20");
    CHECK(result.exit == 1);
    CHECK(contains(result.output, "left out: Mote prints no checksum"));
}

TEST_CASE_FIXTURE(Workspace, "the benchmark leaves out a cart that fails") {
    write("carts/bad.p8", p8_text("x()"));
    write("carts/more/good.p8", p8_text("function _draw() cls() end"));
    const Result result = benchmark(*this, "--frames 20 carts");
    CHECK(contains(result.output, " reports a problem"));  // It names the side that ends first.
    CHECK(contains(result.output, "\n1 of 2 carts"));
}

TEST_CASE_FIXTURE(Workspace, "the benchmark can keep to the heaviest carts") {
    write("carts/a_light.p8", p8_text("function _draw() end"));
    write("carts/b_fails.p8", p8_text("x()"));
    write("carts/c_heavy.p8", p8_text("function _update60() for i=1,30000 do t={i,i..i} end end"));
    const Result result = benchmark(*this, "--frames 20 --heaviest 1 carts");
    CHECK(result.exit == 0);
    CHECK(contains(result.output, "\nc_heavy.p8"));
    CHECK(contains(result.output, "\n1 of 1 carts"));
}

TEST_CASE_FIXTURE(Workspace, "the benchmark times no start of a cart that fails") {
    write("bad.p8", p8_text("x()"));
    const Result result = shell("'" MOTE_BENCHMARK "' --start --mote \"$MOTE\" \"$MOTE\" bad.p8");
    CHECK(result.exit == 1);
    CHECK(contains(result.errors, "fails on bad.p8"));
}

#endif
