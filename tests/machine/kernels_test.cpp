#include "runtime/machine/kernels.hpp"

#include <doctest/doctest.h>

#include "tests/machine/plain_drawing.hpp"

using namespace mote;

// Where the processor has no vector form, the two are the same, and are still held to the rule.
TEST_CASE("property: both forms of the frame conversion follow the plain rule") {
    plain::Dice dice;
    Machine m;
    for (const Kernels* kernels : {&portable_kernels, &fastest_kernels()}) {
        for (int trial = 0; trial < 8; ++trial) {
            dice.scramble(m, at::screen, screen_bytes);
            NibbleTable table;
            for (uint8_t& entry : table) entry = dice.between(0, 31);
            Picture picture;
            Colours colours;
            kernels->unpack(&m.memory[at::screen], table, picture);
            kernels->to_colours(picture, colours);

            int right = 0;
            for (int i = 0; i < screen_side * screen_side; ++i) {
                const int shown = table[plain::nibble(m, at::screen, {i % screen_side, i / screen_side})];
                right += picture[i] == shown && colours[i] == palette[shown];
            }
            REQUIRE(right == screen_side * screen_side);
        }
    }
}

TEST_CASE("property: the portable and the fastest sprite rows are equal") {
    plain::check_alike(3000, [](plain::Dice& dice, Machine& fast, Machine& portable) {
        const bool keeps_colours = dice.one_in(2);
        NibbleTable inks;
        for (int colour = 0; colour < 16; ++colour) {
            const bool is_hidden = (colour == 0 || !keeps_colours) && dice.one_in(2);
            inks[colour] = is_hidden ? 0 : opaque_ink | (keeps_colours ? colour : dice.between(0, 15));
        }
        const Machine source = fast;
        const int x = dice.between(-7, 127);
        const int top = dice.between(0, 100);
        const bool has_gaps = dice.one_in(3);
        const SpriteRows rows{.top = top,
                              .count = dice.one_in(3) ? 8 : dice.between(1, 28),
                              .colours = &source.memory[0x1000 + dice.between(0, 255)],
                              .stride = std::array{4, row_bytes, -row_bytes}[dice.between(0, 2)],
                              .absent = has_gaps ? &source.memory[0x3000] : nullptr,
                              .is_mirrored = !has_gaps && dice.one_in(2)};
        fastest_kernels().put_rows(Strip(Canvas(fast), x, whole_screen), rows, inks);
        portable_kernels.put_rows(Strip(Canvas(portable), x, whole_screen), rows, inks);
    });
}
