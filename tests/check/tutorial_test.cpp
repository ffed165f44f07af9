#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

std::vector<std::string> listings(const std::string& language) {
    const std::string page = read_file(MOTE_SOURCE_DIR "/docs/guide/tutorial.md");
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> found;
    for (size_t start = 0; (start = page.find(fence, start)) != std::string::npos;) {
        start += fence.size();
        found.push_back(page.substr(start, page.find("```", start) - start));
    }
    return found;
}

// As the tutorial asks: each section of the listing takes the place of its namesake, or is added.
void type_in(const std::string& listing, std::string& cart) {
    const std::string marked = replace_all("\n" + listing, "\n== ", "\n\f== ");
    for (const std::string_view section : split_at(marked, '\f')) {
        const size_t old =
            section.starts_with("== ") ? cart.find(first_written_line(section)) : std::string::npos;
        const size_t start = std::min(old, cart.size());
        const size_t end = std::min(cart.find("\n== ", start), cart.size() - 1) + 1;
        cart.replace(start, end - start, cart.empty() ? section.substr(1) : section);
    }
}

}  // namespace

TEST_CASE("each step of the tutorial checks clean and plays, and its tests pass at the end") {
    const Workspace here;
    here.write("play.input", "10 left\n100 right\n200 -\n600 x\n");
    const std::vector<std::string> steps = listings("cart");
    REQUIRE(steps.size() == 4);

    std::string cart;
    for (const std::string& step : steps) {
        type_in(step, cart);
        here.write("orchard.cart", cart);
        const Workspace::Result result = here.shell(
            "$MOTE check orchard.cart && $MOTE run orchard.cart --headless --frames 700 --input play.input");
        INFO(step, result.output, result.errors);
        CHECK(result.exit == 0);
    }

    const std::vector<std::string> tests = listings("lua");
    REQUIRE(tests.size() == 1);
    here.write("orchard.test.lua", tests[0]);
    const Workspace::Result result =
        here.shell("$MOTE check orchard.test.lua && $MOTE test --update && $MOTE test");
    INFO(result.output, result.errors);
    CHECK(result.exit == 0);
}
