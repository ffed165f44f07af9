// Lines that know where they are, so that a reader can point at a mistake.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/limits.hpp"

namespace mote {

// Views of a file's name and text, which must outlive it.
struct Line {
    std::string_view file;
    int number = 0;
    std::string_view text;  // Without its line end.

    bool is_blank() const;
    bool is_comment() const;
    std::vector<std::string_view> words() const;

    // These throw a CartError that points at `part`, which is a view into `text`.
    [[noreturn]] void fail(std::string_view part, const std::string& cause) const;
    void check(std::string_view part, const Limit& limit, std::size_t amount) const;
};

using Lines = std::span<const Line>;

// Takes any line ends. One at the very end of the text starts no further line.
std::vector<Line> split_lines(std::string_view file, std::string_view text);
// With \n between them.
std::string join_lines(Lines lines);
// Doubles a \r that stands before \n, so that it is still there when the text is split again.
std::string guard_returns(std::string_view text);

}  // namespace mote
