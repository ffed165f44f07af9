// Input files: a play, with all that it takes to repeat it. docs/reference/headless.md describes the format.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/cart/cart_hash.hpp"
#include "runtime/console/console_state.hpp"
#include "runtime/replay/input_log.hpp"

namespace mote {

// What a cart has read of the world outside, but for other carts.
struct Readings {
    std::map<std::string, std::string> saves;  // As they were at the start, by SaveId::name.
    std::string standard_input;
    std::string input_file{};  // Of serial's channel 0x806.

    bool operator==(const Readings&) const = default;
};

struct Recording {
    // The game's other files that the play read, by their paths from the first cart's folder.
    struct Files {
        using Hashes = std::map<std::string, uint64_t>;

        Hashes modules;
        Hashes carts;

        bool operator==(const Files&) const = default;
    };

    struct Header {
        std::optional<uint64_t> cart_hash;
        Settings settings;
        Readings readings;
        std::optional<int64_t> frames;
        Files files{};

        bool operator==(const Header&) const = default;
    };

    std::optional<Header> header;
    InputLog inputs;

    // In frames: as the header says, or else up to and including the last change.
    int64_t length() const;

    bool operator==(const Recording&) const = default;
};

// Throws CartError, naming `file` and the line.
Recording parse_recording(std::string_view text, const std::string& file);
std::string to_text(const Recording& recording);

}  // namespace mote
