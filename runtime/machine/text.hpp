// What `print` does: it lays text out in lines, moves the cursor, and obeys the control codes of P8SCII, the
// console's character set. glyph.hpp draws each character.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/machine/glyph.hpp"

namespace mote {

// Which letters the built-in font draws tall. The others get its small capitals.
enum class TallLetters : uint8_t { lower_case, upper_case };

// The sizes of the built-in font, which the registers at at::print_sizes can change for a print.
struct BuiltInSizes {
    int width = glyph_width;
    int wide_width = 2 * glyph_width;
    int height = glyph_height;
    int tab_width = 4 * glyph_width;
    Point offset;  // Moves the ink, and not the position.
};

// A print in progress. Text can ask for a wait, so this is plain data that can be kept while frames pass.
struct PrintJob {
    bool done = false;
    bool has_waited = false;
    Point extent;           // The greatest x and y that the position has reached, before the camera.
    int lowest_bottom = 0;  // The bottom edge of the lowest glyph, even on a line that no newline ends.

    size_t read = 0;         // How many bytes of the text have been read.
    int repeats = 0;         // How many more times the code at `repeat_from` is to be obeyed.
    size_t repeat_from = 0;  // A place in the text.

    Point position;
    Point home;
    int margin = 0;
    int wrap_edge = screen_side;
    int line_height = 0;  // The height of the tallest glyph on this line so far.
    Point last_corner;    // Where the last glyph was drawn.
    int last_advance = 0;
    // Set if the next glyph is a decoration, such as an accent, to its offset from the last glyph.
    std::optional<Point> decoration;

    TextStyle style;
    BuiltInSizes built_in;
    bool font_from_register = false;  // at::print_modes chose the custom font, and no code has chosen since.
    std::optional<int> width, height, tab_width;  // Set by \^x, \^y and \^s, for either font.
    int delay = 0;                                // Frames to wait after each glyph.
    bool scrolls = false;
    TallLetters tall_letters = TallLetters::lower_case;
};

// What one call of continue_print did, so that the cart can be charged for it.
struct PrintProgress {
    int frames_to_wait = 0;
    int characters = 0;  // An outlined character counts twice.
    int pixels = 0;      // Those that were cleared, scrolled or covered by backgrounds.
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
