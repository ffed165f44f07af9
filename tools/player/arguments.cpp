#include "tools/player/arguments.hpp"

#include <fmt/format.h>
#include <getopt.h>

#include <charconv>
#include <variant>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

using Flag = bool PlayerArguments::*;
using Number = std::optional<int64_t> PlayerArguments::*;
using Path = std::string PlayerArguments::*;

struct PlayerOption {
    const char* name;
    std::string_view value;
    std::string_view about;
    std::variant<Flag, Number, Path> field;
};

constexpr PlayerOption player_options[] = {
    {"fullscreen", "", "Fill the display", &PlayerArguments::fullscreen},
    {"save-dir", "DIR", "Keep the saves and settings there", &PlayerArguments::save_folder},
    {"headless", "", "No window, sound device or pacing", &PlayerArguments::headless},
    {"frames", "N", "Stop after N frames of 1/60 s", &PlayerArguments::frames},
    {"seed", "N", "Seed rnd; headless, the default is 0", &PlayerArguments::seed},
    {"input", "FILE", "Play back an input file", &PlayerArguments::input},
    {"screenshot", "F.png", "Write the last frame", &PlayerArguments::screenshot},
    {"dump-frames", "FILE", "Write every frame, a byte for each pixel", &PlayerArguments::frame_dump},
    {"wav", "F.wav", "Write the run's sound", &PlayerArguments::wav},
    {"licences", "", "Show the terms of the software that plays the game", &PlayerArguments::wants_licences},
    {"help", "", "Show this", &PlayerArguments::wants_help},
};

int64_t number_for(const PlayerOption& given, std::string_view text) {
    int64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end())
        throw std::invalid_argument(fmt::format("--{} takes a number, not {}", given.name, quote(text)));
    return number;
}

}  // namespace

PlayerArguments parse_player_arguments(std::vector<std::string> words) {
    std::vector<option> known;
    for (const PlayerOption& each : player_options)
        known.push_back({each.name, each.value.empty() ? no_argument : required_argument, nullptr, 0});
    known.push_back({});
    std::vector<char*> pointers(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

    PlayerArguments arguments;
    const int count = static_cast<int>(words.size());
    while (optind < count) {
        const std::string& word = words[optind];
        int index = 0;
        const int result = getopt_long(count, pointers.data(), "+:h", known.data(), &index);
        if (result == 'h') return {.wants_help = true};
        if (result == ':') throw std::invalid_argument(word + " needs a value");
        if (result != 0) throw std::invalid_argument("there is no option " + quote(word));
        const PlayerOption& given = player_options[index];
        if (const Flag* flag = std::get_if<Flag>(&given.field)) arguments.** flag = true;
        if (const Number* number = std::get_if<Number>(&given.field))
            arguments.** number = number_for(given, optarg);
        if (const Path* path = std::get_if<Path>(&given.field)) arguments.** path = optarg;
    }
    if (arguments.frames && (*arguments.frames < 0 || *arguments.frames > INT32_MAX))
        throw std::invalid_argument(fmt::format("--frames takes a number from 0 to {}", INT32_MAX));
    return arguments;
}

std::string list_of_player_options() {
    std::string list;
    for (const PlayerOption& each : player_options)
        list += fmt::format("  {:21}{}\n", fmt::format("--{} {}", each.name, each.value), each.about);
    return list;
}

}  // namespace mote
