// print: the cursor, lines, and the control codes of P8SCII.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/machine/glyph.hpp"

namespace mote {

// Which letters the built-in font draws tall. The others get its small capitals.
enum class TallLetters : uint8_t { lower_case, upper_case };

// A print in progress. It is plain data, so it can be put aside while frames pass.
struct PrintJob {
    bool done = false;
    Point extent;  // The greatest x and y reached, before the camera: what print returns.

    size_t read = 0;  // How far into the text.
    int repeats = 0;  // How many more times `repeated` comes before the rest of the text.
    uint8_t repeated = 0;

    Point position;
    Point home;
    int margin = 0;
    int wrap_edge = screen_side;
    int line_height = 0;  // Of the tallest glyph on this line so far.
    Point last_corner;    // Of the last glyph, for decorations.
    int last_advance = 0;
    std::optional<Point> decoration;  // Set if the next glyph is one, to its offset.

    TextStyle style;
    // Sizes that take the place of the font's own.
    std::optional<int> width, wide_width, height, tab_width;
    Point offset;
    int delay = 0;  // Frames to wait after each glyph.
    bool scrolls = false;
    TallLetters tall_letters = TallLetters::lower_case;
};

// What one stretch of printing did.
struct PrintProgress {
    int frames_to_wait = 0;
    int characters = 0;  // An outlined one counts twice.
    int pixels = 0;      // Cleared, scrolled or covered by backgrounds.
};

// With no position, the text starts at the cursor and may scroll the screen.
PrintJob begin_print(Machine& m, std::optional<Point> position, TallLetters tall_letters);

// Prints until the job is done, the text asks for a wait, or a few screenfuls of work have been done.
// Every call for a job must be given the same text.
PrintProgress continue_print(Machine& m, PrintJob& job, std::string_view text);

// Prints all of a text at once, ignoring its waits. Returns its extent.
Point print(Machine& m, std::string_view text, std::optional<Point> position = {},
            TallLetters tall_letters = TallLetters::lower_case);

inline Point cursor_position(const Machine& m) {
    return {m.memory[at::cursor], m.memory[at::cursor + 1]};
}
// Also makes its x the margin that a newline returns to.
void set_cursor(Machine& m, Point position);

}  // namespace mote
