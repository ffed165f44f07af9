#include "runtime/cart/document.hpp"

#include "runtime/cart/sections.hpp"
#include "tests/cart/support.hpp"

using namespace mote;

namespace {

const std::string before = "mote cart 1\nx-tool:  kept \n\n== CODE ==\nx=1 \n-- end\n\n";
const std::string hero = "==  sprite hero x-zoom=2  ==\n-- faces right\n  1A\n";
const std::string after = "\n-- The rest is odd.\n== x-notes ==\n?!";

}  // namespace

TEST_CASE("a document keeps each section's exact text") {
    const Document document("a", before + hero + after);
    REQUIRE(document.sections().size() == 3);
    CHECK(document.find("sprite", "hero")->text == hero + "\n-- The rest is odd.\n");
    CHECK(document.find("code")->opener.number == 4);
    CHECK(document.find("sprite", "villain") == nullptr);
}

TEST_CASE("replacing a section keeps its comments, its x- options and every other byte") {
    const std::string replaced = "== sprite hero ticks=2 x-zoom=2 ==\n-- faces right\n22\n";
    for (const Encoding encoding : {Encoding::utf8, Encoding::marked_utf8, Encoding::utf16_little}) {
        for (const char* line_end : {"\n", "\r\n"}) {
            const auto file_with = [&](const std::string& sprite) {
                return to_encoding(
                    replace_all(std::string(before).append(sprite).append(after), "\n", line_end), encoding);
            };
            Document document("a", file_with(hero));
            const Document copy = document;
            document.put("== sprite hero ticks=2 ==\n22\n");
            CHECK(document.bytes() == file_with(replaced));
            CHECK(copy.bytes() == file_with(hero));
        }
    }
}

TEST_CASE("replaced code reads back as it was given") {
    for (const char* code : {"", "y=2", "y=2\n", "-- c\n\n", "== a =="}) {
        for (const std::string& file : {before + hero, before, std::string("mote cart 1\n== code ==")}) {
            Document document("a", file);
            document.put(write_code(code));
            CHECK(read_code(*document.find("code")) == code);
        }
    }
}

TEST_CASE("a new section goes at the end, after a blank line") {
    Document document("a", "mote cart 1\r\n== code ==\r\nx=1");
    document.put("== sound a ==\nc4\n");
    CHECK(document.bytes() == "mote cart 1\r\n== code ==\r\nx=1\r\n\r\n== sound a ==\r\nc4\r\n");
}

TEST_CASE("removing a section leaves the comment above the next") {
    Document document("a", before + hero + after);
    document.remove("sprite", "hero");
    CHECK(document.bytes() == before + after.substr(1));
}
