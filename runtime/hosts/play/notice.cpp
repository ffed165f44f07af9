#include "runtime/hosts/play/notice.hpp"

#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

constexpr int margin = 2;
constexpr size_t max_lines = 8;
constexpr int frames_per_line = 90;
constexpr uint8_t paper = 1;
constexpr uint8_t ink = 7;

}  // namespace

void Notice::post(std::string_view utf8) {
    lines_ = wrap_text(utf8, (screen_side - 2 * margin) / glyph_width, max_lines);
    frames_left_ = frames_per_line * static_cast<int>(lines_.size());
}

void Notice::count_frame() {
    if (frames_left_ > 0) --frames_left_;
}

void Notice::draw(Picture& picture, int bottom) const {
    if (frames_left_ == 0) return;
    int top = bottom - static_cast<int>(lines_.size()) * glyph_height - margin + 1;
    fill_area(picture, {0, top - margin, screen_side, bottom}, paper);
    for (const std::string& line : lines_) {
        draw_text(picture, line, {margin, top}, ink);
        top += glyph_height;
    }
}

}  // namespace mote
