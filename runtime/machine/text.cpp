#include "runtime/machine/text.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/machine/shapes.hpp"
#include "runtime/machine/text_sound.hpp"

namespace mote {
namespace {

// The head of a custom font.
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

constexpr int usual_tab_width = 16;

// A stretch of printing ends after this much, so that no text can hold up the host.
constexpr int most_characters = 1024;
constexpr size_t letters_of_sound_per_character = 32;
constexpr int most_pixels = 2 * whole_screen.area();
// A stretch moves less than this far, so positions that start within it cannot overflow.
constexpr int farthest = 1 << 24;

// 0 to 9, then letters from 10 on.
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
        case 'p': return wide | tall | dots;
        case 'i': return invert;
        case 'b': return padding;
        case '#': return background;
        case 'u': return underline;
        case '$': return wrap;
        default: return 0;
    }
}

class Printer {
public:
    Printer(Machine& m, PrintJob& job, std::string_view text) : m_(m), job_(job), text_(text), canvas_(m) {}

    PrintProgress run() {
        job_.position = {std::clamp(job_.position.x, -farthest, farthest),
                         std::clamp(job_.position.y, -farthest, farthest)};
        while (!job_.done && progress_.frames_to_wait == 0 && progress_.characters < most_characters &&
               progress_.pixels < most_pixels) {
            if (job_.repeats > 0) {
                --job_.repeats;
                obey(job_.repeated);
            } else if (job_.read < text_.size()) {
                obey(text_[job_.read++]);
            } else {
                if (!m_.memory.has(Feature::no_final_newline)) new_line();
                job_.done = true;
            }
        }
        m_.memory[at::cursor] = static_cast<uint8_t>(job_.position.x);
        m_.memory[at::cursor + 1] = static_cast<uint8_t>(job_.position.y);
        return progress_;
    }

private:
    // The next bytes of the text. If too few are left, they are dropped and the result is empty.
    std::string_view take(size_t count) {
        const std::string_view bytes = text_.substr(job_.read, count);
        job_.read += bytes.size();
        return bytes.size() == count ? bytes : std::string_view();
    }

    void obey(uint8_t code) {
        ++progress_.characters;
        if (code >= first_glyph) return put(uses_custom_font() ? custom_glyph(code) : built_in_glyph(code));
        constexpr std::array<uint8_t, first_glyph> parameter_counts{0, 2, 1, 1, 1, 2, 1, 0,
                                                                    0, 0, 0, 1, 1, 0, 0, 0};
        const std::string_view parameters = take(parameter_counts[code]);
        if (parameters.size() == parameter_counts[code]) control(code, parameters);
    }

    void control(uint8_t code, std::string_view parameters) {
        const int p = parameters.empty() ? 0 : parameter_value(parameters[0]);
        switch (code) {
            case 0: job_.done = true; break;
            case 1:  // \*
                job_.repeats = p;
                job_.repeated = parameters[1];
                break;
            case 2:  // \#
                job_.style.modes |= text_mode::background;
                job_.style.background = p;
                break;
            case 3: move_by({p - 16, 0}); break;                                    // \-
            case 4: move_by({0, p - 16}); break;                                    // \|
            case 5: move_by({p - 16, parameter_value(parameters[1]) - 16}); break;  // \+
            case 6: command(parameters[0]); break;                                  // \^
            case '\a': play_sound(); break;
            case '\b': move_by({-backspace_width(), 0}); break;
            case '\t': tab(); break;
            case '\n': new_line(); break;
            case '\v': job_.decoration = Point{p % 4 - 2, p / 4 - 8}; break;
            case '\f': m_.memory[at::pen] = p; break;
            case '\r': move_to({job_.margin, job_.position.y}); break;
            case 14: job_.style.modes |= text_mode::custom_font; break;
            default: job_.style.modes &= ~text_mode::custom_font; break;
        }
    }

    void command(char letter) {
        if (letter >= '1' && letter <= '9') progress_.frames_to_wait = 1 << (letter - '1');
        job_.style.modes |= modes_of(letter);
        switch (letter) {
            case 'g': return move_to(job_.home);
            case 'h':
                job_.home = job_.position;
                job_.margin = job_.position.x;
                return;
            case 'j':
                if (const auto to = take(2); !to.empty())
                    move_to({4 * parameter_value(to[0]), 4 * parameter_value(to[1])});
                return;
            case 'o': return set_outline(take(3));
            case '.':
            case ',': return put_one_off(take(8), letter == ',');
            case ':':
            case ';': return put_one_off(take(16), letter == ';');
            case '@':
                if (const auto head = take(8); !head.empty())
                    write_memory(hex_value(head.substr(0, 4)), take(hex_value(head.substr(4))));
                return;
            case '!':
                if (const auto head = take(4); !head.empty()) {
                    write_memory(hex_value(head), take(text_.size() - job_.read));
                    job_.done = true;
                }
                return;
            case '-':
            case 'c':
            case 'd':
            case 'r':
            case 's':
            case 'x':
            case 'y':
                if (const auto parameter = take(1); !parameter.empty()) command(letter, parameter[0]);
                return;
            default: return;
        }
    }

    void command(char letter, char parameter) {
        const int p = parameter_value(parameter);
        switch (letter) {
            case '-': job_.style.modes &= ~modes_of(parameter); break;
            case 'c': clear(p); break;
            case 'd': job_.delay = p; break;
            case 'r':
                job_.wrap_edge = 4 * p;
                job_.style.modes |= text_mode::wrap;
                break;
            case 's': job_.tab_width = p; break;
            case 'x':
                job_.width = p;
                job_.wide_width = uses_custom_font() ? p : p + glyph_width;
                break;
            default: job_.height = p; break;
        }
    }

