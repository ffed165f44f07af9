// The man page and the shells' completions, written from a description of the command line.
#pragma once

#include <string>
#include <vector>

namespace mote {

// The program, or one of its commands.
struct Synopsis {
    struct Argument {
        std::vector<std::string> flags;  // With their dashes. An operand has none.
        std::string value;               // Such as DIR, F.png or "bash|zsh"; empty if it takes none.
        std::string about;
        bool is_optional = false;  // Whether the value may be left out.
        bool repeats = false;
    };

    std::string name;
    std::string about;
    std::vector<Argument> options;
    std::vector<Argument> operands;
    std::vector<Synopsis> commands;        // The first is meant when none is named.
    std::vector<Argument> pico8_switches;  // These are options of the program when no command is named.
};

std::string man_page(const Synopsis& program, const std::string& version);

std::string bash_completions(const Synopsis& program);
std::string zsh_completions(const Synopsis& program);
std::string fish_completions(const Synopsis& program);

}  // namespace mote
