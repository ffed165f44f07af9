// A recording, or input file: all that it takes to repeat a play exactly. docs/reference/headless.md
// describes the format.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/cart/cart_hash.hpp"
#include "runtime/console/console_state.hpp"
#include "runtime/replay/input_log.hpp"

namespace mote {

// The saves and standard input that a cart has read. Other carts and modules are not copied; see
// Recording::Files.
struct Readings {
    std::map<std::string, std::string> saves;  // As they were at the start, by SaveId::name.
    std::string standard_input;
    std::string input_file{};  // Of serial's channel 0x806.
    // Where in its stream each of those two starts. A play that goes on from a state may be part of the way
    // in.
    size_t standard_input_start = 0;
    size_t input_file_start = 0;
    // An online guest has none of the game's files, so its recording holds those that the host sent. These
    // are the bytes of SharedFiles, which a file holds packed, as it does a state.
    std::optional<std::string> shared_files{};

    bool operator==(const Readings&) const = default;
};

struct Recording {
    // Hashes of the game's other files that the play read, by their paths from the first cart's folder.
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
        // The state that the play goes on from, if any, which has its own settings. Frames count on from its
        // own. A file holds it packed; session/run/recording_file.hpp turns that into the plain form and
        // back.
        std::string state{};

        bool operator==(const Header&) const = default;
    };

    std::optional<Header> header;
    InputLog inputs;

    // The length in frames: what the header says, or else up to and including the last change of input.
    int64_t length() const;
    bool has_state() const { return header && !header->state.empty(); }

    bool operator==(const Recording&) const = default;
};

// Throws CartError, naming `file` and the line.
Recording parse_recording(std::string_view text, const std::string& file);
std::string to_text(const Recording& recording);

}  // namespace mote