    void set_outline(std::string_view parameters) {
        if (parameters.empty()) return;
        Outline& outline = job_.style.outline;
        outline = {.neighbours = static_cast<uint8_t>(hex_value(parameters.substr(1))),
                   .colour = static_cast<uint8_t>(parameter_value(parameters[0]))};
        if (parameters[0] == '$') outline.kind = Outline::Kind::inked;
        if (parameters[0] == '!') outline.kind = Outline::Kind::hollow;
    }

    void write_memory(int address, std::string_view bytes) {
        for (const char byte : bytes) m_.memory.poke(address++, byte);
        progress_.pixels += 2 * static_cast<int>(bytes.size());
        canvas_ = Canvas(m_);
    }

    void clear(int colour) {
        clear_screen(m_, colour);
        progress_.pixels += whole_screen.area();
        canvas_ = Canvas(m_);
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
    int cell_width(bool wide) const {
        if (const auto& chosen = wide ? job_.wide_width : job_.width) return *chosen;
        if (uses_custom_font()) return m_.memory[wide ? font_at::wide_width : font_at::width];
        return wide ? 2 * glyph_width : glyph_width;
    }
    int cell_height() const {
        return job_.height.value_or(uses_custom_font() ? m_.memory[font_at::height] : glyph_height);
    }

    Glyph built_in_glyph(int code) const {
        if (job_.tall_letters == TallLetters::upper_case) code = with_other_case(code);
        return {built_in_font[code], cell_width(code >= first_wide_glyph), cell_height(), job_.offset};
    }

    Glyph custom_glyph(int code) const {
        const Memory& memory = m_.memory;
        Glyph glyph{load_word(&memory[at::font + 8 * code]), cell_width(code >= first_wide_glyph),
                    cell_height(), job_.offset + Point{memory[font_at::offset], memory[font_at::offset + 1]}};
        if ((memory[font_at::flags] & adjusts_each_glyph) != 0) {
            const int adjustment = memory[at::font + code / 2] >> code % 2 * 4;
            glyph.width = std::max(glyph.width + (adjustment & 3) - (adjustment & 4), 0);
            if ((adjustment & 8) != 0) --glyph.offset.y;
        }
        return glyph;
    }

    // Its eight rows come as bytes, or as pairs of hex digits.
    void put_one_off(std::string_view data, bool padded) {
        if (data.empty()) return;
        GlyphBits bits = 0;
        for (size_t y = 0; y < 8; ++y) {
            const uint8_t row = data.size() == 8 ? data[y] : hex_value(data.substr(2 * y, 2));
            bits |= GlyphBits{row} << 8 * y;
        }
        put({.bits = bits,
             .width = 8,
             .height = 8,
             .offset = job_.offset,
             .one_off = true,
             .padded = padded});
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
        } else {
            if (style.has(text_mode::wrap) && job_.position.x + advance > job_.wrap_edge) next_line();
            scroll(overshoot(height));
            corner = job_.last_corner = job_.position;
            job_.last_advance = advance;
            job_.line_height = std::max(job_.line_height, height);
            job_.position.x += advance;
            reach(corner + Point{advance, height});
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
        const int width =
            std::max(job_.tab_width.value_or(font_tab_width != 0 ? font_tab_width : usual_tab_width), 1);
        const bool from_home = uses_custom_font() && (m_.memory[font_at::flags] & tabs_from_home) != 0;
        const int past_stop = (job_.position.x - (from_home ? job_.home.x : 0)) % width;
        move_by({past_stop < 0 ? -past_stop : width - past_stop, 0});
    }

    void next_line() {
        const int height = job_.line_height > 0 ? job_.line_height : cell_height() * job_.style.scale_y();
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
        const int freed = std::min(rows, screen_side) * row_bytes;
        std::memmove(canvas_.pixels, canvas_.pixels + freed, screen_bytes - freed);
        std::memset(canvas_.pixels + screen_bytes - freed, 0, freed);
        job_.position.y -= rows;
        progress_.pixels += whole_screen.area();
    }

    Machine& m_;
    PrintJob& job_;
    std::string_view text_;
    Canvas canvas_;
    PrintProgress progress_;
};

// Each nibble of these three registers that is not 0 takes the place of the font's own value.
void apply_size_registers(const Memory& memory, PrintJob& job) {
    const uint8_t* sizes = &memory[at::print_sizes];
    const auto unless_zero = [](int value) { return value != 0 ? std::optional(value) : std::nullopt; };
    job.width = unless_zero(sizes[0] & 0x0f);
    job.height = unless_zero(sizes[0] >> 4);
    job.wide_width = unless_zero(sizes[1] & 0x0f);
    job.tab_width = unless_zero(4 * (sizes[1] >> 4));
    job.offset = {sizes[2] & 0x0f, sizes[2] >> 4};
}

}  // namespace

PrintJob begin_print(Machine& m, std::optional<Point> position, TallLetters tall_letters) {
    Memory& memory = m.memory;
    if (position) memory[at::margin] = static_cast<uint8_t>(position->x);

    PrintJob job{.scrolls = !position, .tall_letters = tall_letters};
    job.position = job.home = job.extent = job.last_corner = position.value_or(cursor_position(m));
    job.margin = position ? position->x : memory[at::margin];
    if ((memory[at::print_modes] & 0x01) != 0) job.style.modes = memory[at::print_modes];
    if (memory.has(Feature::wrap_text)) job.style.modes |= text_mode::wrap;
    if (!memory.has(Feature::custom_out_of_range)) apply_size_registers(memory, job);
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
