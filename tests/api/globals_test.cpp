#include <iterator>
#include <set>
#include <sstream>

#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

std::set<std::string> words_of(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

std::set<std::string> globals_of_type(const std::string& type) {
    return words_of(
        output_of("for name, value in pairs(_ENV) do if (type(value) == '" + type + "') printh(name)\nend"));
}

}  // namespace

TEST_CASE("a PICO-8 cart starts with the console's globals and no others") {
    const auto functions = words_of(R"(
        __flip __trace __type _get_menu_item_selected _map_display _mark_cpu _menuitem _set_fps
        _set_mainloop_exists _startframe _update_buttons _update_framerate
        abs add all assert atan2 backup band bnot bor btn btnp bxor camera cartdata cd ceil chr circ circfill
        clip cls cocreate color coresume cos costatus count cstore cursor del deli dget dir dset exit export
        extcmd fget fillp flip flr folder foreach fset getmetatable help holdframe import inext info
        install_demos install_games ipairs keyconfig line load login ls lshr map mapdraw max memcpy memset
        menuitem mget mid min mkdir mset music next ord oval ovalfill pack pairs pal palt peek peek2 peek4
        pget poke poke2 poke4 print printh pset rawequal rawget rawlen rawset reboot rect rectfill reload
        reset rnd rotl rotr rrect rrectfill run save scoresub select serial set_draw_slice setmetatable sfx
        sget sgn shl shr shutdown sin split splore spr sqrt srand sset sspr stat stop sub t time tline tonum
        tostr tostring trace type unpack yield)");
    const auto glyphs = words_of("█ ▒ 🐱 ⬇️ ░ ✽ ● ♥ ☉ 웃 ⌂ ⬅️ 😐 ♪ 🅾️ ◆ … ➡️ ★ ⧗ ⬆️ ˇ ∧ ❎ ▤ ▥");

    CHECK(globals_of_type("function") == functions);
    CHECK(globals_of_type("number") == glyphs);
    CHECK(globals_of_type("table") == words_of("_pausemenu"));
    CHECK(output_of("local n = 0 for _ in pairs(_ENV) do n += 1 end printh(n)") ==
          std::to_string(functions.size() + glyphs.size() + 1));
}
