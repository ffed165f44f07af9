#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "runtime/base/text.hpp"
#include "tools/cli/manual/manual.hpp"

namespace mote {
namespace {

using Argument = Synopsis::Argument;

constexpr const char* cart_endings = "cart|p8|p8.png|p8.rom|lua|zip";

// How one shell offers each kind of value. In `carts` and `words`, {} stands for a list.
struct Offers {
    const char* carts;
    const char* files;
    const char* folders;
    const char* words;
    const char* nothing;
};

// The name that the help gives to a value tells its kind.
std::string offer(const Argument& argument, const Offers& offers) {
    const std::string& value = argument.value;
    if (value == "CART" && argument.about.find(".state") != std::string::npos)
        return replace_all(offers.carts, "{}", std::string(cart_endings) + "|state");
    if (value == "CART" || value == "IN") return replace_all(offers.carts, "{}", cart_endings);
    if (value == "DIR") return offers.folders;
    if (value == "FILE" || value == "[FILE]" || value == "OUT" || value == "PATH" || value.starts_with("F."))
        return offers.files;
    if (!value.empty() && std::islower(static_cast<unsigned char>(value[0])) != 0)
        return replace_all(offers.words, "{}", replace_all(value, "|", " "));
    return offers.nothing;
}

// All three shells read this alike, given no backslash before a quote or another backslash.
std::string in_quotes(const std::string& text) {
    return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string command_names(const Synopsis& program) {
    std::vector<std::string> names;
    names.reserve(program.commands.size());
    for (const Synopsis& command : program.commands) names.push_back(command.name);
    return fmt::to_string(fmt::join(names, " "));
}

// The default command, with the program's own options too.
Synopsis with_no_command_named(const Synopsis& program) {
    Synopsis synopsis = program.commands.front();
    std::erase_if(synopsis.options, [](const Argument& option) { return option.flags.back() == "--help"; });
    synopsis.options.insert(synopsis.options.end(), program.options.begin(), program.options.end());
    synopsis.options.insert(synopsis.options.end(), program.pico8_switches.begin(),
                            program.pico8_switches.end());
    return synopsis;
}

constexpr const char* bash_script = R"sh(# bash completion for mote

# Sets flags, the offer for the value of each flag that takes one, and the offers for the operands.
_mote_describe() {{
    case $1 in
{cases}    esac
}}

_mote() {{
    local cur prev words cword split flags operands rest offer count=0 i=1
    local -A values=()
    _init_completion -s || return
    if ((cword > 1)) && [[ " {names} " == *" ${{words[1]}} "* ]]; then
        i=2
        _mote_describe "${{words[1]}}"
    else
        _mote_describe ''
    fi
    for (( ; i < cword; i++)); do
        [[ ${{words[i]}} == -* || ${{values[${{words[i - 1]}}]-}} ]] || ((++count))
    done

    if [[ $cur == -* ]]; then
        offer="words $flags"
    else
        offer=${{values[$prev]-${{operands[count]-$rest}}}}
    fi
    case $offer in
    words*) mapfile -t COMPREPLY < <(compgen -W "${{offer#words }}" -- "$cur") ;;
    carts*) _filedir "@(${{offer#carts }})" ;;
    files) _filedir ;;
    folders) _filedir -d ;;
    esac
    if ((cword == 1)) && [[ $split == false ]]; then
        mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -W '{names}' -- "$cur")
    fi
}}

complete -F _mote mote
)sh";

std::string bash_case(const std::string& pattern, const Synopsis& command) {
    constexpr Offers offers{"carts {}", "files", "folders", "words {}", "nothing"};
    std::vector<std::string> flags, values, operands;
    std::string rest = offers.nothing;
    for (const Argument& option : command.options) {
        for (const std::string& flag : option.flags) {
            flags.push_back(flag);
            if (!option.value.empty()) values.push_back("[" + flag + "]=" + in_quotes(offer(option, offers)));
        }
    }
    for (const Argument& operand : command.operands) {
        operands.push_back(in_quotes(offer(operand, offers)));
        if (operand.repeats) rest = operands.back();
    }
    return fmt::format(
        "    {})\n        flags='{}'\n        values=({})\n        operands=({}) rest={}\n        ;;\n",
        pattern, fmt::join(flags, " "), fmt::join(values, " "), fmt::join(operands, " "), rest);
}

