#include "tools/editor/screens/sprite_page.hpp"

#include "runtime/machine/sprites.hpp"

namespace mote::editor {
namespace {

// Hatches a square: an earlier frame with one slant and a later one with the other.
void hatch(Ui& ui, Rect square, int colour, bool is_later) {
    for_each_point(square, [&](Point p) {
        if ((p.x + (is_later ? -p.y : p.y)) % 4 == 0) ui.fill(Rect::sized(p, 1, 1), colour);
    });
}

void show_tags(EditorContext& context, int sprite) {
    std::string tags;
    for (const std::string& tag : context.content().assets.sprites[sprite].tags) tags.append(tag).append(" ");
    if (context.ui.label_button(Rect::sized({context.page_area().right - 19, 17}, 17, 7), "tags",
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
    if (cel_.sprite != context.chosen(Kind::sprite)) {
        cel_ = {context.chosen(Kind::sprite), 0, cel_.tiles};
        times_each_frame_ = false;
    }
    lay_out(context);
    if (content.is_numbered) {
        show_sheet(context);
    } else {
        show_frame_buttons(context);
        show_frames(context);
        show_ticks(context);
        show_preview(context);
        show_tags(context, cel_.sprite);
    }
    show_palette(context.ui, content.is_numbered ? 0 : Grid::none);
    show_picture(context);
}

void SpritePage::lay_out(const EditorContext& context) {
    const Rect page = context.page_area();
    const int spare = std::min(context.ui.bounds().right, context.ui.bounds().bottom) - screen_side;
    const int side = 4 * std::min(7 + spare / 14, 20);
    palette_ = Rect::sized({page.right - 2 - side, 25}, side, side);
    foot_ = context.content().is_numbered
                ? TileStrip::area(context)
                : Rect{0, page.bottom - std::min(24 + spare / 8, 42), page.right, page.bottom};
}

void SpritePage::show_picture(EditorContext& context) {
    const Content& content = context.content();
    std::vector<Grid> neighbours;  // The frames before and after, as a flipbook goes round.
    if (!content.is_numbered && has_onion_skin_) {
        const int count = static_cast<int>(content.assets.sprites[cel_.sprite].frames.size());
        if (count > 1) neighbours.push_back(content.picture({cel_.sprite, (cel_.frame + count - 1) % count}));
        if (count > 2) neighbours.push_back(content.picture({cel_.sprite, (cel_.frame + 1) % count}));
    }
    const auto paint = [&](const Grid& grid, const GridView& view) {
        for_each_point(view.visible() & grid.bounds(), [&](Point p) {
            if (grid.at(p) != Grid::none) return context.ui.fill(view.square(p), grid.at(p));
            for (size_t i = 0; i < neighbours.size(); ++i)
                if (neighbours[i].at(p) != Grid::none)
                    hatch(context.ui, view.square(p), i == 0 ? ink::red : ink::green, i == 1);
        });
    };
    Grid grid = content.picture(cel_);
    const Rect area{0, 25, palette_.left - 2, foot_.top - 1};
    const Point zooms{1, std::clamp(std::min(area.width(), area.height()) / tile_side, 16, 32)};
    if (grid_editor_.show(context, grid, {cel_.sprite, area, zooms, Spelling::of_colours(), paint}))
        context.draft.edit().set_picture(cel_, grid);
}

void SpritePage::show_palette(Ui& ui, int blank) {
    const auto swatch = [&](int colour) {
        const int side = palette_.width() / 4;
        return colour < 0
                   ? Rect::sized({palette_.left, palette_.bottom + 1}, palette_.width(), 7)
                   : Rect::sized(palette_.corner() + Point{colour % 4 * side, colour / 4 * side}, side, side);
    };
    if (const int step = ui.typed('w') - ui.typed('q'))
        grid_editor_.choose_pen(Grid::single(std::clamp(grid_editor_.pen.at({}) + step, blank, 15)));
    if (grid_editor_.pen.at({}) < blank) grid_editor_.pen = Grid::single(blank);
    ui.outline(grown(palette_, 1), ink::slate);
    for (int colour = blank; colour < 16; ++colour) {
        colour < 0 ? ui.chequer(swatch(colour)) : ui.fill(swatch(colour), colour);
        if (colour < 0)
            ui.text("clear", swatch(colour).corner() + Point{palette_.width() / 2 - 10, 1}, ink::silver);
        ui.hover(swatch(colour), colour < 0 ? "transparent" : "colour " + std::to_string(colour) + " (q w)");
        if (ui.clicked(swatch(colour))) grid_editor_.choose_pen(Grid::single(colour));
    }
    const Rect chosen = swatch(grid_editor_.pen.at({}));
    if (grid_editor_.pen.at({}) >= 0) ui.outline(chosen, ink::black);
    ui.outline(grown(chosen, 1), ink::white);
}

void SpritePage::show_frame_buttons(EditorContext& context) {
    const int top = foot_.top;
    Ui& ui = context.ui;
    const Sprite& sprite = context.content().assets.sprites[cel_.sprite];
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
        context.draft.edit().swap_frames(cel_, frame + move);
        frame += move;
    }
    if (ui.button({25, top}, Icon::remove, "delete the frame") && count() > 1) {
        context.draft.edit().remove_frame(cel_);
        frame = std::min(frame, count() - 1);
    }
    if (ui.button({37, top}, Icon::onion, "onion: red before, green next", 'o', has_onion_skin_))
        has_onion_skin_ = !has_onion_skin_;
    ui.text(std::to_string(frame + 1) + "/" + std::to_string(count()), {50, top + 1}, ink::lavender);
}

void SpritePage::show_ticks(EditorContext& context) {
    Ui& ui = context.ui;
    const Sprite& sprite = context.content().assets.sprites[cel_.sprite];
    int ticks = ticks_of(sprite, cel_.frame);
    const auto set_all = [&] { set_ticks(context.draft.edit().assets.sprites[cel_.sprite], {ticks}); };
    times_each_frame_ |= !sprite.frame_ticks.empty();
    if (ui.button({84, foot_.top}, Icon::clock, "ticks for each frame (k)", 'k', times_each_frame_)) {
        times_each_frame_ = !times_each_frame_;
        if (!times_each_frame_) set_all();
    }
    if (!ui.number({92, foot_.top}, "ticks", ticks, times_each_frame_ ? 1 : 0, std::max(ticks, 999),
                   times_each_frame_ ? "updates that this frame lasts" : "updates a frame; 0: still"))
        return;
    times_each_frame_ ? context.draft.edit().set_frame_ticks(cel_, ticks) : set_all();
}

void SpritePage::show_frames(EditorContext& context) {
    const Rect strip{0, foot_.top + 8, foot_.right, foot_.bottom};
    const int side = strip.height(), shown = strip.width() / side;
    Ui& ui = context.ui;
    const Sprite& sprite = context.content().assets.sprites[cel_.sprite];
    const int count = static_cast<int>(sprite.frames.size());
    cel_.frame = std::clamp(cel_.frame - ui.wheel(strip), 0, count - 1);
    const int first = cel_.frame / shown * shown;
    for (int i = first; i < std::min(count, first + shown); ++i) {
        const Rect area = Rect::sized({(i - first) * side, strip.top}, side, side);
        ui.outline(area, i == cel_.frame ? ink::white : ink::slate);
        ui.thumbnail(sprite.frames[i], grown(area, -1));
        if (const std::string ticks = std::to_string(ticks_of(sprite, i)); times_each_frame_) {
            const Rect label =
                Rect::sized({area.left + 1, area.bottom - 7}, 4 * static_cast<int>(ticks.size()), 6);
            ui.fill(label, ink::black);
            ui.text(ticks, label.corner() + Point{0, 1}, ink::yellow);
        }
        ui.hover(area, "frame " + std::to_string(i + 1) + " (, . or wheel)");
        if (ui.clicked(area)) cel_.frame = i;
    }
}

void SpritePage::show_preview(EditorContext& context) const {
    Ui& ui = context.ui;
    const Sprite& sprite = context.content().assets.sprites[cel_.sprite];
    const Rect preview =
        Rect::sized({palette_.left, palette_.bottom + 10}, palette_.width(), palette_.width() - 2);
    ui.fill(preview, ink::black);
    ui.thumbnail(sprite.ticks > 0 ? current_frame(sprite, context.frame / context.frames_per_update)
                                  : sprite.frames[cel_.frame],
                 preview);
    ui.hover(preview, "as it moves in the game");
    const std::string size =
        std::to_string(sprite.frames[0].width) + "x" + std::to_string(sprite.frames[0].height);
    ui.text(size, {preview.left, preview.bottom + 2}, ink::lavender);
    ui.hover(Rect::sized({preview.left, preview.bottom + 1}, preview.width(), 7),
             size + " pixels; ctrl+e resizes");
}

void SpritePage::show_sheet(EditorContext& context) {
    Ui& ui = context.ui;
    if (const auto block = sheet_.show(context, Grid::single(cel_.sprite)))
        context.chosen(Kind::sprite) = block->at({});
    const Point corner{palette_.left, palette_.bottom + 4};
    ui.number(corner, "span", cel_.tiles, 1, 16, "sprites along a side");
    ui.text("flags", corner + Point{1, 12}, ink::lavender);
    for (int flag = 0; flag < 8; ++flag) {
        const bool is_set = (context.content().rom[at::flags + cel_.sprite] >> flag & 1) != 0;
        const std::string digit = std::to_string(flag);
        if (ui.label_button(Rect::sized(corner + Point{1 + flag % 4 * 7, 20 + flag / 4 * 8}, 5, 7), digit,
                            "flag " + digit, is_set))
            context.draft.edit().rom[at::flags + cel_.sprite] ^= 1 << flag;
    }
}

HelpLines sprite_help() {
    return {
        {"", "sprites"},     {", .", "previous, next frame"}, {"n", "new frame"}, {"< >", "move the frame"},
        {"o", "onion skin"}, {"k", "ticks for each frame"},   {"t", "tags"}};
}

}  // namespace mote::editor
