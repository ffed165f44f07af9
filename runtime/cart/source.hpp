// The code that a cart runs, and the means to trace each of its lines back to the user's files.
#pragma once

#include <string>
#include <vector>

namespace mote {

// A line of one of the user's own files, counted from 1.
struct Place {
    std::string file;
    int line = 0;

    bool operator==(const Place&) const = default;
};

// A character that is not what it looks like; see pasted.hpp.
struct OddCharacter {
    enum class Kind { invisible, space, bare_glyph, look_alike };

    Kind kind = Kind::invisible;
    char32_t code = 0;
    int line = 0;
    int column = 0;  // In the line as it was typed.
};

// A cart's code with its includes pasted in, and where each line came from.
struct Source {
    // A run of lines that all came from one file.
    struct LineRange {
        int first_line = 1;  // In `text`.
        Place origin;
    };

    std::string text;                    // P8SCII, with \n between lines.
    std::vector<LineRange> line_ranges;  // In order. Each lasts until the next begins.
    // The odd characters that were found, by lines of `text`. They are still in `text` only for a PICO-8
    // cart.
    std::vector<OddCharacter> odd_characters;

    int line_count() const;

    // `line` counts the lines of `text` from 1. A line past the end means the last one.
    Place place_of(int line) const;
    std::string line_text(int line) const;
};

}  // namespace mote