constexpr const char* zsh_script = R"sh(#compdef mote

local ret=1 command=$words[2]
local -a commands=(
{commands})

if ((CURRENT == 2)); then
    command=
    _describe -t commands command commands && ret=0
elif [[ " {names} " == *" $command "* ]]; then
    shift words
    ((CURRENT--))
fi

case $command in
{cases}esac
return ret
)sh";

std::string zsh_case(const std::string& pattern, const Synopsis& command) {
    constexpr Offers offers{"_files -g \"*.({})(-.)\"", "_files", "_files -/", "({})", " "};
    const auto value = [&](const Argument& argument) {
        return (argument.is_optional ? "::" : ":") + argument.value + ":" + offer(argument, offers);
    };
    std::vector<std::string> specs;
    for (const Argument& option : command.options) {
        const std::string about = "[" + replace_all(option.about, "]", "\\]") + "]";
        for (const std::string& flag : option.flags) {
            const std::string joint = flag.starts_with("--") ? "=" : flag.size() == 2 ? "+" : "";
            specs.push_back(
                in_quotes(option.value.empty() ? flag + about : flag + joint + about + value(option)));
        }
    }
    for (Argument operand : command.operands) {
        operand.is_optional = false;  // After a star, two colons would mean something else.
        specs.push_back(in_quotes((operand.repeats ? "*" : "") + value(operand)));
    }
    return fmt::format("{})\n    _arguments \\\n        {} && ret=0\n    ;;\n", pattern,
                       fmt::join(specs, " \\\n        "));
}

constexpr const char* fish_script = R"sh(# fish completion for mote

# Whether the line is for this command. An empty name stands for none.
function __mote_is
    set -l named (string match -r -- '^(?:{alternatives})$' (commandline -opc)[2] '')
    test "$named" = "$argv"
end

function __mote_carts
    __fish_complete_path (commandline -ct) | string match -rie -- '(/|\.(?:'$argv'))(\t.*)?$'
end

complete -c mote -f
)sh";

std::string fish_lines(const std::string& name, const Synopsis& command) {
    constexpr Offers offers{" -f -a '(__mote_carts \"{}\")'", " -F", " -f -a '(__fish_complete_directories)'",
                            " -f -a '{}'", " -f"};
    const std::string start = fmt::format("complete -c mote -n '__mote_is {}'", name);
    std::string lines = "\n";
    for (const Argument& option : command.options) {
        lines += start;
        for (const std::string& flag : option.flags)
            lines += flag.starts_with("--") ? " -l " + flag.substr(2)
                                            : (flag.size() == 2 ? " -s " : " -o ") + flag.substr(1);
        if (!option.value.empty()) lines += " -r" + offer(option, offers);
        lines += " -d " + in_quotes(option.about) + "\n";
    }
    for (const Argument& operand : command.operands) lines += start + offer(operand, offers) + "\n";
    return lines;
}

}  // namespace

std::string bash_completions(const Synopsis& program) {
    std::string cases;
    for (const Synopsis& command : program.commands) cases += bash_case(command.name, command);
    cases += bash_case("*", with_no_command_named(program));
    return fmt::format(fmt::runtime(bash_script), fmt::arg("cases", cases),
                       fmt::arg("names", command_names(program)));
}

std::string zsh_completions(const Synopsis& program) {
    std::string commands, cases;
    for (const Synopsis& command : program.commands) {
        commands += "    " + in_quotes(command.name + ":" + command.about) + "\n";
        cases += zsh_case(command.name, command);
    }
    cases += zsh_case("*", with_no_command_named(program));
    return fmt::format(fmt::runtime(zsh_script), fmt::arg("commands", commands), fmt::arg("cases", cases),
                       fmt::arg("names", command_names(program)));
}

std::string fish_completions(const Synopsis& program) {
    std::string script = fmt::format(fmt::runtime(fish_script),
                                     fmt::arg("alternatives", replace_all(command_names(program), " ", "|")));
    for (const Synopsis& command : program.commands) {
        script += fmt::format("complete -c mote -n 'test (count (commandline -opc)) = 1' -a {} -d {}\n",
                              command.name, in_quotes(command.about));
    }
    for (const Synopsis& command : program.commands) script += fish_lines(command.name, command);
    return script + fish_lines("", with_no_command_named(program));
}

}  // namespace mote
