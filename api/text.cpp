// Text on the screen.
#include <algorithm>
#include <memory>

#include "api/drawing.hpp"

namespace mote {
namespace {

constexpr int cycles_per_print = 76;
constexpr int cycles_per_character = 25;

void charge(const Call& call, const PrintProgress& progress) {
    call.charge(cycles_per_character * progress.characters +
                progress.pixels / cycles::pixels_filled_per_cycle);
}

PrintJob begin(Call& call, ConsoleState& state) {
    // The colour follows the text, or the position if there is one.
    const bool is_placed = call.count() >= 3;
    use_colour(state.machine, Parameter<Colour>::read(call, is_placed ? 3 : 1));
    call.charge(cycles_per_print);
    return begin_print(state.machine,
                       is_placed ? std::optional(Parameter<Point>::read(call, 1)) : std::nullopt,
                       state.is_mote_cart() ? TallLetters::upper_case : TallLetters::lower_case);
}

// A text that waits, or outlasts the budget, is put aside, and the call is made again to go on with it.
Results print_value(Call& call, ConsoleState& state, Given<Value> value) {
    if (!value) return call.results();
    if (has_tostring(call)) return call.defer();
    const std::string spare = value->is_string() ? std::string() : text_of(*value);
    const std::string_view text = value->is_string() ? value->string() : spare;

    std::optional<WaitingPrint>& waiting = state.running.waiting_prints[state.menu.calling_slot != 0 ? 1 : 0];
    if (!waiting) waiting = WaitingPrint{begin(call, state)};
    auto& [job, frames] = *waiting;
    if (frames == 0 && !job.done) {
        const PrintProgress progress = continue_print(state.machine, job, text);
        charge(call, progress);
        frames = progress.frames_to_wait;
    }
    if (frames > 0) {
        --frames;
        state.running.request = CartState::Request::flip;
        return call.again();
    }
    if (!job.done) return call.again();

    const Point extent = job.extent;
    const bool has_waited = job.has_waited;
    waiting.reset();
    return has_waited ? call.results() : call.results(extent.x, extent.y);
}

// Control codes can poke and play sounds, so the text is printed on a copy of the machine.
Results textsize(Call& call, Machine& m, Value value) {
    constexpr size_t longest = 4096;
    if (has_tostring(call)) return call.defer();
    const std::string text = text_of(value);
    if (text.size() > longest) call.refuse(0, "text is longer than 4096 characters");

    const auto scratch = std::make_unique<Machine>(m);
    PrintJob job = begin_print(*scratch, Point{}, TallLetters::upper_case);
    call.charge(cycles_per_print);
    while (!job.done) charge(call, continue_print(*scratch, job, text));
    return call.results(job.extent.x, std::max(job.extent.y, job.lowest_bottom));
}

std::tuple<int, int, int> cursor(Machine& m, Point position, Colour colour) {
    const Point old = cursor_position(m);
    const int old_pen = m.memory[at::pen];
    set_cursor(m, position);
    use_colour(m, colour);
    return {old.x, old.y, old_pen};
}

Results stop(Call& call, ConsoleState& state, Value message) {
    if (!message.is_nil()) return call.defer();
    state.running.request = CartState::Request::stop;
    call.suspend();
    return call.results();
}

constexpr Builtin text_calls[] = {
    {.name = "print",
     .signature = "text, [x, y], [col]",
     .doc = "Draw text at x, y or at the cursor. Returns its right and bottom edges. ? is short for it.",
     .call = from_lua<print_value>,
     .lua = after_tostring},
    {.name = "cursor",
     .signature = "[x, y], [col]",
     .doc = "Choose where print goes on, and its left margin. Returns the old x, y and pen.",
     .call = from_lua<cursor>},
    {.name = "stop",
     .signature = "[message], [x, y], [col]",
     .doc = "End the cart, printing a message if there is one.",
     .call = from_lua<stop>,
     .lua = "local native, print = ..., print "
            "return function(...) print(...) native() end"},
};

constexpr std::string_view text_notes = R"(
A character is 4 pixels wide and a line is 6 high; glyphs such as ♥ and ❎ are 8 wide. Upper-case letters are
tall and lower-case ones small, except in a PICO-8 cart, where it is the other way round. `textsize` measures
text; a PICO-8 cart prints it off the screen instead: `width = print(text, 0, -10)`.

Codes in a string change how the rest of it prints. P and Q are one character each, 0 to 9 and then a to z.

| Code | Effect |
|---|---|
| `\fP`, `\#P` | The colour of the text, and of its background |
| `\^w`, `\^t`, `\^i`, `\^u` | Wide, tall, inverted, underlined. `\^-w` turns wide off, and so on |
| `\^oPff` | An outline in colour P. The two hex digits choose among the eight neighbours |
| `\n`, `\t`, `\b`, `\r` | New line, tab, back a character, back to the margin |
| `\-P`, `\\|P`, `\+PQ` | Move right, down or both, by P - 16 and Q - 16 pixels |
| `\^jPQ` | Go to 4P, 4Q |
| `\^rP` | Wrap at x = 4P |
| `\^xP`, `\^yP` | The width and height of a character |
| `\*P` | The next character, P times |
| `\014`, `\015` | The custom font at 0x5600, and the usual one |
| `\0` | The end, with no new line |
)";

constexpr Builtin mote_text_calls[] = {
    {.name = "textsize",
     .signature = "text",
     .doc = "The width and height that print would give a text, with the gap after its last letter and line.",
     .call = from_lua<textsize>,
     .lua = after_tostring},
};

}  // namespace

Family text_family() {
    return {.title = "Text", .builtins = text_calls, .notes = text_notes};
}

Family mote_text_family() {
    return {.title = "Text", .builtins = mote_text_calls, .dialect = Dialect::mote};
}

}  // namespace mote
