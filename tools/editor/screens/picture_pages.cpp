// The sprite editor and the map editor.
#include "tools/editor/screens/pages.hpp"

namespace mote::editor {
namespace {

constexpr Rect preview{98, 63, 126, 89};

// Hatches a square: an earlier frame with one slant and a later one with the other.
void hatch(Ui& ui, Rect square, int colour, bool is_later) {
    for_each_point(square & whole_screen, [&](Point p) {
        if ((p.x + (is_later ? screen_side - p.y : p.y)) % 4 == 0) ui.fill(Rect::sized(p, 1, 1), colour);
    });
}

void draw_emptiness(Ui& ui, Point place, Rect square) {
    ui.fill(square, ink::navy);
    if (square.width() >= 4 || (place.x + place.y) % 2 == 0)
        ui.fill(Rect::sized(square.corner() + Point{square.width() / 2, square.height() / 2}, 1, 1),
                ink::slate);
}

void show_tags(Desk& desk, int sprite) {
    std::string tags;
    for (const std::string& tag : desk.content().assets.sprites[sprite].tags) tags.append(tag).append(" ");
    if (desk.ui.label_button({109, 17, 126, 24}, "tags", tags.empty() ? "tags, for maphit (t)" : tags + "(t)",
                             !tags.empty()) ||
        desk.ui.typed('t'))
        desk.dialog = prompt(
            "tags, with spaces between", tags,
            [&desk, sprite](const std::string& text) { desk.draft.edit().set_tags(sprite, text); },
            Typing::adds);
}

}  // namespace

void SpritePage::show(Desk& desk) {
    const Content& content = desk.content();
    if (cel_.sprite != desk.chosen(Kind::sprite)) cel_ = {desk.chosen(Kind::sprite), 0, cel_.tiles};
    if (content.is_numbered) {
        show_sheet(desk);
    } else {
        show_frame_buttons(desk);
        show_frames(desk);
        show_tags(desk, cel_.sprite);
    }
    show_palette(desk.ui, content.is_numbered ? 0 : Grid::none);
    show_picture(desk);
}

void SpritePage::show_picture(Desk& desk) {
    const Content& content = desk.content();
    std::vector<Grid> neighbours;  // The frames before and after, as a flipbook goes round.
    if (!content.is_numbered && has_onion_skin_) {
        const int count = static_cast<int>(content.assets.sprites[cel_.sprite].frames.size());
        if (count > 1) neighbours.push_back(content.picture({cel_.sprite, (cel_.frame + count - 1) % count}));
        if (count > 2) neighbours.push_back(content.picture({cel_.sprite, (cel_.frame + 1) % count}));
    }
    const auto paint = [&](Point place, int colour, Rect square) {
        if (colour != Grid::none) return desk.ui.fill(square, colour);
        draw_emptiness(desk.ui, place, square);
        for (size_t i = 0; i < neighbours.size(); ++i)
            if (neighbours[i].at(place) != Grid::none)
                hatch(desk.ui, square, i == 0 ? ink::red : ink::green, i == 1);
    };
    Grid grid = content.picture(cel_);
    if (easel_.show(desk, cel_.sprite, grid, Spelling::of_colours(), paint))
        desk.draft.edit().set_picture(cel_, grid);
}

void SpritePage::show_palette(Ui& ui, int blank) {
    const auto swatch = [](int colour) {
        return colour < 0 ? Rect{98, 54, 126, 61}
                          : Rect::sized({98 + colour % 4 * 7, 25 + colour / 4 * 7}, 7, 7);
    };
    if (const int step = ui.typed('w') - ui.typed('q')) easel_.choose_pen(easel_.pen + step);
    easel_.pen = std::clamp(easel_.pen, blank, 15);
    ui.outline({97, 24, 127, 54}, ink::slate);
    for (int colour = blank; colour < 16; ++colour) {
        if (colour >= 0) ui.fill(swatch(colour), colour);
        if (colour < 0) ui.text("clear", swatch(colour).corner() + Point{4, 1}, ink::lavender);
        ui.hover(swatch(colour), colour < 0 ? "transparent" : "colour " + std::to_string(colour) + " (q w)");
        if (ui.clicked(swatch(colour))) easel_.choose_pen(colour);
    }
    const Rect chosen = swatch(easel_.pen);
    if (easel_.pen >= 0) ui.outline(chosen, ink::black);
    ui.outline({chosen.left - 1, chosen.top - 1, chosen.right + 1, chosen.bottom + 1}, ink::white);
}

void SpritePage::show_frame_buttons(Desk& desk) {
    constexpr int top = 97;
    Ui& ui = desk.ui;
    const Sprite& sprite = desk.content().assets.sprites[cel_.sprite];
    const auto edited = [&]() -> Sprite& { return desk.draft.edit().assets.sprites[cel_.sprite]; };
    const auto count = [&] { return static_cast<int>(sprite.frames.size()); };
    int& frame = cel_.frame;
    frame = (std::min(frame, count() - 1) + ui.typed('.') - ui.typed(',') + count()) % count();

    if (ui.button({1, top}, Icon::add, "new frame, as this one (n)", 'n')) {
        desk.draft.edit().add_frame(cel_);
        ++frame;
    }
    const int move = ui.button({17, top}, Icon::right, "move the frame later (>)", '>') -
                     ui.button({9, top}, Icon::left, "move the frame earlier (<)", '<');
    if (move != 0 && frame + move >= 0 && frame + move < count()) {
        std::swap(edited().frames[frame], edited().frames[frame + move]);
        frame += move;
    }
    if (ui.button({25, top}, Icon::remove, "delete the frame") && count() > 1) {
        edited().frames.erase(sprite.frames.begin() + frame);
        frame = std::min(frame, count() - 1);
    }
    if (ui.button({37, top}, Icon::onion, "onion: red before, green next", 'o', has_onion_skin_))
        has_onion_skin_ = !has_onion_skin_;
    ui.text(std::to_string(frame + 1) + "/" + std::to_string(count()), {50, top + 1}, ink::lavender);
    if (int ticks = sprite.ticks;
        ui.number({92, top}, "ticks", ticks, 0, std::max(ticks, 999), "updates a frame; 0: still"))
        edited().ticks = ticks;
}

void SpritePage::show_frames(Desk& desk) {
    constexpr int shown = 8, side = 16;
    Ui& ui = desk.ui;
    const Sprite& sprite = desk.content().assets.sprites[cel_.sprite];
    const int count = static_cast<int>(sprite.frames.size());
    cel_.frame = std::clamp(cel_.frame - ui.wheel({0, 105, screen_side, 121}), 0, count - 1);
    const int first = cel_.frame / shown * shown;
    for (int i = first; i < std::min(count, first + shown); ++i) {
        const Rect area = Rect::sized({(i - first) * side, 105}, side, side);
        ui.outline(area, i == cel_.frame ? ink::white : ink::slate);
        ui.thumbnail(sprite.frames[i], Rect::sized(area.corner() + Point{1, 1}, side - 2, side - 2));
        ui.hover(area, "frame " + std::to_string(i + 1) + " (, . or wheel)");
        if (ui.clicked(area)) cel_.frame = i;
    }
    ui.fill(preview, ink::slate);
    ui.thumbnail(sprite.ticks > 0 ? current_frame(sprite, desk.frame / desk.frames_per_update)
                                  : sprite.frames[cel_.frame],
                 preview);
    ui.hover(preview, "as it moves in the game");
    const std::string size =
        std::to_string(sprite.frames[0].width) + "x" + std::to_string(sprite.frames[0].height);
    ui.text(size, {98, 91}, ink::lavender);
    ui.hover({98, 90, screen_side, 97}, size + " pixels; ctrl+e resizes");
}

void SpritePage::show_sheet(Desk& desk) {
    Ui& ui = desk.ui;
    sheet_.show(desk, desk.chosen(Kind::sprite));
    ui.number({98, 57}, "span", cel_.tiles, 1, 16, "sprites along a side");
    ui.text("flags", {99, 69}, ink::lavender);
    for (int flag = 0; flag < 8; ++flag) {
        const bool is_set = (desk.content().rom[at::flags + cel_.sprite] >> flag & 1) != 0;
        const std::string digit = std::to_string(flag);
        if (ui.label_button(Rect::sized({99 + flag % 4 * 7, 77 + flag / 4 * 8}, 5, 7), digit, "flag " + digit,
                            is_set))
            desk.draft.edit().rom[at::flags + cel_.sprite] ^= 1 << flag;
    }
}

void MapPage::show(Desk& desk) {
    const Content& content = desk.content();
    const int index = desk.chosen(Kind::map);
    const Spelling spelling{content.names(Kind::sprite)};
    easel_.pen = std::min(easel_.pen, static_cast<int>(spelling.words.size()) - 1);
    if (int tile = easel_.pen; tiles_.show(desk, tile)) easel_.choose_pen(tile);
    if (easel_.pen >= 0) draw_tile(desk, easel_.pen, Rect::sized({118, 16}, tile_side, tile_side));

    Grid grid = content.map(index);
    const auto paint = [&](Point place, int sprite, Rect square) {
        if (sprite == grid.blank) return draw_emptiness(desk.ui, place, square);
        desk.ui.fill(square, ink::navy);
        draw_tile(desk, sprite, square);
    };
    if (easel_.show(desk, index, grid, spelling, paint)) desk.draft.edit().set_map(index, grid);
}

}  // namespace mote::editor
