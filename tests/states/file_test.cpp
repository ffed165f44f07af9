// What becomes of a state that is damaged, cut off, newer or of another game.
#include "runtime/session/run/state_files.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

const std::string counter = "n = 0 function _update60() n += 1 printh(n) end";

struct Saved : RunningCart {
    Saved()
        : RunningCart(p8(counter, "games/counter.p8")),
          plain(save_state(step(3).console)),
          file(pack_state(plain)) {}

    // Empty if the state loads.
    std::string refusal(const std::string& bytes, const std::shared_ptr<const Cart>& game = nullptr) {
        try {
            const std::string unpacked = unpack_state(bytes);
            load_state(console, game ? read_state(unpacked, game, storage) : read_state(unpacked, "games/"));
            return "";
        } catch (const StateError& error) {
            return error.what();
        }
    }

    std::string plain;
    std::string file;
};

}  // namespace

TEST_CASE_FIXTURE(Saved, "a state opens in either form, with anything after it, and has a summary") {
    CHECK(file.starts_with("mote state 1\n"));
    CHECK(file.size() < plain.size() / 10);
    for (const std::string& bytes : {file, plain, plain + std::string(999, '\0')}) {
        CHECK(refusal(bytes) == "");
        CHECK((unpack_state(bytes) == plain));
        CHECK(summary_of_state(bytes).cart == "counter.p8");
        CHECK(summary_of_state(bytes).frame == 3);
        CHECK((summary_of_state(bytes).picture == console.picture()));
    }
}

TEST_CASE_FIXTURE(Saved, "a state holds no folder of the host's, and takes that of the cart it is given") {
    CHECK(plain.find("games/") == std::string::npos);
    const auto moved = p8(counter, "elsewhere/renamed.p8");
    CHECK(refusal(file, moved) == "");
    CHECK(console.state().running.cart == moved);
    CHECK(step().output == "1 2 3 4");
}

TEST_CASE_FIXTURE(Saved, "a state that is cut off anywhere says so") {
    for (const std::string& bytes : {file, plain}) {
        for (size_t size = 1; size < bytes.size(); size += 1 + size / 8) {
            CAPTURE(size);
            CHECK(refusal(bytes.substr(0, size)) == "the state is cut off");
        }
        CHECK(refusal(bytes.substr(0, bytes.size() - 1)) == "the state is cut off");
    }
}

TEST_CASE_FIXTURE(Saved, "a state with any byte changed is refused, and changes nothing") {
    for (const std::string& bytes : {file, plain}) {
        for (size_t place = 0; place < bytes.size(); place += 1 + place / 16) {
            CAPTURE(place);
            std::string changed = bytes;
            changed[place] ^= 0x10;
            CHECK(refusal(changed) != "");
        }
    }
    CHECK((save_state(console) == plain));
}

TEST_CASE_FIXTURE(Saved, "a heap that fails half way leaves the console as it was") {
    SavedState state = read_state(plain);
    state.heap.pop_back();
    step(2);
    const std::string before = save_state(console);
    CHECK_THROWS_WITH_AS(load_state(console, state), "the state is damaged: the data ends too soon",
                         StateError);
    CHECK((save_state(console) == before));
    CHECK(step().output == "1 2 3 4 5 6");
}

TEST_CASE_FIXTURE(Saved, "a newer or foreign state is refused with its cause") {
    CHECK(refusal("mote state 2\n" + file.substr(13)) ==
          "this is a state of version 2, and this Mote reads up to version 1; update Mote");
    CHECK(refusal("") == "this is not a state of Mote's");
    CHECK(refusal("mote cart 1\n== code ==\n") == "this is not a state of Mote's");
    CHECK(refusal(file, p8(counter + " n = 5", "counter.p8")) ==
          "the cart has changed since this state was saved");
    CHECK(refusal(file, p8("", "other.p8")) ==
          "this state is of another cart, 'counter.p8', or this one has changed");

    std::string huge = plain;
    huge[13 + 7] = 0x40;
    CHECK(refusal(pack_state(huge)).starts_with("the state is too large"));
}

TEST_CASE("a state is refused if a module that it carries has changed, but not if that is gone") {
    const auto game = mote_cart("require'm' function _draw() end");
    RunningCart run(game);
    run.storage.carts["m.lua"] = cart_from("m.lua", "x = 1");
    const std::string bytes = save_state(run.step().console);
    CHECK(read_state(bytes, game, run.storage).carts().size() == 2);
    run.storage.carts["m.lua"] = cart_from("m.lua", "x = 2");
    CHECK_THROWS_WITH_AS(read_state(bytes, game, run.storage),
                         "'m.lua' has changed since this state was saved", StateError);
    run.storage.carts.clear();
    CHECK_NOTHROW(read_state(bytes, game, run.storage));
}
