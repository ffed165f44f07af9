#include <fmt/format.h>

#include "runtime/base/text.hpp"
#include "tools/cli/manual/manual.hpp"

namespace mote {
namespace {

constexpr const char* page = R"(.TH MOTE 1 "" "Mote {version}" "User Commands"
.nh
.ad l
.SH NAME
mote \- a fantasy console that plays its own carts and PICO-8's
.SH SYNOPSIS
.nf
{synopsis}.fi
.SH DESCRIPTION
Mote has 128\(mu128 pixels, 16 colours and four channels of sound.
It plays carts, which are games written in Lua, and has the tools to make and test them.
Play with the arrows, Z and X; Enter opens the pause menu.
.SH OPTIONS
{options}.SH COMMANDS
{commands}.SH PICO-8'S SWITCHES
With no command named, Mote takes these as well as the options of
.BR run ,
so a link named
.B pico8
can stand in for PICO-8.
{switches}.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
The cart failed, or a test, a check or the monkey found a fault in it.
.TP
.B 2
Wrong usage, or a file that cannot be read or written.
.TP
.B 3
A headless run was stuck.
.SH FILES
.TP
.I $XDG_DATA_HOME/mote
Saves, states and captures; by default, in
.IR \(ti/.local/share/mote .
.TP
.I share/mote/carts
The bundled carts, under the prefix where Mote is installed.
.TP
.I share/doc/mote
The tutorial and the full manual, under the same prefix.
.SH EXAMPLES
.TP
.B mote new orchard
Start a game.
.TP
.B mote orchard/orchard.cart \-\-watch
Play it, and reload it on every save.
.TP
.B mote game.p8 \-\-resume
Go on from where the game was last closed.
.TP
.B mote game.p8 \-\-headless \-\-frames 600 \-\-screenshot last.png
Run a cart for ten seconds of its time, with no window.
)";

// A zero-width character goes first, since a line that starts with a full stop is a request.
std::string roff(const std::string& text) {
    return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string bold(const std::string& text) {
    return "\\fB" + roff(text) + "\\fR";
}

std::string italic(const std::string& text) {
    return "\\fI" + roff(text) + "\\fR";
}

std::string entry(const Synopsis::Argument& argument) {
    std::string tag;
    for (const std::string& flag : argument.flags) tag += (tag.empty() ? "" : ", ") + bold(flag);
    if (!argument.value.empty()) tag += (tag.empty() ? "" : " ") + italic(argument.value);
    return fmt::format(".TP\n{}\n{}.\n", tag, roff(argument.about));
}

// Every command has --help, which the page gives once.
std::string own_options(const Synopsis& command) {
    std::string text;
    for (const Synopsis::Argument& option : command.options) {
        if (option.flags.back() != "--help") text += entry(option);
    }
    return text;
}

std::string synopsis_line(const Synopsis& command) {
    std::string line = bold("mote " + command.name);
    if (!own_options(command).empty()) line += " [" + italic("OPTION") + "]...";
    for (const Synopsis::Argument& operand : command.operands) {
        line += operand.is_optional ? " [" + italic(operand.value) + "]" : " " + italic(operand.value);
        if (operand.repeats) line += "...";
    }
    return line + "\n";
}

}  // namespace

std::string man_page(const Synopsis& program, const std::string& version) {
    std::string synopsis, options, commands, switches;
    for (const Synopsis::Argument& option : program.pico8_switches) switches += entry(option);
    for (const Synopsis::Argument& option : program.options) options += entry(option);
    for (const Synopsis& command : program.commands) {
        synopsis += synopsis_line(command);
        commands += fmt::format(".SS mote {}\n{}.\n", command.name, roff(command.about));
        for (const Synopsis::Argument& operand : command.operands) commands += entry(operand);
        commands += own_options(command);
    }
    return fmt::format(fmt::runtime(page), fmt::arg("version", version), fmt::arg("synopsis", synopsis),
                       fmt::arg("options", options), fmt::arg("commands", commands),
                       fmt::arg("switches", switches));
}

}  // namespace mote
