#include "runtime/cart/write.hpp"
#include "tests/cart/support.hpp"

using namespace mote;

TEST_CASE("the header gives the title, author, speed and profile") {
    const Cart cart =
        load("a", "mote cart 1\ntitle: A: é\n-- why\nAuthor:Me\ncpu: 4\nx-tool: 1\n== code ==\n");
    CHECK(cart.title == "A: é");
    CHECK(cart.author == "Me");
    CHECK(cart.cpu == 4);
    CHECK(cart.dialect == Dialect::mote);
    CHECK(load("a", "mote cart 1\nprofile: pico-8\n== code ==\n").dialect == Dialect::pico8);
}

TEST_CASE("a .cart that is cut off or of another version is refused") {
    CHECK(refusal_of("a", "mote cart 2\nnew things") ==
          "a: this is a Mote cart of version 2, and this Mote reads up to version 1");
    CHECK(refusal_of("a", "mote cart") == "a: the first line must be 'mote cart 1'");
    CHECK(refusal_of("a", "mote cart 1\ntitle: Co") ==
          "a: the cart is cut off: it ends before its first section");
    CHECK(refusal_of("a", "mote cart 1\ntit") == "a: the cart is cut off: it ends before its first section");
}

TEST_CASE("code keeps its lines, less one backslash before an opener and one blank line at the end") {
    const Cart cart =
        load_sections("== raw flags ==\n== code ==\n-- c\n\\== b ==\n\\\\== b ==\n\\b\n\n\n== label ==\n");
    CHECK(cart.source.text == "-- c\n== b ==\n\\== b ==\n\\b\n");
    CHECK(cart.source.place_of(2) == Place{"a", 5});
}

TEST_CASE("sections, options and keys that start with x- are ignored") {
    const Cart cart =
        load_sections("== x-notes anything = at all ==\n?!\n== sprite a x-zoom=2 x-locked ==\n1\n");
    CHECK(cart.assets.sprites.size() == 1);
}

TEST_CASE("a mistake in the header is pointed at") {
    CHECK(mistake_in_sections("titel: A\n== code ==") == "a:2:1: unknown key 'titel'; did you mean 'title'?");
    CHECK(mistake_in_sections("cpu: 0\n== code ==") ==
          "a:2:6: cpu must be a whole number from 1 to 64, not '0'");
    CHECK(mistake_in_sections("cpu: 1\ncpu: 2\n== code ==") == "a:3:1: the cpu is given already, on line 2");
    CHECK(mistake_in_sections("x = 1\n") ==
          "a:2:1: expected 'key: value', or a line like '== code ==' to open a section");
    CHECK(mistake_in_sections("title: Caf\xe9\n== code ==") ==
          "a:2:11: this character is not UTF-8; save the cart in that encoding");
}

TEST_CASE("a mistake in an opener is pointed at") {
    CHECK(mistake_in_sections("== sprit a ==") ==
          "a:2:4: unknown kind of section 'sprit'; did you mean 'sprite'?");
    CHECK(mistake_in_sections("== raw sheat ==") ==
          "a:2:4: unknown kind of section 'raw sheat'; did you mean 'raw sheet'?");
    CHECK(mistake_in_sections("== sprite ==") == "a:2:11: a sprite section needs a name");
    CHECK(mistake_in_sections("== code main ==") == "a:2:9: a code section has no name");
    CHECK(mistake_in_sections("== sprite Hero ==").starts_with("a:2:11: 'Hero' is not a valid name"));
    CHECK(mistake_in_sections("== sprite a tick=1 ==") ==
          "a:2:13: unknown option 'tick'; did you mean 'ticks'?");
    CHECK(mistake_in_sections("== sprite a ticks = 1 ==") ==
          "a:2:13: expected key=value, with no spaces, not 'ticks'");
    CHECK(mistake_in_sections("== sprite a ticks=1 ticks=2 ==") ==
          "a:2:21: the option 'ticks' is given twice");
    CHECK(
        mistake_in_sections("== sprite a ==\n1\n==sprite b==\n1").starts_with("a:4:1: a section opens with"));
    CHECK(mistake_in_sections("profile: pico-8\n== sprite a ==\n1")
              .starts_with("a:3:4: a cart with 'profile: pico-8' cannot use a named sprite"));
}

TEST_CASE("a name is used once for each kind, and sounds and samples are one kind") {
    CHECK(mistake_in_sections("== code ==\n== code ==") ==
          "a:3:9: there is a code section already, on line 2");
    CHECK(mistake_in_sections("== sound a ==\nc4\n== sample a ==\nAAA=") ==
          "a:4:11: there is a sound named 'a' already, on line 2");
    CHECK(load_sections("== sound a ==\nc4\n== music a ==\na").assets.songs.size() == 1);
}

TEST_CASE("raw sections hold a PICO-8 cart's rows, and no more") {
    CHECK(load_sections("== raw map ==\n-- row 0\n01 02\n").rom[at::map + 1] == 2);
    CHECK(mistake_in_sections("== raw flags ==\n00\n00\n00\n") == "a:5:1: this section has room for 2 rows");
    CHECK(mistake_in_sections("== raw music ==\n00 414243445\n") ==
          "a:3:12: a row here has room for 10 digits");
}

TEST_CASE("a Mote cart goes into a PICO-8 format only without named assets") {
    const Cart plain = load_sections("title: Moon\n== code ==\nx=1");
    CHECK(load("a.p8", write_cart(plain, Format::p8)).title == "Moon");
    const Cart cart = load_sections("== sprite a ==\n1\n== sprite b ==\n1\n== sound c ==\nc4");
    CHECK(report_of(CartError::Kind::mistake, [&] { write_cart(cart, Format::png); }) ==
          "a: PICO-8's formats have no place for named assets, and this cart has sprite 'a' and 1 more, "
          "sound 'c'");
}

TEST_CASE("includes are pasted into a written cart unless it is asked to keep them") {
    const Cart cart = load("a.p8", p8("__lua__\n#include b.lua\n"), {{"b.lua", "x=1"}});
    CHECK(write_cart(cart, Format::cart) == "mote cart 1\nprofile: pico-8\n\n== code ==\nx=1\n");
    CHECK(write_cart(cart, Format::p8, Includes::keep) == p8("__lua__\n#include b.lua\n"));
    CHECK(load("a.rom", write_cart(cart, Format::rom, Includes::keep)).source.text == "x=1");
}

TEST_CASE("converting a .cart to a .cart changes only the includes that are pasted") {
    const std::string head = "mote cart 1\nx-tool: 1\n== sprite a ==\n-- eye\n F\n== code ==\n";
    const std::string file = head + "#include b.lua\n";
    const Cart cart = load("a", file, {{"b.lua", "x=1"}});
    CHECK(convert_cart(cart, file, Format::cart, Includes::keep) == file);
    CHECK(convert_cart(cart, file, Format::cart, Includes::paste) == head + "x=1\n");
}

TEST_CASE("a format goes by the extension") {
    CHECK(format_of("a.p8/b.CART") == Format::cart);
    CHECK(format_of("a.p8") == Format::p8);
    CHECK(format_of("a.p8.png") == Format::png);
    CHECK(format_of("a.p8.rom") == Format::rom);
    CHECK(!format_of("a.txt"));
}
