// Lines of text that carry their file name and line number, so that a parser can point at a mistake.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/limits.hpp"

namespace mote {

// A line only views its file's name and text, so both must outlive it.
struct Line {
    std::string_view file;
    int number = 0;
    std::string_view text;  // Without its line end.

    bool is_blank() const;
    bool is_comment() const;
    std::vector<std::string_view> words() const;

    // `fail` throws a CartError that points at `part`, which is a view into `text`. `check` does so if
    // `amount` is past the limit.
    [[noreturn]] void fail(std::string_view part, const std::string& cause) const;
    void check(std::string_view part, const Limit& limit, std::size_t amount) const;
};

using Lines = std::span<const Line>;

// Splits text with any kind of line end. A line end at the very end of the text starts no further line.
std::vector<Line> split_lines(std::string_view file, std::string_view text);
// Joins the lines with \n between them.
std::string join_lines(Lines lines);
// Code may have a \r of its own at the end of a line. This doubles each such \r, so that one is left after
// split_lines has removed the \r\n.
std::string guard_returns(std::string_view text);

}  // namespace mote
