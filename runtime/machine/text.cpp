// Printer reads a text byte by byte. Codes below 16 are commands, some of them with parameters, and the rest
// are glyphs. All that must outlast a wait is in the PrintJob, so a Printer lives for one stretch of the
// text.
#include "runtime/machine/text.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "runtime/machine/text_sound.hpp"

namespace mote {
namespace {

// The addresses of a custom font's header.
namespace font_at {
constexpr int width = at::font;
constexpr int wide_width = at::font + 1;
constexpr int height = at::font + 2;
constexpr int offset = at::font + 3;
constexpr int flags = at::font + 5;
constexpr int tab_width = at::font + 6;
}  // namespace font_at
constexpr int adjusts_each_glyph = 0x1;
constexpr int tabs_from_home = 0x2;

// A stretch of printing ends after this much, so that no text can hold up the host.
constexpr int most_characters = 1024;
constexpr size_t letters_of_sound_per_character = 32;
constexpr int most_pixels = 2 * whole_screen.area();
// A stretch moves less than this far, so positions that start within it cannot overflow.
constexpr int farthest = 1 << 24;

// A parameter is one character: a digit, or a letter that counts on from 10.
int parameter_value(uint8_t c) {
    if (c >= 'a') return c - 'a' + 10;
    if (c >= 'A') return c - 'A' + 10;
    return std::max(c - '0', 0);
}

int hex_value(std::string_view digits) {
    int value = 0;
    for (const char c : digits) value = value * 16 + std::max(hex_digit(c), 0);
    return value;
}

int with_other_case(int code) {
    const int lower = code | 0x20;
    return lower >= 'a' && lower <= 'z' ? code ^ 0x20 : code;
}

// The modes that a letter after \^ turns on, or after \^- turns off.
int modes_of(int letter) {
    using namespace text_mode;
    switch (letter) {
        case 'w': return wide;
        case 't': return tall;
        case '=': return stripes;
        case 'p': return pinball;
        case 'i': return invert;
        case 'b': return padding;
        case '#': return background;
        case 'u': return underline;
        case '$': return wrap;
        default: return 0;
    }
}

// Copies the pixels from `left` up to `right` of one row into another.
void copy_columns(uint8_t* to, const uint8_t* from, int left, int right) {
    const auto copy_nibble = [&](int byte, int mask) { to[byte] ^= (to[byte] ^ from[byte]) & mask; };
    if (left % 2 != 0) copy_nibble(left++ / 2, 0xf0);
    if (right % 2 != 0) copy_nibble(right / 2, 0x0f);
    std::memcpy(to + left / 2, from + left / 2, right / 2 - left / 2);
}

// Moves what is inside the clip rectangle up, and fills the freed rows. No palette or bitplane mask applies.
void shift_up(const Canvas& canvas, int rows, int colour) {
    const Rect area = canvas.clip;
    if (area.empty()) return;
    std::array<uint8_t, row_bytes> blank;
    blank.fill((colour & 0x0f) * 0x11);
    for (int y = area.top; y < area.bottom; ++y) {
        const uint8_t* from = y + rows < area.bottom ? canvas.pixels + (y + rows) * row_bytes : blank.data();
        copy_columns(canvas.pixels + y * row_bytes, from, area.left, area.right);
    }
}

class Printer {
public:
    Printer(Machine& m, PrintJob& job, std::string_view text) : m_(m), job_(job), text_(text), canvas_(m) {}

    PrintProgress run() {
        for (int* place : {&job_.position.x, &job_.position.y, &job_.home.x, &job_.home.y, &job_.margin,
                           &job_.last_corner.x, &job_.last_corner.y})
            *place = std::clamp(*place, -farthest, farthest);
        while (!job_.done && progress_.frames_to_wait == 0 && progress_.characters < most_characters &&
               progress_.pixels < most_pixels) {
            if (job_.repeats > 0) {
                --job_.repeats;
                job_.read = job_.repeat_from;
            }
            if (job_.read < text_.size()) {
                obey(text_[job_.read++]);
            } else {
                if (!job_.decoration && !m_.memory.has(Feature::no_final_newline)) new_line();
                job_.done = true;
            }
        }
        if (progress_.frames_to_wait > 0) job_.has_waited = true;
        m_.memory[at::cursor] = static_cast<uint8_t>(job_.position.x);
        m_.memory[at::cursor + 1] = static_cast<uint8_t>(job_.position.y);
        return progress_;
    }

private:
    // Parameters.

