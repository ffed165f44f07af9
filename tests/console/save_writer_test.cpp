// Several plays that share one store of saves.
#include "runtime/session/driver.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

using OnConflict = SaveWriter::OnConflict;

// Left, right, up and down run the four pieces of code.
std::string on_buttons(const std::string& start, const std::vector<std::string>& actions) {
    std::string code = start + "\nfunction _update60()\n";
    for (size_t i = 0; i < actions.size(); ++i)
        code += "if btn(" + std::to_string(i) + ") then " + actions[i] + " end\n";
    return code + "end";
}

struct SavingPlay {
    SaveReader reader;
    ComposedStorage storage{empty_storage(), reader, empty_storage()};
    Driver driver;
    std::string told;

    SavingPlay(SaveStore& store, const std::string& code, OnConflict on_conflict = OnConflict::keep_this)
        : SavingPlay(store, p8(code), on_conflict) {}

    SavingPlay(SaveStore& store, std::shared_ptr<const Cart> cart,
               OnConflict on_conflict = OnConflict::keep_this)
        : reader(store, empty_storage()),
          driver(builtins(), storage, std::move(cart),
                 {.keeps = Timeline::Keeps::history, .saves = &store, .on_conflict = on_conflict}) {
        press("-");
    }

    void press(const std::string& button) {
        for (const auto& effects : {driver.step(parse_input(button)), driver.finish()}) {
            for (const Event& event : effects) told += event.data;
        }
    }

    void quick_load() {
        REQUIRE(driver.timeline().quick_load());
        driver.finish();
    }
};

struct SharedStore : MemorySaveStore {
    const std::string slots =
        on_buttons("cartdata'x'", {"dset(3, 1)", "dset(5, 2)", "dset(3, 70)", "dset(3, 0x.0001)"});

    std::string printed_by(const std::string& code) { return SavingPlay(*this, code).told; }
    std::string slots_now() { return printed_by("cartdata'x' printh(dget(3) .. ' ' .. dget(5))"); }

    std::vector<std::string> copies(const std::string& kind) {
        std::vector<std::string> texts;
        for (const auto& [name, text] : files) {
            if (name.find("." + kind + "-") != std::string::npos) texts.push_back(text);
        }
        return texts;
    }
};

std::string third_slot(const std::string& text) {
    return text.substr(24, 8);
}

}  // namespace

TEST_CASE_FIXTURE(SharedStore, "two plays that change different slots keep each other's") {
    SavingPlay one(*this, slots), two(*this, slots);
    one.press("left");
    two.press("right");
    one.press("up");
    CHECK(slots_now() == "70 2\n");
    CHECK(files.size() == 1);
}

TEST_CASE_FIXTURE(SharedStore, "two plays that cstore different bytes keep each other's") {
    const std::string code = on_buttons("", {"poke(1, 7) cstore()", "poke(2, 8) cstore(2, 2, 1)"});
    SavingPlay one(*this, code), two(*this, code);
    two.press("right");
    one.press("left");
    CHECK(printed_by("printh(@1 .. @2)") == "78\n");
    CHECK(files.size() == 1);
}

TEST_CASE_FIXTURE(SharedStore, "going back takes back only this play's writes, where they still stand") {
    SavingPlay one(*this, slots);
    one.driver.timeline().quick_save();
    SUBCASE("its own, and with it the file") {
        one.press("left");
        one.quick_load();
        CHECK(files.empty());
    }
    SUBCASE("not another slot") {
        one.press("left");
        SavingPlay(*this, slots).press("right");
        one.quick_load();
        CHECK(slots_now() == "0 2\n");
    }
    SUBCASE("not a slot that another has changed since") {
        one.press("left");
        SavingPlay(*this, slots).press("up");
        one.quick_load();
        CHECK(slots_now() == "70 0\n");
        CHECK(files.size() == 1);
    }
    SUBCASE("not what another had stored first") {
        SavingPlay(*this, slots).press("left");
        one.press("left");
        one.quick_load();
        CHECK(slots_now() == "1 0\n");
    }
}

TEST_CASE_FIXTURE(SharedStore, "with nobody to ask, this play wins a conflict and the other is kept") {
    SavingPlay stale(*this, slots);
    SavingPlay(*this, slots).press("up");
    stale.press("down");  // It changes other bytes of the slot, which must not be mixed.
    CHECK(third_slot(files["cdata/x.p8d.txt"]) == "00000001");
    REQUIRE(copies("conflict").size() == 1);
    CHECK(third_slot(copies("conflict")[0]) == "00460000");
    CHECK(
        stale.told.starts_with("the save cdata/x.p8d.txt had been changed by another play; it is kept as "));
}

TEST_CASE_FIXTURE(SharedStore, "with a player, the stored save stays until they choose") {
    SavingPlay stale(*this, slots, OnConflict::ask);
    SavingPlay(*this, slots).press("up");
    stale.press("left");
    CHECK(stale.driver.saves()->is_asking());
    CHECK(slots_now() == "70 0\n");
    CHECK(third_slot(copies("conflict").at(0)) == "00010000");

    const bool keeps_this = [] {
        SUBCASE("this one") return true;
        SUBCASE("the other") return false;
        return false;
    }();
    stale.driver.saves()->answer(keeps_this);
    stale.press("right");
    CHECK(!stale.driver.saves()->is_asking());
    CHECK(slots_now() == (keeps_this ? "1 2\n" : "70 0\n"));
    REQUIRE(copies("conflict").size() == 1);
    CHECK(third_slot(copies("conflict")[0]) == (keeps_this ? "00460000" : "00010000"));
}

