// The part of CartLibrary that starts games, and says what is in its menu.
#include <fmt/format.h>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/hosts/cart_library/cart_library.hpp"
#include "runtime/hosts/cart_library/covers.hpp"
#include "runtime/hosts/menu/time_text.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

// A card with the file's cover on it.
std::function<HostMenu::Card()> card_for(const std::optional<ListedFile>& file, const CartIndex& index,
                                         const std::string& detail) {
    return [file, &index, detail] {
        HostMenu::Card card{.detail = detail};
        const auto pictures = file ? index.pictures(file->path) : nullptr;
        if (pictures) card.picture = pictures->label;
        if (!card.picture) card.message = file ? title_of(*file, index) : "mote";
        return card;
    };
}

}  // namespace

MenuSound CartLibrary::choose() {
    if (shelf_.size() == 0) return MenuSound::refuse;
    shelf_.select(shelf_.selected());
    const ListedFile file = shelf_.at(shelf_.selected());
    const CartFacts* facts = file.is_folder ? nullptr : &index_.read_now(file.path);
    if (facts == nullptr || facts->games > 1) {
        shelf_.show_folder(file.path, false);
        is_new_list_ = true;
    } else if (!facts->error.empty()) {
        message_ = facts->error;
    } else if (index_.pictures(file.path)->last_play) {
        open_menu();
    } else {
        open_game(facts->cart, false);
    }
    return message_.empty() ? MenuSound::choose : MenuSound::refuse;
}

void CartLibrary::open_game(const std::string& cart, bool resumes) {
    menu_.close();
    try {
        session_.open(cart, resumes);
        index_.set_list({}, false);  // The game is to have the processor.
    } catch (const std::runtime_error& error) {
        write_error(error.what());
        message_ = replace_all(error.what(), folder_of(cart), "");
    }
}

void CartLibrary::toggle_view() {
    is_grid_ = !is_grid_;
    memory_.set(remembered::view, "list", !is_grid_);
    is_new_list_ = true;
}

void CartLibrary::open_menu() {
    std::optional<ListedFile> file;
    if (shelf_.size() > 0 && focus_ == Focus::files) {
        shelf_.select(shelf_.selected());
        file = shelf_.at(shelf_.selected());
        if (!file->is_folder) index_.read_now(file->path);
    }
    menu_.open([this, file] { return menu_page(file); });
}

void CartLibrary::add_cart_entries(HostMenu::Page& page, const ListedFile& file) {
    const CartFacts& facts = *index_.facts(file.path);
    const auto pictures = index_.pictures(file.path);
    const auto start = [this, cart = facts.cart](bool resumes) {
        return [=, this] { open_game(cart, resumes); };
    };
    if (pictures && pictures->last_play) {
        const auto& [picture, frame, age] = *pictures->last_play;
        HostMenu::Card card{.picture = picture, .caption = time_played(frame), .detail = time_ago(age)};
        page.entries.push_back({"continue", start(true), [card] { return card; }});
    }
    if (!facts.error.empty()) {
        page.entries.push_back(
            {"play", nullptr, [card = HostMenu::Card{.message = facts.error}] { return card; }});
    } else if (facts.games == 1) {
        page.entries.push_back({page.entries.empty() ? "play" : "new game", start(false),
                                card_for(file, index_, "from the start")});
    }

    // A zip of one game is remembered by its cart, as a played one is.
    const bool is_favourite = memory_.has(remembered::favourite, facts.cart);
    const auto toggle = [this, is_favourite, cart = facts.cart] {
        memory_.set(remembered::favourite, cart, !is_favourite);
        if (shelf_.tab() == Shelf::Tab::favourites) shelf_.reload();
    };
    page.entries.push_back(
        {"favourite", toggle,
         card_for(file, index_, is_favourite ? "one of your favourites" : "add it to your favourites"),
         is_favourite});
}

HostMenu::Page CartLibrary::menu_page(const std::optional<ListedFile>& file) {
    HostMenu::Page page{file ? title_of(*file, index_) : "library", {}};
    const auto add = [&](const std::string& label, const std::string& detail,
                         const std::function<void()>& act) {
        const auto act_and_close = [this, act] {
            menu_.close();
            act();
        };
        page.entries.push_back({label, act_and_close, card_for(file, index_, detail)});
    };
    if (file && !file->is_folder) add_cart_entries(page, *file);
    if (file && file->is_folder) {
        add("open", "look inside", [this] { choose(); });
        const bool is_kept = memory_.has(remembered::folder, file->path);
        add(is_kept ? "forget" : "remember",
            is_kept ? "unlist it. its files stay" : "list it among your folders",
            [this, is_kept, path = file->path] {
                memory_.set(remembered::folder, path, !is_kept);
                shelf_.reload();
            });
    }
    add("search", "by name, title or author", [this] { press_on_bar(static_cast<int>(Shelf::Tab::search)); });
    add(is_grid_ ? "list view" : "grid view", is_grid_ ? "show names" : "show labels",
        [this] { toggle_view(); });
    if (shelf_.parts() > 0) {
        add(shelf_.shows_parts() ? "hide parts" : "show parts",
            fmt::format("{} carts that others load", shelf_.parts()),
            [this] { shelf_.show_parts(!shelf_.shows_parts()); });
    }
    add("options", "sound, screen and controls", [this] { wants_options_ = true; });
    add("quit", "see you soon", [this] { has_quit_ = true; });
    return page;
}

}  // namespace mote