    // The next bytes of the text. If it ends before them, so does the print, with no final newline.
    std::string_view take(size_t count) {
        const std::string_view bytes = text_.substr(job_.read, count);
        job_.read += bytes.size();
        if (bytes.size() < count) job_.done = true;
        return bytes;
    }

    // A byte that the end of the text cuts off reads as 0.
    uint8_t take_byte() {
        const std::string_view byte = take(1);
        return byte.empty() ? 0 : byte[0];
    }
    int take_parameter() { return parameter_value(take_byte()); }
    Point take_point() { return {take_parameter(), take_parameter()}; }

    // Gives nothing if too few digits are left, and those then print as text.
    std::string_view take_hex(size_t count) {
        return text_.size() - job_.read >= count ? take(count) : std::string_view();
    }

    // Control codes.

    void obey(uint8_t code) {
        ++progress_.characters;
        if (code < first_glyph) return control(code);
        put(uses_custom_font() ? custom_glyph(code) : built_in_glyph(code));
    }

    void control(uint8_t code) {
        switch (code) {
            case 0: job_.done = true; break;
            case 1: repeat(take_parameter()); break;  // \*
            case 2:                                   // \#
                job_.style.modes |= text_mode::background;
                job_.style.background = take_parameter();
                break;
            case 3: move_by({take_parameter() - 16, 0}); break;    // \-
            case 4: move_by({0, take_parameter() - 16}); break;    // \|
            case 5: move_by(take_point() - Point{16, 16}); break;  // \+
            case 6: command(take_byte()); break;                   // \^
            case '\a': play_sound(); break;
            case '\b': move_by({-backspace_width(), 0}); break;
            case '\t': tab(); break;
            case '\n': new_line(); break;
            case '\v': {
                const int place = take_parameter();
                job_.decoration = Point{place % 4 - 2, place / 4 - 8};
                break;
            }
            case '\f': m_.memory[at::pen] = take_parameter(); break;
            case '\r': move_to({job_.margin, job_.position.y}); break;
            default: choose_font(code == 14); break;
        }
    }

    // What the letter after \^ does.
    void command(uint8_t letter) {
        if (letter >= '1' && letter <= '9') progress_.frames_to_wait = 1 << (letter - '1');
        job_.style.modes |= modes_of(letter);
        switch (letter) {
            case '-': job_.style.modes &= ~modes_of(take_byte()); break;
            case 'c': clear(take_parameter()); break;
            case 'd': job_.delay = take_parameter(); break;
            case 'g': move_to(job_.home); break;
            case 'h':
                job_.home = job_.position;
                job_.margin = job_.position.x;
                break;
            case 'j': {
                const Point to = take_point();
                move_to({4 * to.x, 4 * to.y});
                break;
            }
            case 'o': set_outline(); break;
            case 'r':
                job_.wrap_edge = 4 * take_parameter();
                job_.style.modes |= text_mode::wrap;
                break;
            case 's': {
                const int columns = take_parameter();
                job_.tab_width = columns != 0 ? 4 * columns : BuiltInSizes().tab_width;
                break;
            }
            case 'x': job_.width = take_parameter(); break;
            case 'y': job_.height = take_parameter(); break;
            case '.':
            case ',': put_one_off_from_bytes(letter == ','); break;
            case ':':
            case ';': put_one_off_from_hex(letter == ';'); break;
            case '@':
                if (const auto head = take_hex(8); !head.empty())
                    write_memory(hex_value(head.substr(0, 4)), take(hex_value(head.substr(4))));
                break;
            case '!':
                if (const auto head = take_hex(4); !head.empty()) {
                    write_memory(hex_value(head), take(text_.size() - job_.read));
                    job_.done = true;
                }
                break;
            default: break;
        }
    }

    // The next code is read afresh each time, so a command is repeated together with its parameters.
    void repeat(int times) {
        job_.repeats = times;
        job_.repeat_from = job_.read;
        take(1);
    }

    void set_outline() {
        const uint8_t colour = take_byte();
        const std::string_view neighbours = take_hex(2);
        if (neighbours.empty()) return;
        const bool is_ink = colour == '$' || colour == '!';
        job_.style.outline = {
            .neighbours = static_cast<uint8_t>(hex_value(neighbours)),
            .colour = static_cast<uint8_t>(is_ink ? m_.memory[at::pen] : parameter_value(colour)),
            .is_hollow = colour == '!'};
    }

