// The part of Play that says what is in the host's menu.
#include <fmt/format.h>

#include "runtime/base/file_names.hpp"
#include "runtime/hosts/menu/time_text.hpp"
#include "runtime/hosts/play/licence_pages.hpp"
#include "runtime/hosts/play/play.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote {
namespace {

using Card = HostMenu::Card;

constexpr int numbered_slots = 6;

// It shows the game without the pause menu, which is open in every state that is saved from here.
Card card_of(const ConsoleState& state) {
    Card card{.caption = time_played(state.frame)};
    render(state.shown, card.picture.emplace());
    return card;
}

Card card_of(const Session& session, const std::optional<std::string>& bytes) {
    if (!bytes) return {.message = "empty"};
    Card card;
    try {
        const StateSummary summary = summary_of_state(*bytes);
        card = {.picture = summary.picture, .caption = time_played(summary.frame)};
        return card_of(session.read_own_state("state", unpack_state(*bytes))->console);
    } catch (const std::runtime_error& error) {
        card.message = cause_of(error, "state");
        return card;
    }
}

Card card_of_slot(const Session& session, const std::string& slot) try {
    const auto slots = session.slots();
    if (!slots) return {};
    Card card = card_of(session, slots->read(slot));
    if (const auto age = slots->age_of(slot)) card.detail = time_ago(*age);
    return card;
} catch (const FileError&) {
    return {.message = "the file cannot be read"};
}

std::optional<std::chrono::seconds> age_of_slot(const Session& session, const std::string& slot) try {
    const auto slots = session.slots();
    return slots ? slots->age_of(slot) : std::nullopt;
} catch (const FileError&) {
    return std::chrono::seconds::max();  // Choosing it tells what is wrong.
}

}  // namespace

HostMenu::Page Play::main_page() {
    const Cart& game = *session_.driver().first_cart();
    const std::string title = tidy_credit(game.title, game.dialect);
    HostMenu::Page page{title.empty() ? stem_of(game.path) : title, {}};
    const auto add = [&](const char* label, const char* detail, std::function<void()> choose) {
        const auto card = [this, detail] {
            Card present = card_of(session_.shown_console().state());
            present.detail = detail;
            return present;
        };
        page.entries.push_back({label, std::move(choose), card});
    };

    if (const SaveWriter* saves = session_.driver().saves(); saves != nullptr && saves->is_asking()) {
        add("keep other", "the stored save", [this] { answer_conflict(false); });
        add("keep this", "this play's save", [this] { answer_conflict(true); });
    }
    const bool is_online = session_.online() != nullptr;
    if (session_.has_slots() && !is_online) {
        add("save", "keep this moment", [this] { menu_.open([this] { return slot_page(true); }); });
        add("load", "go back to one", [this] { menu_.open([this] { return slot_page(false); }); });
    }
    page.entries.push_back(
        {"controls", [this] { options_.open_controls(); }, [this] { return options_.controls_card(); }});
    add("options", "sound and screen", [this] { options_.open_options(); });
    if (is_online || session_.may_host())
        add("online", "play with friends", [this] { menu_.open([this] { return online_page(); }); });
    if (const auto& shipped = session_.options().shipped) {
        add("licences", "made with mote", [this, &shipped] { open_licences(menu_, shipped->licences); });
    } else {
        add("library", "choose another game", [this] { session_.close_game(); });
    }
    add("quit", "see you soon", [this] { close(); });

    // It comes last, so that no other entry moves under the cursor when it comes and goes.
    if (const auto undoes = states_.undoes(); undoes != StateControls::Undoes::nothing && !is_online) {
        const auto card = [this] {
            Card earlier = card_of(session_, states_.undo_state());
            earlier.detail = "as it was";
            return earlier;
        };
        page.entries.push_back(
            {undoes == StateControls::Undoes::save ? "undo save" : "undo load", [this] { undo(); }, card});
    }
    return page;
}

HostMenu::Page Play::slot_page(bool saves) {
    HostMenu::Page page{saves ? "save" : "load", {}};
    std::vector<std::chrono::seconds> ages;
    const auto add = [&](const std::string& label, const std::string& slot) {
        std::function<void()> choose = [this, saves, slot, row = page.entries.size()] {
            if (row < numbered_slots) last_slot_ = row;
            notice_.post(saves ? states_.save(slot) : states_.load(slot));
            if (!saves) follow_load();
        };
        const auto age = age_of_slot(session_, slot);
        ages.push_back(age.value_or(std::chrono::seconds::max()));
        if (!saves && !age) choose = nullptr;
        page.entries.push_back(
            {label, choose, [this, slot] { return card_of_slot(session_, slot); }, saves && age});
    };
    for (int number = 1; number <= numbered_slots; ++number)
        add(fmt::format("slot {}", number), std::to_string(number));
    if (!saves) {
        add("quick save", slot::quick);
        add("last play", slot::resume);
        add("one before", slot::earlier);
    }
    // Until a slot has been used, a save starts at an empty or the oldest one, and a load at the newest.
    const auto likeliest = saves ? std::ranges::max_element(ages) : std::ranges::min_element(ages);
    page.first_selected = last_slot_.value_or(likeliest - ages.begin());
    return page;
}

}  // namespace mote
