// What is held from which frame on, and how a line of an input file says it.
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

    // Frames must come in order. Noting one again forgets all that came after it.
    void note(int64_t frame, const Input& input);
    void forget_from(int64_t frame) { changes_.erase(changes_.lower_bound(frame), changes_.end()); }

    const std::map<int64_t, Input>& changes() const { return changes_; }

    bool operator==(const InputLog&) const = default;

private:
    std::map<int64_t, Input> changes_;
};

// What of `input` a cart can see, and a file can hold. Unless the cart has the devkit on, that leaves out
// the mouse and the keyboard, so that a recording is small and holds nothing typed by the way.
Input worth_noting(Input input, const Memory& memory);

// Reads the words of one line, such as "right x". Throws std::invalid_argument with the cause.
Input parse_input(std::string_view line);
std::string to_words(const Input& input);

}  // namespace mote
