#include "runtime/session/run/pico8_output.hpp"

#include <fmt/format.h>

#include "runtime/base/text.hpp"
#include "runtime/cart/source_lines.hpp"
#include "runtime/console/program.hpp"
#include "runtime/session/run/print_effects.hpp"

namespace mote {
namespace {

// PICO-8 counts tabs from 0, and the lines of each tab from 1.
struct TabLine {
    int line = 0;
    int tab = 0;
};

TabLine tab_line_of(const Place& place, const SourceLines& source) {
    TabLine position;
    for (int number = 1; number <= source.count(); ++number) {
        ++position.line;
        if (source.place_of(number) == place) return position;
        if (source.text_of(number) == "-->8") position = {.tab = position.tab + 1};
    }
    return {};
}

bool compiles(const Cart& cart) {
    Script script({}, lua_bytes);
    script.open({});
    return !start_program(script, cart);
}

std::string pico8_report(const Failure& failure, const ConsoleState& state) {
    const SourceLines source(state.whole_source());
    std::string text = compiles(*state.running.cart) ? "runtime error" : "syntax error";
    if (const auto [line, tab] = tab_line_of(failure.place, source); line > 0) {
        text += text.starts_with("syntax") ? fmt::format(" line {} (tab {})", line, tab)
                                           : fmt::format(" line {} tab {}", line, tab);
        text += "\n" + failure.source_line;
    }
    text += "\n" + failure.message + "\n";
    for (const auto& [place, function, locals] : failure.traceback) {
        const auto [line, tab] = tab_line_of(place, source);
        const auto quoted = split_at(function, '\'');  // As in "function 'move'".
        const std::string start = quoted.size() > 1 ? fmt::format("in {}", quoted[1]) : "at";
        text += fmt::format("{} line {} (tab {})\n", start, line, tab);
    }
    return text;
}

}  // namespace

void print_as_pico8(const std::vector<Event>& effects, const Console& console) {
    for (Event event : effects) {
        if (event.kind == Event::Kind::output && !event.is_raw) {
            event.data.pop_back();
            event.data = fmt::format("INFO: {}\n", replace_all(event.data, "\n", "\nINFO: "));
        }
        if (const auto& failure = console.failure(); event.kind == Event::Kind::failure && failure)
            write_message(pico8_report(*failure, console.state()));
        print_effects({event});
    }
}

}  // namespace mote
