// As much of a terminal as the painter may use. Anything else fails the test.
#pragma once

#include <doctest/doctest.h>

#include "runtime/base/text.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote::test {

class ScreenModel {
public:
    static constexpr uint32_t plain = UINT32_MAX;

    // A colour is 0xRRGGBB or an index, as it was sent.
    struct Cell {
        char32_t character = ' ';
        uint32_t ink = plain;
        uint32_t paper = plain;
    };

    explicit ScreenModel(Point size) : size_(size), cells_(size.x * size.y) {}

    // Returns how many cells were written.
    int take(std::string_view bytes) {
        int written = 0;
        while (!bytes.empty()) {
            if (bytes.starts_with("\x1b[")) {
                const size_t last = bytes.find_first_not_of("0123456789;?", 2);
                obey(bytes.substr(2, last - 2), bytes.at(last));
                bytes.remove_prefix(last + 1);
                continue;
            }
            pen_.character = take_character(bytes).code;
            REQUIRE((pen_.character >= ' ' && Rect::sized({}, size_.x, size_.y).contains(cursor_)));
            cells_[cursor_.y * size_.x + cursor_.x++] = pen_;
            ++written;
        }
        return written;
    }

    // `y` counts half cells.
    uint32_t dot(int x, int y) const {
        const Cell& cell = cells_.at(y / 2 * size_.x + x);
        return cell.character == U'▀' && y % 2 == 0 ? cell.ink : cell.paper;
    }

    std::string row(int y) const {
        std::string text;
        for (int x = 0; x < size_.x; ++x) append_character(text, cells_.at(y * size_.x + x).character);
        return std::string(trim(text));
    }

private:
    void obey(std::string_view parameters, char last) {
        if (parameters == "?2026") return;
        std::vector<int> numbers;
        for (const auto part : split_at(parameters, ';')) numbers.push_back(std::stoi(std::string(part)));
        switch (last) {
            case 'H': cursor_ = {numbers.at(1) - 1, numbers.at(0) - 1}; break;
            case 'C': cursor_.x += numbers.at(0); break;
            case 'J': std::ranges::fill(cells_, Cell{.paper = pen_.paper}); break;
            case 'm': set_colours(numbers); break;
            default: FAIL("an unknown sequence ends in ", last);
        }
    }

    void set_colours(const std::vector<int>& numbers) {
        if (numbers == std::vector{0}) {
            pen_ = {};
            return;
        }
        for (size_t i = 0; i < numbers.size();) {
            uint32_t& colour = numbers.at(i++) == 38 ? pen_.ink : pen_.paper;
            colour = 0;
            for (int bytes = numbers.at(i++) == 2 ? 3 : 1; bytes > 0; --bytes)
                colour = colour << 8 | numbers.at(i++);
        }
    }

    Point size_;
    std::vector<Cell> cells_;
    Point cursor_;
    Cell pen_;
};

}  // namespace mote::test
