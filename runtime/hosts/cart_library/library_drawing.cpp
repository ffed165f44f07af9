// The part of CartLibrary that says how it looks. From the top: the bar of tabs, the place, the files, a
// caption for the one that is selected, and the hints.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/hosts/cart_library/cart_library.hpp"
#include "runtime/hosts/cart_library/covers.hpp"
#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/hosts/menu/time_text.hpp"

namespace mote {
namespace {

constexpr Rect bar_area{0, 0, screen_side, 11};
constexpr Rect caption_area{0, 104, screen_side, HintBar::area.top};
constexpr int tile_side = 39;

namespace icon {
constexpr std::string_view play = "#|##|###|##|#";
constexpr std::string_view heart = "##.##|#####|#####|.###|..#";
constexpr std::string_view folder = "##|#####|#####|#####|#####";
constexpr std::string_view warning = ".#|.#|.#||.#";
constexpr std::string_view back = "..#|.#|#|.#|..#";
}  // namespace icon

struct BarButton {
    std::string_view name;
    std::string_view icon;
    uint8_t shade;
    std::string_view when_empty{};
};

constexpr BarButton bar_buttons[] = {
    {"continue", "..###|.#...#|#..#..#|#..##.#|#.....#|.#...#|..###", colour::green,
     "the games that you play will wait for you here"},
    {"favourites", "|.##.##|#######|#######|.#####|..###|...#", colour::pink,
     "no favourites yet. add one from a cart's menu"},
    {"folders", "|###|#######|#.....#|#######|#######|#######", colour::orange, "no carts here"},
    {"search", ".###|#...#|#...#|#...#|.####|.....#|......#", colour::blue, "nothing found"},
    {"list view", "|#.#####||#.#####||#.#####", colour::white},
    {"options", "...#|.#####|.##.##|##...##|.##.##|.#####|...#", colour::white},
};
constexpr BarButton grid_button{"grid view", "###.###|###.###|###.###||###.###|###.###|###.###",
                                colour::white};

std::string byline(const ListedFile& file, const CartFacts& facts) {
    if (facts.games > 1) return fmt::format("{} games", facts.games);
    if (facts.author.empty()) return file.name;
    return ((" " + lower_case(facts.author)).find(" by") != std::string::npos ? "" : "by ") + facts.author;
}

}  // namespace

Rect CartLibrary::area_on_bar(int button) {
    constexpr int width = 13;
    const int left =
        button < view_button ? 1 + button * width : screen_side - 1 - (bar_size - button) * width;
    return {left, bar_area.top, left + width, bar_area.bottom};
}

Rect CartLibrary::place_area() {
    return {0, bar_area.bottom, screen_side, 20};
}

Rect CartLibrary::files_area() const {
    return {0, place_area().bottom, screen_side,
            focus_ == Focus::letters ? LetterBoard::area.top : caption_area.top};
}

Rect CartLibrary::area_of_file(size_t index) const {
    const int top = files_area().top + static_cast<int>(index) / columns() * row_pitch() - scroll_;
    if (!is_grid_) return Rect::sized({1, top + 1}, 73, row_pitch());
    return Rect::sized({2 + static_cast<int>(index) % columns() * row_pitch(), top + 1}, tile_side,
                       tile_side);
}

std::pair<size_t, size_t> CartLibrary::files_in_view() const {
    const int target = first_row_ * row_pitch();
    const int top = std::abs(target - scroll_) > 2 * files_area().height() ? target : scroll_;
    const size_t first = top / row_pitch();
    const size_t end = (top + rows() * row_pitch() - 1) / row_pitch() + 1;
    return {std::min(shelf_.size(), first * columns()), std::min(shelf_.size(), end * columns())};
}

HintBar CartLibrary::hint_bar() const {
    if (focus_ == Focus::letters)
        return {names_, {{Button::o, "type"}, {Button::x, "erase"}, {Button::pause, "done"}}};
    if (focus_ == Focus::bar) return {names_, {{Button::o, "open"}, {Button::pause, "menu"}}};
    HintBar bar{names_,
                {{Button::x, shelf_.folder().empty() && shelf_.tab() != Shelf::Tab::search ? "tabs" : "back"},
                 {Button::pause, "menu"}}};
    if (const ListedFile* file = shelf_.selected_file())
        bar.hints.insert(bar.hints.begin(), {Button::o, file->is_folder ? "open" : "play"});
    return bar;
}

const Picture& CartLibrary::picture() {
    if (std::exchange(is_picture_stale_, false)) draw();
    return picture_;
}

void CartLibrary::draw() {
    picture_.fill(colour::night);
    draw_files();
    draw_place();
    draw_bar();
    focus_ == Focus::letters ? letters_.draw(picture_) : draw_caption();
    hint_bar().draw(picture_);
    if (menu_.is_open()) menu_.draw(picture_);
    if (!message_.empty()) draw_message_box(picture_, message_, "this cart cannot be played");
}

void CartLibrary::draw_bar() {
    const auto look_of = [&](int button) {
        return button == view_button && !is_grid_ ? grid_button : bar_buttons[button];
    };
    const int tab = static_cast<int>(shelf_.tab());
    const int named = focus_ == Focus::bar ? on_bar_ : tab;
    fill_area(picture_, bar_area, colour::plum);
    for (int button = 0; button < bar_size; ++button) {
        const Rect area = area_on_bar(button);
        const bool is_focused = focus_ == Focus::bar && button == on_bar_;
        if (button == tab)
            fill_rounded(picture_, {area.left, area.top + 1, area.right, area.bottom + 1}, colour::night);
        if (is_focused)
            fill_rounded(picture_, {area.left, area.top + 1, area.right, area.bottom + 1}, colour::red);
        draw_icon(picture_, look_of(button).icon, area.corner() + Point{3, 2 + (button == tab || is_focused)},
                  is_focused      ? colour::white
                  : button == tab ? look_of(button).shade
                                  : colour::lavender);
    }
    const Point middle{(area_on_bar(view_button - 1).right + area_on_bar(view_button).left) / 2 + 1, 3};
    draw_centred(picture_, look_of(named).name, middle + Point{0, 1}, colour::night);
    draw_centred(picture_, look_of(named).name, middle, colour::white);
}

void CartLibrary::draw_place() {
    // Its last row is left for the frame around a tile, unless the tiles are passing under it.
    fill_area(picture_, place_area() - Point{0, scroll_ == first_row_ * row_pitch() ? 1 : 0}, colour::night);
    Point at{2, place_area().top + 2};
    const bool is_searching = shelf_.tab() == Shelf::Tab::search;
    const int percent = is_searching && index_.is_busy() ? index_.percent_read() : 100;
    const std::string count = percent < 100 ? fmt::format("read {}%", percent)
                              : shelf_.size() == 0
                                  ? ""
                                  : fmt::format("{}/{}", shelf_.selected() + 1, shelf_.size());
    draw_from_right(picture_, count, {screen_side - 2, at.y}, colour::lavender);
    if (is_searching) {
        draw_text(picture_, shelf_.words(), at, colour::yellow);
        at.x += text_width(shelf_.words());
        fill_area(picture_, Rect::sized(at, 3, 5), colour::red);
        if (!shelf_.words().empty()) return;
    }
    if (!shelf_.folder().empty()) draw_icon(picture_, icon::back, at, colour::pink);
    if (is_searching || !shelf_.folder().empty()) at.x += 5;
    // The end of a path says the most.
    std::string place = (is_searching ? "in " : "") + plain_letters(shelf_.place());
    if (const size_t room = 28 - count.size(); place.size() > room)
        place.replace(0, place.size() - room + 2, "..");
    draw_text(picture_, place, at, colour::lavender);
}

void CartLibrary::draw_files() {
    const Rect area = files_area();
    if (shelf_.size() == 0) {
        const BarButton& tab = bar_buttons[static_cast<int>(shelf_.tab())];
        const std::string_view why = !shelf_.trouble().empty() ? std::string_view(shelf_.trouble())
                                     : index_.is_busy()        ? "looking..."
                                                               : tab.when_empty;
        Point at{screen_side / 2, area.top + area.height() / 3};
        draw_icon(picture_, tab.icon, at - Point{4, 6}, tab.shade);
        for (const std::string& line : wrap_text(why, 24, 5))
            draw_centred(picture_, line, at = at + Point{0, 7}, colour::silver);
        return;
    }
    const auto [first, end] = files_in_view();
    for (size_t index = first; index < end; ++index) is_grid_ ? draw_tile(index) : draw_row(index);
    if (!is_grid_) {
        const Rect cover = Rect::sized({76, area.top + 2}, 48, 48);
        const ListedFile& file = shelf_.at(shelf_.selected());
        draw_cover(picture_, cover, file, index_, shelf_.tab() == Shelf::Tab::recent);
        Point at{cover.left + cover.width() / 2 + 1, cover.bottom - 3};
        constexpr size_t room = 12;
        std::string name = file.is_folder ? "" : file.name;
        if (name.size() > room)
            name.insert(std::min(name.find('.'), name.size()), " ");  // It breaks at a space.
        for (const std::string& line : wrap_text(name, room, 4))
            draw_centred(picture_, line, at = at + Point{0, 6}, colour::lavender);
    }

    const int64_t all_rows = (std::ssize(shelf_) - 1) / columns() + 1;
    if (all_rows <= rows()) return;
    const auto length = static_cast<int>(std::max<int64_t>(5, int64_t{area.height()} * rows() / all_rows));
    const auto top =
        static_cast<int>(int64_t{area.height() - length} * scroll_ / ((all_rows - rows()) * row_pitch()));
    fill_area(picture_, {screen_side - 1, area.top, screen_side, area.bottom}, colour::navy);
    fill_area(picture_, Rect::sized({screen_side - 1, area.top + top}, 1, length), colour::pink);
}

void CartLibrary::draw_tile(size_t index) {
    const ListedFile& file = shelf_.at(index);
    const Rect area = area_of_file(index);
    if (index == shelf_.selected()) {
        fill_rounded(picture_, grown(area, 2), focus_ == Focus::files ? colour::yellow : colour::lavender);
        fill_area(picture_, grown(area, 1), colour::night);
    }
    draw_cover(picture_, area, file, index_, shelf_.tab() == Shelf::Tab::recent);

    const auto badge = [&](Point corner, std::string_view rows_of_icon, int inset, uint8_t shade) {
        fill_rounded(picture_, Rect::sized(corner, 9, 9), colour::black);
        draw_icon(picture_, rows_of_icon, corner + Point{inset, 2}, shade);
    };
    const CartFacts* facts = index_.facts(file.path);
    const auto pictures = index_.pictures(file.path);
    if (facts == nullptr || !pictures) return;
    const Point low{area.right - 9, area.bottom - 9};
    if (memory_.has(remembered::favourite, facts->cart))
        badge({low.x, area.top}, icon::heart, 2, colour::pink);
    if (pictures->last_play) badge(low, icon::play, 3, colour::green);
    if (!facts->error.empty()) badge(low, icon::warning, 3, colour::red);
}

void CartLibrary::draw_row(size_t index) {
    const ListedFile& file = shelf_.at(index);
    const Rect area = area_of_file(index);
    const CartFacts* facts = index_.facts(file.path);
    const auto pictures = index_.pictures(file.path);
    const bool is_selected = index == shelf_.selected();
    const bool is_broken = facts != nullptr && !facts->error.empty();
    if (is_selected)
        fill_rounded(picture_, {area.left, area.top, area.right, area.bottom - 1},
                     focus_ == Focus::files ? colour::plum : colour::navy);

    const Point at = area.corner() + Point{2, 1};
    if (file.is_folder || (facts != nullptr && facts->games > 1)) {
        draw_icon(picture_, icon::folder, at, file.is_folder ? colour::orange : colour::blue);
    } else if (is_broken) {
        draw_icon(picture_, icon::warning, at + Point{1, 0}, colour::red);
    } else if (facts != nullptr && memory_.has(remembered::favourite, facts->cart)) {
        draw_icon(picture_, icon::heart, at, colour::pink);
    } else if (pictures && pictures->last_play) {
        draw_icon(picture_, icon::play, at + Point{1, 0}, colour::green);
    }
    draw_text(picture_, one_line(title_of(file, index_), 16), at + Point{7, 0},
              is_selected ? colour::white
              : is_broken ? colour::lavender
                          : colour::silver);
}

void CartLibrary::draw_caption() {
    constexpr size_t columns_of_text = 31;
    fill_area(picture_, caption_area, colour::navy);
    const ListedFile* file = shelf_.selected_file();
    if (file == nullptr) return;
    const auto write = [&](int line, std::string_view text, uint8_t shade) {
        draw_text(picture_, one_line(text, columns_of_text), caption_area.corner() + Point{2, 2 + line * 6},
                  shade);
    };
    const CartFacts* facts = index_.facts(file->path);
    const auto pictures = index_.pictures(file->path);
    write(0, title_of(*file, index_), colour::white);
    if (!shelf_.trouble().empty()) return write(1, shelf_.trouble(), colour::orange);
    if (file->is_folder) {
        const std::string where = plain_letters(file->path);
        return write(1, where.substr(where.size() - std::min(where.size(), columns_of_text)),
                     colour::lavender);
    }
    if (facts == nullptr) return;
    if (!facts->error.empty()) {
        const size_t cause = facts->error.find(": ");
        return write(1, facts->error.substr(cause == std::string::npos ? 0 : cause + 2), colour::red);
    }
    if (shelf_.tab() == Shelf::Tab::recent && pictures && pictures->last_play)
        return write(1, time_played(pictures->last_play->frame) + ", " + time_ago(pictures->last_play->age),
                     colour::green);
    write(1, byline(*file, *facts), colour::lavender);
}

}  // namespace mote
