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

void show_tags(EditorContext& context, int sprite) {
    std::string tags;
    for (const std::string& tag : context.content().assets.sprites[sprite].tags) tags.append(tag).append(" ");
    if (context.ui.label_button({109, 17, 126, 24}, "tags",
                                tags.empty() ? "tags, for maphit (t)" : tags + "(t)", !tags.empty()) ||
        context.ui.typed('t'))
        context.dialog = prompt(
            "tags, with spaces between", tags,
            [&context, sprite](const std::string& text) { context.draft.edit().set_tags(sprite, text); },
            Typing::adds);
}

}  // namespace

void SpritePage::show(EditorContext& context) {
    const Content& content = context.content();
    if (cel_.sprite != context.chosen(Kind::sprite)) cel_ = {context.chosen(Kind::sprite), 0, cel_.tiles};
    if (content.is_numbered) {
        show_sheet(context);
    } else {
        show_frame_buttons(context);
        show_frames(context);
        show_tags(context, cel_.sprite);
    }
    show_palette(context.ui, content.is_numbered ? 0 : Grid::none);
    show_picture(context);
}

void SpritePage::show_picture(EditorContext& context) {
    const Content& content = context.content();
    std::vector<Grid> neighbours;  // The frames before and after, as a flipbook goes round.
    if (!content.is_numbered && has_onion_skin_) {
        const int count = static_cast<int>(content.assets.sprites[cel_.sprite].frames.size());
        if (count > 1) neighbours.push_back(content.picture({cel_.sprite, (cel_.frame + count - 1) % count}));
        if (count > 2) neighbours.push_back(content.picture({cel_.sprite, (cel_.frame + 1) % count}));
    }
    const auto paint = [&](Point place, int colour, Rect square) {
        if (colour != Grid::none) return context.ui.fill(square, colour);
        draw_emptiness(context.ui, place, square);
        for (size_t i = 0; i < neighbours.size(); ++i)
            if (neighbours[i].at(place) != Grid::none)
                hatch(context.ui, square, i == 0 ? ink::red : ink::green, i == 1);
    };
    Grid grid = content.picture(cel_);
    if (grid_editor_.show(context, cel_.sprite, grid, Spelling::of_colours(), paint))
        context.draft.edit().set_picture(cel_, grid);
}

void SpritePage::show_palette(Ui& ui, int blank) {
    const auto swatch = [](int colour) {
        return colour < 0 ? Rect{98, 54, 126, 61}
                          : Rect::sized({98 + colour % 4 * 7, 25 + colour / 4 * 7}, 7, 7);
    };
    if (const int step = ui.typed('w') - ui.typed('q')) grid_editor_.choose_pen(grid_editor_.pen + step);
    grid_editor_.pen = std::clamp(grid_editor_.pen, blank, 15);
    ui.outline({97, 24, 127, 54}, ink::slate);
    for (int colour = blank; colour < 16; ++colour) {
        if (colour >= 0) ui.fill(swatch(colour), colour);
        if (colour < 0) ui.text("clear", swatch(colour).corner() + Point{4, 1}, ink::lavender);
        ui.hover(swatch(colour), colour < 0 ? "transparent" : "colour " + std::to_string(colour) + " (q w)");
        if (ui.clicked(swatch(colour))) grid_editor_.choose_pen(colour);
    }
    const Rect chosen = swatch(grid_editor_.pen);
    if (grid_editor_.pen >= 0) ui.outline(chosen, ink::black);
    ui.outline({chosen.left - 1, chosen.top - 1, chosen.right + 1, chosen.bottom + 1}, ink::white);
}

void SpritePage::show_frame_buttons(EditorContext& context) {
    constexpr int top = 97;
    Ui& ui = context.ui;
    const Sprite& sprite = context.content().assets.sprites[cel_.sprite];
    const auto edited = [&]() -> Sprite& { return context.draft.edit().assets.sprites[cel_.sprite]; };
    const auto count = [&] { return static_cast<int>(sprite.frames.size()); };
    int& frame = cel_.frame;
    frame = (std::min(frame, count() - 1) + ui.typed('.') - ui.typed(',') + count()) % count();

    if (ui.button({1, top}, Icon::add, "new frame, as this one (n)", 'n')) {
        context.draft.edit().add_frame(cel_);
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

void SpritePage::show_frames(EditorContext& context) {
    constexpr int shown = 8, side = 16;
    Ui& ui = context.ui;
    const Sprite& sprite = context.content().assets.sprites[cel_.sprite];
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
    ui.thumbnail(sprite.ticks > 0 ? current_frame(sprite, context.frame / context.frames_per_update)
                                  : sprite.frames[cel_.frame],
                 preview);
    ui.hover(preview, "as it moves in the game");
    const std::string size =
        std::to_string(sprite.frames[0].width) + "x" + std::to_string(sprite.frames[0].height);
    ui.text(size, {98, 91}, ink::lavender);
    ui.hover({98, 90, screen_side, 97}, size + " pixels; ctrl+e resizes");
}

void SpritePage::show_sheet(EditorContext& context) {
    Ui& ui = context.ui;
    sheet_.show(context, context.chosen(Kind::sprite));
    ui.number({98, 57}, "span", cel_.tiles, 1, 16, "sprites along a side");
    ui.text("flags", {99, 69}, ink::lavender);
    for (int flag = 0; flag < 8; ++flag) {
        const bool is_set = (context.content().rom[at::flags + cel_.sprite] >> flag & 1) != 0;
        const std::string digit = std::to_string(flag);
        if (ui.label_button(Rect::sized({99 + flag % 4 * 7, 77 + flag / 4 * 8}, 5, 7), digit, "flag " + digit,
                            is_set))
            context.draft.edit().rom[at::flags + cel_.sprite] ^= 1 << flag;
    }
}

void MapPage::show(EditorContext& context) {
    const Content& content = context.content();
    const int index = context.chosen(Kind::map);
    const Spelling spelling{content.names(Kind::sprite)};
    grid_editor_.pen = std::min(grid_editor_.pen, static_cast<int>(spelling.words.size()) - 1);
    if (int tile = grid_editor_.pen; tiles_.show(context, tile)) grid_editor_.choose_pen(tile);
    if (grid_editor_.pen >= 0)
        draw_tile(context, grid_editor_.pen, Rect::sized({118, 16}, tile_side, tile_side));

    Grid grid = content.map(index);
    const auto paint = [&](Point place, int sprite, Rect square) {
        if (sprite == grid.blank) return draw_emptiness(context.ui, place, square);
        context.ui.fill(square, ink::navy);
        draw_tile(context, sprite, square);
    };
    if (grid_editor_.show(context, index, grid, spelling, paint)) context.draft.edit().set_map(index, grid);
}

}  // namespace mote::editor
