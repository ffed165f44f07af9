#include "runtime/hosts/play/notice.hpp"

#include <algorithm>

#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

constexpr int margin = 2;
constexpr size_t columns = (screen_side - 2 * margin) / glyph_width;
constexpr size_t max_lines = 8;
constexpr int frames_per_line = 90;
constexpr uint8_t paper = 1;
constexpr uint8_t ink = 7;

// The font's lower case is its tall, readable letters. Wide glyphs would not fit a column.
char plain_letter(char code) {
    if (code >= 'A' && code <= 'Z') return static_cast<char>(code - 'A' + 'a');
    return static_cast<uint8_t>(code) < first_wide_glyph ? code : '?';
}

void draw_glyph(Picture& picture, char code, int left, int top) {
    const GlyphBits bits = built_in_font[static_cast<uint8_t>(code)];
    for (int y = 0; y < glyph_height; ++y)
        for (int x = 0; x < glyph_width; ++x)
            if (bits >> (8 * y + x) & 1) picture[(top + y) * screen_side + left + x] = ink;
}

}  // namespace

void Notice::post(std::string_view utf8) {
    std::string text = to_p8scii(utf8);
    std::transform(text.begin(), text.end(), text.begin(), plain_letter);
    lines_.clear();
    while (!text.empty() && lines_.size() < max_lines) {
        const size_t space = text.size() > columns ? text.rfind(' ', columns) : std::string::npos;
        const bool at_space = space != std::string::npos;
        lines_.push_back(text.substr(0, at_space ? space : columns));
        text.erase(0, lines_.back().size() + at_space);
    }
    frames_left_ = frames_per_line * static_cast<int>(lines_.size());
}

void Notice::count_frame() {
    if (frames_left_ > 0) --frames_left_;
}

void Notice::draw(Picture& picture) const {
    if (frames_left_ == 0) return;
    int top = screen_side - static_cast<int>(lines_.size()) * glyph_height - margin + 1;
    std::fill(picture.begin() + (top - margin) * screen_side, picture.end(), paper);
    for (const std::string& line : lines_) {
        for (int column = 0; column < std::ssize(line); ++column)
            draw_glyph(picture, line[column], margin + column * glyph_width, top);
        top += glyph_height;
    }
}

}  // namespace mote
