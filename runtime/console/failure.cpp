#include "runtime/console/failure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/inspect/value_text.hpp"
#include "runtime/inspect/variables.hpp"
#include "runtime/machine/shapes.hpp"
#include "runtime/machine/text.hpp"

namespace mote {
namespace {

constexpr size_t longest_message = 4000;
constexpr size_t longest_source_line = 160;
constexpr size_t longest_report = 24;  // Lines of traceback.

std::string shortened(std::string_view p8scii, size_t limit) {
    return readable(p8scii.substr(0, limit)) + (p8scii.size() > limit ? "..." : "");
}

std::string to_string(const Place& place) {
    return place.line > 0 ? fmt::format("{}:{}", place.file, place.line) : place.file;
}

// Lua's messages count lines in the whole program, with its includes pasted in. This replaces each `marker`
// and the line number after it with what `rewrite` returns for that number.
template <class Rewrite>
void renumber(std::string& text, std::string_view marker, Rewrite rewrite) {
    for (size_t start = text.find(marker); start != std::string::npos; start = text.find(marker, start)) {
        int line = 0;
        const auto [end, error] = std::from_chars(&text[start + marker.size()], &text[text.size()], line);
        const bool starts_word =
            start == 0 || marker.starts_with(' ') || static_cast<uint8_t>(text[start - 1]) <= ' ';
        if (!starts_word) {
            start += marker.size();
            continue;
        }
        const std::string place = error == std::errc() ? rewrite(line) : std::string(marker);
        text.replace(start, end - &text[start], place);
        start += place.size();
    }
}

// Writes lines down the screen, breaking them between words where it can.
class Page {
public:
    explicit Page(Machine& machine) : machine_(machine) {}

    void write(std::string_view utf8, int colour, int most_lines) {
        machine_.memory[at::pen] = colour;
        std::string text = lower_case(to_p8scii(utf8));
        std::ranges::replace_if(text, [](uint8_t c) { return c < 16; }, ' ');
        for (std::string_view rest = text; !rest.empty() && most_lines-- > 0; y_ += 7) {
            const size_t length = line_length(rest);
            print(machine_, rest.substr(0, length), Point{2, y_});
            rest.remove_prefix(std::min(rest.find_first_not_of(' ', length), rest.size()));
        }
    }
    void skip() { y_ += 4; }

private:
    static size_t line_length(std::string_view text) {
        size_t fits = 0;
        for (int width = 0; fits < text.size(); ++fits) {
            width += static_cast<uint8_t>(text[fits]) < 128 ? 4 : 8;
            if (width > screen_side - 4) break;
        }
        const size_t space = text.rfind(' ', fits);
        return fits == text.size() || space == std::string_view::npos || space == 0 ? fits : space;
    }

    Machine& machine_;
    int y_ = 3;
};

}  // namespace

std::string describe_function(const StackFrame& frame, const Source& source) {
    if (frame.defined == 0) return "top-level code";
    if (!frame.name.empty()) return "function '" + to_utf8(frame.name) + "'";
    return fmt::format("the function at line {}", source.place_of(frame.defined).line);
}

Failure explain(const Fault& fault, const Cart& cart) {
    const Source& source = cart.source;
    Failure failure{.place = {cart.path, 0}, .message = shortened(fault.message, longest_message)};
    renumber(failure.message, std::string(cart_chunk) + ":",
             [&](int line) { return to_string(source.place_of(line)); });
    if (fault.line > 0) {
        failure.place = source.place_of(fault.line);
        std::string line = source.line_text(fault.line);
        line.erase(0, line.find_first_not_of(" \t"));
        failure.source_line = shortened(line, longest_source_line);
    }
    if (fault.is_syntax_error || fault.message.find(" near ") != std::string::npos) {
        renumber(failure.message, " line ", [&](int line) {
            const Place place = source.place_of(line);
            return fmt::format(" line {}{}", place.line,
                               place.file == failure.place.file ? "" : " of " + place.file);
        });
    }
    for (const StackFrame& frame : fault.stack) {
        failure.traceback.push_back({source.place_of(frame.line), describe_function(frame, source)});
    }
    return failure;
}

void add_locals(Failure& failure, const std::vector<LiveCall>& calls) {
    constexpr size_t most_calls = 3, most_locals = 8, longest_value = 60;
    for (size_t i = 0; i < std::min({most_calls, calls.size(), failure.traceback.size()}); ++i) {
        std::vector<Variable> locals = locals_of(calls[i]);
        // Of too many, those that the line names stay, and then the latest.
        for (auto local = locals.begin(); local != locals.end() && locals.size() > most_locals;) {
            const bool is_named =
                i == 0 && failure.source_line.find(to_utf8(local->name)) != std::string::npos;
            local = is_named ? local + 1 : locals.erase(local);
        }
        locals.resize(std::min(locals.size(), most_locals));
        for (const Variable& local : locals)
            failure.traceback[i].locals.push_back(
                {to_utf8(local.name), brief_text(*local.slot, longest_value)});
    }
}

std::string report(const Failure& failure) {
    std::string text = fmt::format("{}: {}\n", to_string(failure.place), failure.message);
    if (!failure.source_line.empty()) text += fmt::format("    {}\n", failure.source_line);

    const auto& calls = failure.traceback;
    size_t lines = 0;
    for (size_t i = 0, repeats = 1; i < calls.size(); i += repeats) {
        if (++lines > longest_report) return text + "  ...\n";
        for (repeats = 1; i + repeats < calls.size() && calls[i + repeats].place == calls[i].place &&
                          calls[i + repeats].function == calls[i].function;) {
            ++repeats;
        }
        text += fmt::format("  {}: in {}", to_string(calls[i].place), calls[i].function);
        const bool is_cut = i + repeats == longest_traceback;
        text += repeats > 1 ? fmt::format(" ({} times{})\n", repeats, is_cut ? " or more" : "") : "\n";
        for (const auto& [name, value] : calls[i].locals) text += fmt::format("      {} = {}\n", name, value);
    }
    return text;
}

Screen failure_screen(const Failure& failure) {
    Machine machine;
    clear_screen(machine, 1);
    Page page(machine);
    page.write("error in " + to_string({without_folder(failure.place.file), failure.place.line}), 14, 2);
    page.skip();
    page.write(failure.message, 7, 6);
    page.skip();
    page.write(failure.source_line, 10, 3);
    page.skip();
    for (const auto& call : failure.traceback) {
        page.write(fmt::format("{}: {}", call.place.line, call.function), 13, 1);
    }
    return capture_screen(machine.memory);
}

}  // namespace mote
