// The input of a whole play, stored as the frames at which it changes, and the words for it in an input file.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/console/input.hpp"

namespace mote {

class InputLog {
public:
    Input at(int64_t frame) const;

    // Records the input of a frame. Anything already recorded for that frame or a later one is forgotten.
    void note(int64_t frame, const Input& input);
    void forget_from(int64_t frame) { changes_.erase(changes_.lower_bound(frame), changes_.end()); }

    const std::map<int64_t, Input>& changes() const { return changes_; }

    bool operator==(const InputLog&) const = default;

private:
    std::map<int64_t, Input> changes_;
};

// Cuts `input` down to what the cart can see and an input file can hold. Unless the cart has turned the
// devkit on, the mouse and the keyboard are left out. That keeps a recording small, and keeps out any text
// that the player happened to type.
Input visible_input(Input input, const Memory& memory);

// Reads the words of one line, such as "right x". Throws std::invalid_argument with the cause.
Input parse_input(std::string_view line);
std::string to_words(const Input& input);

// The two halves of a time, in a header or in the word clock=. They throw as parse_input does.
int64_t parse_date(std::string_view text);
int parse_utc_offset(std::string_view text);

}  // namespace mote
