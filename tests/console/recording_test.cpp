#include "runtime/replay/recording.hpp"

#include <random>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/write.hpp"
#include "runtime/replay/recorded_storage.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

std::string mistake_in(const std::string& text) {
    try {
        parse_recording(text, "play");
    } catch (const CartError& error) {
        CHECK(error.kind == CartError::Kind::unreadable);
        return error.what();
    }
    return "";
}

}  // namespace

TEST_CASE("a recording is written as it is read") {
    const std::string text =
        "mote input 1\n"
        "cart 00c0ffee00c0ffee\n"
        "frames 120\n"
        "seed 4294967295\n"
        "date 1800000000\n"
        "utc-offset -3600\n"
        "cpu 4\n"
        "param level%202\n"
        "save cdata/empty.p8d.txt\n"
        "save cdata/my%20game.p8d.txt\n"
        "| 0001%0a\n"
        "| 0002\n"
        "stdin\n"
        "| %23%00\n"
        "\n"
        "60 right\n"
        "90 -\n";
    const Recording recording = parse_recording(text, "play");
    CHECK(recording.header ==
          Recording::Header{
              .cart_hash = 0x00c0ffee00c0ffee,
              .settings = {.seed = UINT32_MAX,
                           .parameter = "level 2",
                           .cpu = 4,
                           .date = 1800000000,
                           .utc_offset = -3600},
              .readings = {{{"cdata/empty.p8d.txt", ""}, {"cdata/my game.p8d.txt", "0001\n0002"}}, {'#', 0}},
              .frames = 120});
    CHECK(recording.length() == 120);
    CHECK(to_text(recording) == text);
}

TEST_CASE("a recording holds any bytes") {
    std::string bytes;
    for (int i = 0; i < 1000; ++i) bytes += static_cast<char>(i);
    Recording recording{
        Recording::Header{.settings = {.parameter = bytes}, .readings = {{{bytes, bytes}}, bytes}}};
    recording.inputs.note(3, {.moment = {.pasted = bytes}});
    CHECK(parse_recording(to_text(recording), "play") == recording);
}

TEST_CASE("property: any recording survives being written and read") {
    std::mt19937 dice(1);
    // Zero half the time, so that each field is left out in its turn.
    const auto up_to = [&](int most) { return dice() % 2 == 0 ? 0 : static_cast<int>(dice() % (most + 1)); };
    const auto any = [&] { return static_cast<int16_t>(up_to(0xffff)); };
    const auto text = [&] {
        std::string bytes(up_to(150), ' ');
        for (char& c : bytes) c = static_cast<char>(dice() % 2 == 0 ? dice() : "\n\r #%|=-"[dice() % 8]);
        return bytes;
    };
    for (int round = 0; round < 100; ++round) {
        Recording recording{
            Recording::Header{.cart_hash = uint64_t{dice()} << round % 33,
                              .settings = {.seed = static_cast<uint32_t>(dice()),
                                           .parameter = text(),
                                           .cpu = 1 + up_to(63),
                                           .date = up_to(2'000'000'000),
                                           .utc_offset = any()},
                              .readings = {{{text() + "a", text()}, {text() + "b", text()}}, text()},
                              .frames = up_to(9999)}};
        for (int frame = up_to(9); frame < 40; frame += 1 + up_to(9)) {
            Input input{{.mouse = {any(), any(), up_to(7)}, .controllers = up_to(8)},
                        {any(), any(), any(), text(), text(), text(), text()}};
            if (up_to(9) != 0) input.moment.clock = ClockTime{up_to(2'000'000'000), any()};
            for (uint8_t& pad : input.held.pads) pad = up_to((1 << button_count) - 1);
            for (int keys = up_to(3); keys > 0; --keys) input.held.keys.set(up_to(255));
            recording.inputs.note(frame, input);
        }
        CAPTURE(round);
        REQUIRE(parse_recording(to_text(recording), "play") == recording);
    }
}

TEST_CASE("the header and each of its fields may be left out") {
    const Recording bare = parse_recording("60 right\n90 -\n", "play");
    CHECK(!bare.header);
    CHECK(bare.length() == 91);
    CHECK(to_text(bare) == "60 right\n90 -\n");
    CHECK(changed_files(bare, *p8(""), empty_storage()).empty());
    CHECK(parse_recording("# mine\r\nmote input 1\r\nseed 3 # lucky\r\n", "play").header ==
          Recording::Header{.settings = {.seed = 3}});
}

TEST_CASE("a mistake in a header names its line and cause") {
    CHECK(mistake_in("mote input 2\nnovelty 1") ==
          "play:1: this is an input file of version 2, and this Mote reads up to version 1; update Mote");
    CHECK(mistake_in("mote cart 1") == "play:1: this is not an input file");
    CHECK(mistake_in("mote input 1\nsede 1") == "play:2: unknown field 'sede'; did you mean 'seed'?");
    CHECK(mistake_in("mote input 1\ncpu 0") == "play:2: expected a multiplier from 1 to 1000, not '0'");
    CHECK(mistake_in("mote input 1\ncart 12") == "play:2: expected a hash of 16 hex digits, not '12'");
    CHECK(mistake_in("mote input 1\nseed 1\nseed 2") == "play:3: 'seed' is given twice");
    CHECK(mistake_in("mote input 1\nparam a b") ==
          "play:2: unexpected 'b'; a space in a value is written %20");
    CHECK(mistake_in("mote input 1\nstdin\nseed 1\n| a") ==
          "play:4: a line with | must follow 'save', 'stdin', 'serial-in', 'files' or 'state'");
    CHECK(mistake_in("mote input 1\n0 x\nseed 1").starts_with("play:3: expected a frame number"));
}

TEST_CASE("a cart's hash follows its code and data, but not its name or format") {
    const auto cart = p8("x = 1\n__gfx__\n1");
    CHECK(hash_of(*cart) == hash_of(*cart_from("other.p8.png", write_cart(*cart, Format::png))));
    CHECK(hash_of(*cart) != hash_of(*p8("x = 2\n__gfx__\n1")));
    CHECK(hash_of(*cart) != hash_of(*p8("x = 1\n__gfx__\n2")));

    Cart with_sound = *cart;
    with_sound.assets.sounds.push_back({.name = "jump"});
    const Recording recording{Recording::Header{.cart_hash = hash_of(with_sound)}};
    CHECK(changed_files(recording, with_sound, empty_storage()).empty());
    with_sound.assets.sounds[0].speed = 3;
    CHECK(changed_files(recording, with_sound, empty_storage()).size() == 1);
}

TEST_CASE("what a cart read is noted, and served again without the rest") {
    MemoryStorage disk;
    disk.saves = {{"read", "1"}, {"private", "2"}};
    RecordingStorage noting(disk, p8(""));
    CHECK(noting.read_save({"read"}) == "1");
    CHECK(!noting.read_save({"absent"}));

    RecordedReadings recorded(noting.readings());
    CHECK(recorded.read_save({"read"}) == "1");
    CHECK(!recorded.read_save({"private"}));
    CHECK(!recorded.read_save({"absent"}));
}

TEST_CASE("standard input is noted once, as far as it was read") {
    RecordedReadings source({.standard_input = "abcdef"});
    ComposedStorage storage(empty_storage(), source, source);
    RecordingStorage noting(storage, p8(""));
    CHECK(noting.read_input(0, 3) == "abc");
    CHECK(noting.read_input(1, 3) == "bcd");
    CHECK(noting.read_input(0, 1) == "a");
    CHECK(noting.readings().standard_input == "abcd");
    CHECK(source.read_input(9, 1) == "");
}
