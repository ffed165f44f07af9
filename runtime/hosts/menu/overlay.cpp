#include "runtime/hosts/menu/overlay.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

// The font's lower case is its tall, readable letters. Wide glyphs would not fit a column.
char plain_letter(const Character& character) {
    constexpr char32_t first_accented = 0xc0;
    constexpr std::string_view unaccented =
        "aaaaaaaceeeeiiiidnooooox"
        "ouuuuyps"
        "aaaaaaaceeeeiiiidnooooo/"
        "ouuuuypy";
    if (character.code >= first_accented && character.code - first_accented < unaccented.size())
        return unaccented[character.code - first_accented];
    const std::string glyph = lower_case(to_p8scii(character.text));
    const auto code = static_cast<uint8_t>(glyph.at(0));
    if (glyph.size() > 1 || character.code == Character::invalid) return '?';
    return code < first_glyph || code >= first_wide_glyph ? ' ' : glyph[0];
}

int brightness(uint8_t shade) {
    const auto rgb = static_cast<int>(palette[shade]);
    return 3 * (rgb >> 16) + 6 * (rgb >> 8 & 0xff) + (rgb & 0xff);
}

void set_pixel(Picture& picture, Point at, uint8_t shade) {
    if (Rect{0, 0, screen_side, screen_side}.contains(at)) picture[at.y * screen_side + at.x] = shade;
}

int width_of(uint8_t code) {
    return code < first_wide_glyph ? glyph_width : 2 * glyph_width;
}

// The brighter wins a tie, so that thin lines and text survive.
uint8_t commonest_in(const Picture& picture, Rect area) {
    std::array<int, palette.size()> counts{};
    uint8_t best = picture[area.top * screen_side + area.left];
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const uint8_t shade = picture[y * screen_side + x];
            ++counts[shade];
            if (std::pair(counts[shade], brightness(shade)) > std::pair(counts[best], brightness(best)))
                best = shade;
        }
    }
    return best;
}

}  // namespace

void fill_area(Picture& picture, Rect area, uint8_t shade) {
    area = area & Rect{0, 0, screen_side, screen_side};
    for (int y = area.top; y < area.bottom && !area.empty(); ++y)
        std::fill_n(&picture[y * screen_side + area.left], area.width(), shade);
}

void fill_rounded(Picture& picture, Rect area, uint8_t shade) {
    fill_area(picture, {area.left + 1, area.top, area.right - 1, area.bottom}, shade);
    fill_area(picture, {area.left, area.top + 1, area.right, area.bottom - 1}, shade);
}

void draw_icon(Picture& picture, std::string_view rows, Point at, uint8_t shade) {
    for (Point dot = at; const char mark : rows) {
        if (mark == '#') set_pixel(picture, dot, shade);
        dot = mark == '|' ? Point{at.x, dot.y + 1} : Point{dot.x + 1, dot.y};
    }
}

void draw_shrunk(Picture& picture, const Picture& source, Rect area) {
    const auto edge = [&](int place) { return place * screen_side / area.width(); };
    for (int y = 0; y < area.height(); ++y)
        for (int x = 0; x < area.width(); ++x)
            set_pixel(picture, area.corner() + Point{x, y},
                      commonest_in(source, {edge(x), edge(y), edge(x + 1), edge(y + 1)}));
}

void darken(Picture& picture) {
    constexpr std::array shades{colour::black, colour::night, colour::night, colour::navy};
    constexpr int brightest = 10 * 256;
    std::array<uint8_t, palette.size()> darker{};
    for (size_t shade = 0; shade < darker.size(); ++shade)
        darker[shade] = shades[brightness(static_cast<uint8_t>(shade)) * shades.size() / brightest];
    for (uint8_t& pixel : picture) pixel = darker[pixel];
}

int text_width(std::string_view text) {
    int width = 0;
    for (const uint8_t code : text) width += width_of(code);
    return width;
}

void draw_text(Picture& picture, std::string_view text, Point at, uint8_t shade) {
    for (const uint8_t code : text) {
        for (int y = 0; y < glyph_height; ++y)
            for (int x = 0; x < width_of(code); ++x)
                if (built_in_font[code] >> (8 * y + x) & 1) set_pixel(picture, at + Point{x, y}, shade);
        at.x += width_of(code);
    }
}

void draw_centred(Picture& picture, std::string_view text, Point top_middle, uint8_t shade) {
    draw_text(picture, text, top_middle - Point{text_width(text) / 2, 0}, shade);
}

void draw_from_right(Picture& picture, std::string_view text, Point top_right, uint8_t shade) {
    draw_text(picture, text, top_right - Point{text_width(text) - 1, 0}, shade);
}

std::string plain_letters(std::string_view utf8) {
    std::string letters;
    while (!utf8.empty()) {
        const Character character = take_character(utf8);
        const bool is_accent =
            character.code >= 0x300 && character.code < 0x370;  // As a Mac writes file names.
        if (!is_accent && character.code != Character::emoji_style) letters += plain_letter(character);
    }
    return letters;
}

std::vector<std::string> wrap_text(std::string_view utf8, size_t columns, size_t most_lines) {
    constexpr size_t most_bytes = 4096;  // More than the screen holds.
    std::string text = plain_letters(utf8.substr(0, most_bytes));
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < most_lines) {
        const size_t space = text.size() > columns ? text.rfind(' ', columns) : std::string::npos;
        const bool at_space = space != std::string::npos;
        lines.push_back(text.substr(0, at_space ? space : columns));
        text.erase(0, lines.back().size() + at_space);
    }
    return lines;
}

std::string one_line(std::string_view utf8, size_t columns) {
    const std::string line = plain_letters(utf8.substr(0, 8 * columns));
    return line.size() <= columns ? line : std::string(trim_end(line.substr(0, columns - 2))) + "..";
}

void draw_message_box(Picture& picture, std::string_view utf8, std::string_view small_print) {
    constexpr int middle = screen_side / 2, margin = 6;
    const auto lines = wrap_text(utf8, 26, 12);
    int width = text_width(one_line(small_print, 26));
    for (const std::string& line : lines) width = std::max(width, text_width(line));
    const int height =
        static_cast<int>(lines.size()) * line_pitch + (small_print.empty() ? -2 : line_pitch + 1);
    const Rect box = grown(Rect::sized({middle - width / 2, middle - height / 2}, width - 1, height), margin);

    darken(picture);
    fill_rounded(picture, grown(box, 2), colour::black);
    fill_rounded(picture, grown(box, 1), colour::white);
    fill_area(picture, box, colour::navy);
    Point at{middle, box.top + margin};
    for (const std::string& line : lines) {
        draw_centred(picture, line, at, colour::white);
        at.y += line_pitch;
    }
    draw_centred(picture, one_line(small_print, 26), at + Point{0, 3}, colour::lavender);
}

}  // namespace mote