TEST_CASE_FIXTURE(SharedStore, "plays that conflict on every write keep only a few copies") {
    SavingPlay up(*this, "cartdata'x' function _update60() dset(0, dget(0) + 1) end");
    SavingPlay down(*this, "cartdata'x' function _update60() dset(0, dget(0) - 100) end");
    for (int i = 0; i < 40; ++i) (i % 2 == 0 ? up : down).press("-");
    CHECK(copies("conflict").size() == 16);
}

TEST_CASE_FIXTURE(SharedStore, "a range gives way, whole, only if a new version of the cart changed it") {
    printed_by("poke(0, 1, 2, 3, 4, 5) cstore(0, 0, 2) cstore(2, 2, 2) cstore(3, 3, 2)");
    const std::string show = "printh(@0 .. @1 .. @2 .. @3 .. @4 .. @5)\n__gfx__\n";
    CHECK(printed_by(show + "000000000090") == "123459\n");
    CHECK(copies("outdated").empty());
    CHECK(printed_by(show + "0090").starts_with("093450\n"));
    CHECK(printed_by(show + "0000000090").starts_with("120090\n"));
    CHECK(copies("outdated").at(0).find("range 0002 030405 000000\n") != std::string::npos);
    CHECK(printed_by(show) == "123450\n");
}

TEST_CASE_FIXTURE(SharedStore, "a cstore save that is cut off anywhere is kept as damaged") {
    printed_by("poke(0, 1, 2) cstore(0, 0, 1) cstore(1, 1, 1)");
    const auto [name, text] = *files.begin();
    for (size_t length = 0; length + 1 < text.size(); ++length) {
        files = {{name, text.substr(0, length)}};
        CHECK(printed_by("printh(@0)").starts_with("0\nthe save " + name + " is damaged"));
        CHECK(copies("damaged") == std::vector{text.substr(0, length)});
    }
}

TEST_CASE_FIXTURE(SharedStore, "a cstore save of a newer version is refused, and left as it is") {
    printed_by("poke(0, 1) cstore()");
    files.begin()->second = "mote cstore 2\n";
    const auto before = files;
    CHECK_THROWS_WITH(printed_by("cstore()"), doctest::Contains("of version 2"));
    CHECK(files == before);
}

TEST_CASE_FIXTURE(SharedStore, "once the player has kept the other save, this play leaves it alone") {
    SavingPlay stale(*this, slots, OnConflict::ask);
    SavingPlay(*this, slots).press("up");
    stale.press("left");
    stale.driver.saves()->answer(false);
    stale.press("right");
    stale.press("up");  // The two no longer differ in this slot.
    CHECK(slots_now() == "70 0\n");
}

TEST_CASE_FIXTURE(SharedStore, "a replay with an edited cart changes the saves only if it does not fail") {
    SavingPlay play(*this, slots);
    play.press("left");
    play.press("right");
    const InputLog inputs = play.driver.timeline().inputs();
    const auto replay = [&](const std::string& code) {
        play.driver.replay_with(p8(code), inputs, 3);
        play.press("-");
        return slots_now();
    };
    CHECK(replay(slots + "(") == "1 2\n");
    CHECK(replay(on_buttons("cartdata'x'", {"dset(3, 9)", "missing()"})) == "1 2\n");
    CHECK(replay(on_buttons("cartdata'x'", {"dset(3, 9)"})) == "9 0\n");
}

TEST_CASE_FIXTURE(SharedStore, "savedata has the same care as slots, key by key") {
    const auto keys = mote_cart(on_buttons("cartdata'x'", {"savedata('a', {1})", "savedata('b', 'two')",
                                                           "savedata('a', {3})", "savedata('a', nil)"}));
    const auto stored = [&] { return files["cdata/x.data.txt"]; };
    SavingPlay one(*this, keys), two(*this, keys, OnConflict::ask);
    one.driver.timeline().quick_save();
    two.press("right");
    one.press("left");
    REQUIRE(stored() == "mote data 1\na = {1}\nb = \"two\"\nend\n");
    const std::string without_a = "mote data 1\nb = \"two\"\nend\n";
    SUBCASE("a key is deleted") {
        one.press("down");
        CHECK(stored() == without_a);
    }
    SUBCASE("going back takes back only this play's key") {
        one.quick_load();
        CHECK(stored() == without_a);
    }
    SUBCASE("a stale play does not replace a newer value unasked") {
        two.press("up");
        CHECK(two.driver.saves()->is_asking());
        CHECK(stored().find("a = {1}") != std::string::npos);
        CHECK(copies("conflict") == std::vector<std::string>{"mote data 1\na = {3}\nb = \"two\"\nend\n"});
    }
    SUBCASE("a damaged file is kept") {
        files["cdata/x.data.txt"] = "mote data 1\na = {";
        SavingPlay(*this, keys).press("right");
        CHECK(stored() == without_a);
        CHECK(copies("damaged") == std::vector<std::string>{"mote data 1\na = {"});
    }
}