    void write_memory(int address, std::string_view bytes) {
        for (const char byte : bytes) m_.memory.poke(address++, byte);
        progress_.pixels += 2 * static_cast<int>(bytes.size());
        canvas_ = Canvas(m_);
    }

    void clear(int colour) {
        shift_up(canvas_, screen_side, colour);
        progress_.pixels += whole_screen.area();
        m_.memory[at::margin] = 0;
        job_.position = {};
        job_.margin = job_.line_height = 0;
    }

    void play_sound() {
        const TextSound sound = play_text_sound(m_, text_.substr(job_.read));
        job_.read += sound.length;
        progress_.characters += static_cast<int>(sound.length / letters_of_sound_per_character);
        job_.done = sound.cut_short;
    }

    // Fonts.

    bool uses_custom_font() const { return job_.style.has(text_mode::custom_font); }

    void choose_font(bool is_custom) {
        job_.style.modes &= ~text_mode::custom_font;
        if (is_custom) job_.style.modes |= text_mode::custom_font;
        job_.built_in = {};
        job_.font_from_register = false;
    }

    // One of the three sizes in the custom font's header.
    int custom_size(int address) const {
        const bool has_no_sizes = load_word<3>(&m_.memory[font_at::width]) == 0;
        return has_no_sizes && job_.font_from_register ? 8 : m_.memory[address];
    }

    int cell_width(bool wide) const {
        if (job_.width) return *job_.width + (wide && !uses_custom_font() ? glyph_width : 0);
        if (uses_custom_font()) return custom_size(wide ? font_at::wide_width : font_at::width);
        return wide ? job_.built_in.wide_width : job_.built_in.width;
    }
    int cell_height() const {
        if (job_.height) return *job_.height;
        return uses_custom_font() ? custom_size(font_at::height) : job_.built_in.height;
    }

    Glyph built_in_glyph(int code) const {
        if (job_.tall_letters == TallLetters::upper_case) code = with_other_case(code);
        return {built_in_font[code], cell_width(code >= first_wide_glyph), cell_height(),
                job_.built_in.offset};
    }

    Glyph custom_glyph(int code) const {
        const Memory& memory = m_.memory;
        Glyph glyph{load_word(&memory[at::font + 8 * code]), cell_width(code >= first_wide_glyph),
                    cell_height(), Point{memory[font_at::offset], memory[font_at::offset + 1]}};
        if ((memory[font_at::flags] & adjusts_each_glyph) != 0) {
            const int adjustment = memory[at::font + code / 2] >> code % 2 * 4;
            glyph.width = std::max(glyph.width + (adjustment & 3) - (adjustment & 4), 0);
            if ((adjustment & 8) != 0) --glyph.offset.y;
        }
        return glyph;
    }

    // A one-off glyph is a picture of eight rows that the text itself holds.
    void put_one_off(GlyphBits bits, bool padded) {
        put({.bits = bits,
             .width = 8,
             .height = 8,
             .offset = job_.built_in.offset,
             .one_off = true,
             .padded = padded});
    }

    void put_one_off_from_bytes(bool padded) {
        GlyphBits bits = 0;
        for (int y = 0; y < 8; ++y) bits |= GlyphBits{take_byte()} << 8 * y;
        put_one_off(bits, padded);
    }

    void put_one_off_from_hex(bool padded) {
        const std::string_view digits = take_hex(16);
        if (digits.empty()) return;
        GlyphBits bits = 0;
        for (size_t y = 0; y < 8; ++y)
            bits |= static_cast<GlyphBits>(hex_value(digits.substr(2 * y, 2))) << 8 * y;
        put_one_off(bits, padded);
    }

    // Layout.

    void put(const Glyph& glyph) {
        const TextStyle& style = job_.style;
        const int advance = glyph.width * style.scale_x();
        const int height = glyph.height * style.scale_y();
        Point corner;
        if (job_.decoration) {
            corner = job_.last_corner + *std::exchange(job_.decoration, std::nullopt);
            job_.last_corner = job_.position;
            reach(corner);
        } else {
            // The console tests the undoubled width, so half of a wide glyph can pass the edge.
            if (style.has(text_mode::wrap) && job_.position.x + glyph.width > job_.wrap_edge) next_line();
            scroll(overshoot(height));
            corner = job_.last_corner = job_.position;
            job_.last_advance = advance;
            job_.line_height = std::max(job_.line_height, height);
            job_.lowest_bottom = std::max(job_.lowest_bottom, corner.y + height);
            move_by({advance, 0});
        }
        draw_glyph(m_, canvas_, glyph, style, corner - canvas_.camera);

        progress_.frames_to_wait = job_.delay;
        if (style.outline.neighbours != 0) ++progress_.characters;
        if (style.has(text_mode::background | text_mode::invert))
            progress_.pixels += (Rect::sized(corner - canvas_.camera, advance, height) & canvas_.clip).area();
    }

