#include "runtime/hosts/cart_library/covers.hpp"

#include "runtime/base/file_names.hpp"
#include "runtime/base/hash.hpp"
#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/machine/font.hpp"

namespace mote {
namespace {

struct Paper {
    uint8_t shade;
    uint8_t ink;
};

void write_in(Picture& picture, Rect area, const std::string& text, uint8_t ink) {
    const auto lines = wrap_text(text, (area.width() - 1) / glyph_width, (area.height() - 1) / glyph_height);
    Point at{area.left + area.width() / 2 + 1,
             area.top + (area.height() + 1 - static_cast<int>(lines.size()) * glyph_height) / 2};
    for (const std::string& line : lines) {
        draw_centred(picture, line, at, ink);
        at.y += glyph_height;
    }
}

void draw_folder(Picture& picture, Rect area, const std::string& name, bool is_zip) {
    const uint8_t front = is_zip ? colour::blue : colour::orange;
    const uint8_t back = is_zip ? colour::lavender : colour::rust;
    const int top = area.top + area.height() / 8;
    const Rect face{area.left + 1, top + 6, area.right - 1, area.bottom - area.height() / 10};
    fill_rounded(picture, {face.left, top, face.left + face.width() * 2 / 5, face.top}, back);
    fill_rounded(picture, {face.left, top + 2, face.right, face.bottom + 1}, back);
    fill_area(picture, {face.left + 3, top + 4, face.right - 3, face.top}, colour::white);
    fill_rounded(picture, face, front);
    write_in(picture, face, name, is_zip ? colour::navy : colour::plum);
}

// The program's icon is such a cartridge too.
void draw_cartridge(Picture& picture, Rect area, const std::string& title, Paper paper, uint8_t shell) {
    fill_rounded(picture, area, shell);
    for (int step = 0; step < 4; ++step)
        fill_area(picture, {area.right - 4 + step, area.top + step, area.right, area.top + step + 1},
                  colour::night);
    const Rect label{area.left + 1, area.top + 6, area.right - 2, area.bottom - 7};
    fill_area(picture, {label.left + 1, label.top, label.right, label.bottom}, paper.shade);
    write_in(picture, label, title, paper.ink);
    for (int x = area.left + 7; x < area.right - 8; x += 4)
        fill_area(picture, {x, area.bottom - 4, x + 2, area.bottom},
                  title.empty() ? colour::night : colour::yellow);
}

}  // namespace

std::string title_of(const ListedFile& file, const CartIndex& index) {
    const CartFacts* facts = index.facts(file.path);
    return file.is_folder                              ? file.name
           : facts != nullptr && !facts->title.empty() ? facts->title
                                                       : stem_of(file.name);
}

void draw_cover(Picture& picture, Rect area, const ListedFile& file, const CartIndex& index,
                bool prefers_last_play) {
    constexpr Paper papers[] = {{1, 12}, {2, 14}, {19, 26}, {20, 15}, {28, 7}, {18, 31}, {3, 23}, {24, 7}};
    const CartFacts* facts = index.facts(file.path);
    const auto pictures = index.pictures(file.path);
    const std::string title = title_of(file, index);
    if (file.is_folder || (facts != nullptr && facts->games > 1)) {
        draw_folder(picture, area, title, !file.is_folder);
    } else if (facts == nullptr || !pictures) {
        draw_cartridge(picture, area, "", {colour::night, colour::night}, colour::navy);
    } else if (!facts->error.empty()) {
        draw_cartridge(picture, area, title, {colour::black, colour::red}, colour::grey);
    } else if (pictures->last_play && (prefers_last_play || !pictures->label)) {
        draw_shrunk(picture, pictures->last_play->picture, area);
    } else if (pictures->label) {
        draw_shrunk(picture, *pictures->label, area);
    } else {
        draw_cartridge(picture, area, title, papers[(hash_of(title) >> 16) % std::size(papers)],
                       colour::lavender);
    }
}

}  // namespace mote
