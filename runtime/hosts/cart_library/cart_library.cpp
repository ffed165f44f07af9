// The part of CartLibrary that follows the player's input.
#include "runtime/hosts/cart_library/cart_library.hpp"

#include <algorithm>
#include <cctype>

#include "runtime/base/file_names.hpp"
#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/machine/font.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "runtime/session/keys.hpp"

namespace mote {

using Tab = Shelf::Tab;

CartLibrary::CartLibrary(Session& session)
    : session_(session),
      memory_(session.options().save_folder),
      index_(session.options().root, session.options().save_folder),
      is_grid_(!memory_.has(remembered::view, "list")) {}

void CartLibrary::start() {
    if (const std::string& folder = session_.options().library_folder; !folder.empty())
        return show_folder(folder);
    has_started_ = true;
    if (!last_played_.empty()) {
        shelf_.show_folder(full_path(folder_of(zip_holding(last_played_).value_or(last_played_))), true);
        shelf_.select(zip_holding(last_played_).value_or(last_played_));
    } else if (has_carts(".")) {
        shelf_.show_folder(full_path("."), true);
    } else {
        shelf_.show(Tab::recent);
        if (shelf_.size() == 0) shelf_.show(Tab::folders);
    }
}

void CartLibrary::show_folder(const std::string& folder) {
    const std::string path = full_path(folder);
    if (!has_zip_name(path)) memory_.set(remembered::folder, path);
    shelf_.show_folder(path, true);
    menu_.close();
    focus_ = Focus::files;
    has_started_ = is_new_list_ = true;
}

void CartLibrary::note_played(const std::string& cart) {
    if (is_stream(cart)) return;
    last_played_ = full_path(cart);
    memory_.set(remembered::played, last_played_);
}

void CartLibrary::name_buttons(const ButtonNames& names) {
    is_picture_stale_ |= names.o != names_.o || names.x != names_.x || names.pause != names_.pause;
    names_ = names;
    menu_.name_buttons(names);
}

MenuSound CartLibrary::step(const Input& live) {
    const bool is_back = std::exchange(games_seen_, session_.games_left()) != session_.games_left();
    if (is_back || !has_started_) {
        has_started_ ? shelf_.reload() : start();
        input_.ignore_held();
        is_new_list_ = true;
    }
    const MenuSound sound = react(session_.input_without_game(live));
    if (session_.has_game()) return sound;
    is_picture_stale_ |= sound != MenuSound::none;
    follow_reading(std::exchange(is_new_list_, false));
    session_.pass_frame_without_game(picture());
    return sound;
}

void CartLibrary::follow_reading(bool is_new_list) {
    using std::chrono::milliseconds;
    // A short wait spares a new list from being seen half read.
    const milliseconds patience{!session_.options().has_player ? 1000 : is_new_list ? 15 : 0};
    for (int turn = 0; turn < 2 || (!session_.options().has_player && index_.is_busy()); ++turn) {
        if (turn > 0) is_picture_stale_ |= shelf_.follow_index(patience);
        scroll();
        const auto [first, end] = files_in_view();
        std::vector<std::string> paths;
        // The next row is read ahead.
        for (size_t i = first; i < std::min(shelf_.size(), end + columns()); ++i) {
            if (!shelf_.at(i).is_folder)
                paths.insert(i == shelf_.selected() ? paths.begin() : paths.end(), shelf_.at(i).path);
        }
        index_.look_at(paths);
    }
    const int distance = first_row_ * row_pitch() - scroll_;
    const bool glides = !is_new_list && std::abs(distance) <= 2 * files_area().height();
    scroll_ += glides ? distance - distance * 2 / 3 : distance;
    is_picture_stale_ |= distance != 0 || is_new_list;
}

void CartLibrary::scroll() {
    const int row = static_cast<int>(shelf_.selected()) / columns();
    const int last_row = (static_cast<int>(shelf_.size()) - 1) / columns();
    first_row_ = std::max(0, std::min(std::clamp(first_row_, row + 1 - rows(), row), last_row + 1 - rows()));
}

MenuSound CartLibrary::react(const Input& input) {
    MenuPresses presses = input_.follow(input);
    is_picture_stale_ |= presses.pointer.has_value() || presses.buttons != 0;
    if (!message_.empty()) {
        if ((presses.buttons == 0 || presses.repeats > 0) && !presses.is_click && !presses.is_right_click)
            return MenuSound::none;
        message_.clear();
        return MenuSound::back;
    }
    if (menu_.is_open()) return menu_.feed(presses);

    const MenuSound typing = follow_keys(input);
    if (typing != MenuSound::none && presses.buttons == 0) return typing;
    hint_bar().follow_click(presses);
    if (const MenuSound sound = follow_mouse(presses); sound != MenuSound::none) return sound;
    if (focus_ == Focus::files) return work_files(presses);
    if (focus_ == Focus::bar) return work_bar(presses);
    if (const auto letter = letters_.feed(presses)) return type(*letter);
    return presses.buttons != 0 ? MenuSound::move : MenuSound::none;
}

MenuSound CartLibrary::type(char letter) {
    constexpr size_t longest_search = 20;
    std::string words = shelf_.words();
    if (letter == '\r' || (letter == '\b' && words.empty())) {
        focus_ = Focus::files;
        if (letter == '\b') is_new_list_ = shelf_.go_back();
        return letter == '\r' ? MenuSound::choose : MenuSound::back;
    }
    if (letter != '\b' && words.size() >= longest_search) return MenuSound::refuse;
    letter == '\b' ? words.pop_back() : words.push_back(letter);
    shelf_.search_for(words);
    return MenuSound::move;
}

MenuSound CartLibrary::follow_keys(const Input& input) {
    MenuSound sound = MenuSound::none;
    for (const uint8_t code : input.moment.typed + input.moment.pasted) {
        // Shift with a letter types its glyph.
        const bool is_shifted = code >= first_wide_glyph && code < first_wide_glyph + 26;
        const bool is_letter =
            is_shifted || (code > ' ' && code < 0x7f) || (code == ' ' && !shelf_.words().empty());
        if (!is_letter && code != '\b') continue;
        sound = type(is_shifted ? static_cast<char>('a' + code - first_wide_glyph)
                                : static_cast<char>(std::tolower(code)));
        focus_ = Focus::files;
    }
    const auto pressed = input.held.keys & ~std::exchange(keys_, input.held.keys);
    const auto has = [&](Key key) { return pressed[static_cast<size_t>(key)]; };
    // A long list is crossed in twenty presses.
    const auto page = std::max<int64_t>(rows(), std::ssize(shelf_) / columns() / 20) * columns();
    const int64_t distance = (has(Key::page_down) - has(Key::page_up)) * page +
                             (has(Key::end) - has(Key::home)) * std::ssize(shelf_);
    if (distance == 0) return sound;
    focus_ = Focus::files;
    return move_by(distance);
}

MenuSound CartLibrary::follow_mouse(MenuPresses& presses) {
    if (presses.wheel != 0 && shelf_.size() > 0) {
        first_row_ -= presses.wheel * (is_grid_ ? 1 : 3);
        const int row = static_cast<int>(shelf_.selected()) / columns();
        is_picture_stale_ = true;
        return move_by(int64_t{std::clamp(row, first_row_, first_row_ + rows() - 1) - row} * columns());
    }
    if (!presses.pointer || (focus_ == Focus::letters && LetterBoard::area.contains(*presses.pointer)))
        return MenuSound::none;
    const Point at = *presses.pointer;
    for (int button = 0; button < bar_size && presses.is_click; ++button) {
        if (area_on_bar(button).contains(at)) return press_on_bar(button);
    }
    if (presses.is_click && place_area().contains(at)) {
        focus_ = shelf_.tab() == Tab::search ? Focus::letters : Focus::files;
        if (!shelf_.folder().empty()) presses.buttons = bit(Button::x);
        return MenuSound::none;
    }
    if (!files_area().contains(at) || shelf_.size() == 0) return MenuSound::none;
    if (presses.is_click && at.x >= screen_side - 3) {  // The scroll bar.
        shelf_.select((at.y - files_area().top) * (shelf_.size() - 1) / (files_area().height() - 1));
        return MenuSound::move;
    }
    const bool is_pressed = presses.is_click || presses.is_right_click;
    const auto [first, end] = files_in_view();
    for (size_t index = first; index < end; ++index) {
        // While the list glides, a row that is on its way out must not pull it back.
        const int row = static_cast<int>(index) / columns() - first_row_;
        if (!area_of_file(index).contains(at) || row < 0 || row >= rows() ||
            (focus_ == Focus::letters && !is_pressed))
            continue;
        shelf_.select(index);
        focus_ = Focus::files;
        if (presses.is_click) presses.buttons = bit(Button::o);
    }
    if (presses.is_right_click) presses.buttons = bit(Button::pause);
    return MenuSound::none;
}

MenuSound CartLibrary::work_bar(const MenuPresses& presses) {
    if (presses.repeats > 0) return MenuSound::none;
    if (presses.across() != 0) {
        on_bar_ = (on_bar_ + presses.across() + bar_size) % bar_size;
        if (on_bar_ < view_button && static_cast<Tab>(on_bar_) != shelf_.tab())
            show(static_cast<Tab>(on_bar_));
        return MenuSound::move;
    }
    if (presses.has(Button::o)) return press_on_bar(on_bar_);
    if (presses.has(Button::down)) {
        if (static_cast<Tab>(on_bar_) == Tab::search && shelf_.words().empty()) return press_on_bar(on_bar_);
        focus_ = Focus::files;
        return MenuSound::move;
    }
    if (!presses.has(Button::pause) && !presses.has(Button::x)) return MenuSound::none;
    open_menu();
    return MenuSound::choose;
}

MenuSound CartLibrary::press_on_bar(int button) {
    if (button == view_button) {
        toggle_view();
    } else if (button == options_button) {
        wants_options_ = true;
    } else {
        const auto tab = static_cast<Tab>(button);
        if (tab != shelf_.tab()) show(tab);
        focus_ = tab == Tab::search ? Focus::letters : Focus::files;
    }
    return MenuSound::choose;
}

MenuSound CartLibrary::turn_tab(int way) {
    if (!has_started_ || menu_.is_open() || !message_.empty()) return MenuSound::none;
    press_on_bar((static_cast<int>(shelf_.tab()) + way + view_button) % view_button);
    is_picture_stale_ = true;
    return MenuSound::move;
}

void CartLibrary::show(Tab tab) {
    shelf_.show(tab);
    is_new_list_ = true;
}

MenuSound CartLibrary::work_files(const MenuPresses& presses) {
    if (presses.has(Button::o)) return choose();
    if (presses.has(Button::pause)) {
        open_menu();
        return MenuSound::choose;
    }
    if (presses.has(Button::x) && shelf_.go_back()) {
        is_new_list_ = true;
        return MenuSound::back;
    }
    const bool is_at_top = std::cmp_less(shelf_.selected(), columns());
    if (presses.has(Button::x) || (presses.repeats == 0 && presses.has(Button::up) && is_at_top) ||
        (presses.across() != 0 && shelf_.size() == 0)) {
        focus_ = Focus::bar;
        on_bar_ = static_cast<int>(shelf_.tab());
        return presses.across() != 0 ? work_bar(presses) : MenuSound::move;
    }
    // A direction that is held for long goes faster.
    const int rows_moved = presses.down() * (presses.repeats < 30 ? 1 : presses.repeats < 60 ? 4 : 16);
    const bool is_at_end = shelf_.selected() / columns() == (shelf_.size() - 1) / columns();
    if ((rows_moved < 0 && is_at_top) || (rows_moved > 0 && is_at_end)) return MenuSound::none;
    return move_by(rows_moved * columns() + presses.across() * (is_grid_ ? 1 : rows()));
}

MenuSound CartLibrary::move_by(int64_t distance) {
    if (shelf_.size() == 0) return MenuSound::none;
    const size_t index =
        std::clamp<int64_t>(static_cast<int64_t>(shelf_.selected()) + distance, 0, std::ssize(shelf_) - 1);
    if (index == shelf_.selected()) return MenuSound::none;
    shelf_.select(index);
    return MenuSound::move;
}

}  // namespace mote