    void reach(Point p) { job_.extent = {std::max(job_.extent.x, p.x), std::max(job_.extent.y, p.y)}; }
    void move_to(Point p) { reach(job_.position = p); }
    void move_by(Point distance) { move_to(job_.position + distance); }

    int backspace_width() const {
        return job_.last_advance > 0 ? job_.last_advance : cell_width(false) * job_.style.scale_x();
    }

    void tab() {
        const int font_tab_width = uses_custom_font() ? m_.memory[font_at::tab_width] : 0;
        const int usual_width = font_tab_width != 0 ? font_tab_width : job_.built_in.tab_width;
        const int width = std::max(job_.tab_width.value_or(usual_width), 1);
        const bool from_home = uses_custom_font() && (m_.memory[font_at::flags] & tabs_from_home) != 0;
        const int past_stop = (job_.position.x - (from_home ? job_.home.x : 0)) % width;
        move_by({past_stop < 0 ? -past_stop : width - past_stop, 0});
    }

    void next_line() {
        const int height = job_.line_height > 0 ? job_.line_height : cell_height();
        move_to({job_.margin, job_.position.y + height});
        job_.line_height = 0;
    }

    // Unlike wrapping, this makes room for the next line, by at least a whole line of the built-in font.
    void new_line() {
        next_line();
        if (const int rows = overshoot(glyph_height); rows > 0) scroll(std::max(rows, glyph_height));
    }

    // How far something this high would hang below the screen.
    int overshoot(int height) const { return job_.position.y - canvas_.camera.y + height - screen_side; }

    void scroll(int rows) {
        if (rows <= 0 || !job_.scrolls || m_.memory.has(Feature::no_scroll)) return;
        shift_up(canvas_, rows, 0);
        job_.position.y -= rows;
        progress_.pixels += whole_screen.area();
    }

    Machine& m_;
    PrintJob& job_;
    std::string_view text_;
    Canvas canvas_;
    PrintProgress progress_;
};

// Each nibble of the three registers that is not 0 takes the place of the font's own value.
BuiltInSizes sizes_from_registers(const Memory& memory) {
    const uint8_t* bytes = &memory[at::print_sizes];
    BuiltInSizes sizes{.offset = {bytes[2] & 0x0f, bytes[2] >> 4}};
    if (const int width = bytes[0] & 0x0f) sizes.width = width;
    if (const int height = bytes[0] >> 4) sizes.height = height;
    if (const int wide_width = bytes[1] & 0x0f) sizes.wide_width = wide_width;
    if (const int tab = bytes[1] >> 4) sizes.tab_width = 4 * (tab + 1);
    return sizes;
}

}  // namespace

PrintJob begin_print(Machine& m, std::optional<Point> position, TallLetters tall_letters) {
    Memory& memory = m.memory;
    if (position) memory[at::margin] = static_cast<uint8_t>(position->x);

    PrintJob job{.scrolls = !position, .tall_letters = tall_letters};
    job.position = job.home = job.extent = position.value_or(cursor_position(m));
    job.lowest_bottom = job.position.y;
    job.margin = position ? position->x : memory[at::margin];
    if ((memory[at::print_modes] & 0x01) != 0) job.style.modes = memory[at::print_modes];
    if (memory.has(Feature::wrap_text)) job.style.modes |= text_mode::wrap;
    job.font_from_register = job.style.has(text_mode::custom_font);
    if (!job.font_from_register && !memory.has(Feature::custom_out_of_range))
        job.built_in = sizes_from_registers(memory);
    return job;
}

PrintProgress continue_print(Machine& m, PrintJob& job, std::string_view text) {
    return Printer(m, job, text).run();
}

Point print(Machine& m, std::string_view text, std::optional<Point> position, TallLetters tall_letters) {
    PrintJob job = begin_print(m, position, tall_letters);
    while (!job.done) continue_print(m, job, text);
    return job.extent;
}

void set_cursor(Machine& m, Point position) {
    m.memory[at::cursor] = m.memory[at::margin] = static_cast<uint8_t>(std::max(position.x, 0));
    m.memory[at::cursor + 1] = static_cast<uint8_t>(std::max(position.y, 0));
}

}  // namespace mote
