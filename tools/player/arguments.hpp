// The command line of an exported game. It does without CLI11, which would add a tenth to the program.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace mote {

// The options are those of `mote run`. A path that is empty was not given.
struct PlayerArguments {
    std::optional<int64_t> frames;
    std::optional<int64_t> seed;
    std::string input;
    std::string screenshot;
    std::string frame_dump;
    std::string wav;
    std::string save_folder;
    bool headless = false;
    bool fullscreen = false;
    bool wants_help = false;
    bool wants_licences = false;
};

// The first word is the program's name. Throws std::invalid_argument.
PlayerArguments parse_player_arguments(std::vector<std::string> words);

// A line for each option.
std::string list_of_player_options();

}  // namespace mote
