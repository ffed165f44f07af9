// The text that a cart gives to import, save and export.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

#include "runtime/base/text.hpp"

namespace mote {

// Such as "tiles.png -x 16 -l".
struct CommandLine {
    std::string file;
    std::map<std::string, int> switches;

    explicit CommandLine(std::string_view text) {
        int* number = nullptr;
        for (const std::string_view word : split_at(text, ' ')) {
            if (word.starts_with('-')) {
                number = &switches[lower_case(word)];
            } else if (const auto count = parse_count(word); count && number != nullptr) {
                *number = std::min(*count, INT16_MAX);
            } else if (!word.empty()) {
                file.append(file.empty() ? "" : " ").append(word);
            }
        }
    }

    bool is_for_label() const { return switches.contains("-l"); }
};

}  // namespace mote
