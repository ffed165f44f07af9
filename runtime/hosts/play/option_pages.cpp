#include "runtime/hosts/play/option_pages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/hosts/menu/overlay.hpp"

namespace mote {
namespace {

constexpr std::array<const char*, pad_action_count> action_names{
    "left",  "right",     "up",     "down",       "o button",  "x button",
    "pause", "this menu", "rewind", "quick save", "quick load"};

std::string name_of(PadAction action) {
    return action_names[static_cast<size_t>(action)];
}

HostMenu::Entry choice_entry(std::string label, std::string value, std::string help,
                             std::function<void(int)> adjust) {
    return {.label = std::move(label),
            .values = {std::move(value)},
            .adjust = std::move(adjust),
            .help = std::move(help)};
}

std::string on_or_off(bool is_on) {
    return is_on ? "on" : "off";
}

}  // namespace

void OptionPages::open_options() {
    menu_.open([this] { return options_page(); });
}

void OptionPages::open_controls() {
    keyboard_player_ = 0;
    menu_.open([this] { return controls_page(); });
}

HostMenu::Page OptionPages::options_page() {
    const PlayerSettings& now = settings_.now();
    HostMenu::Page page{"options", {}};
    const auto add = [&](const char* label, const std::string& value, const std::string& help,
                         void (*edit)(PlayerSettings&, int)) {
        page.entries.push_back(choice_entry(label, value, help, [this, edit](int way) {
            settings_.change([&](PlayerSettings& settings) { edit(settings, way); });
        }));
    };
    add("volume", "", fmt::format("{}%. ctrl+m mutes", now.volume), [](PlayerSettings& settings, int way) {
        settings.volume = std::clamp(settings.volume + 10 * way, 0, PlayerSettings::full_volume);
    });
    page.entries.back().level = now.volume / double{PlayerSettings::full_volume};
    if (const auto is_fullscreen = host_.is_fullscreen()) {
        page.entries.push_back(choice_entry("full screen", on_or_off(*is_fullscreen), "f11 does this too",
                                            [this](int) { host_.toggle_fullscreen(); }));
        const bool fills = now.window.scaling == Scaling::fill;
        add("picture", fills ? "fill" : "whole pixels",
            fills ? "as large as will fit" : "every pixel the same size, with black around",
            [](PlayerSettings& settings, int) {
                settings.window.scaling =
                    settings.window.scaling == Scaling::fill ? Scaling::whole : Scaling::fill;
            });
    }
    add("pause when away", on_or_off(now.pauses_without_focus),
        "whether a game waits while you are in another window", [](PlayerSettings& settings, int) {
            settings.pauses_without_focus = !settings.pauses_without_focus;
        });
    page.entries.push_back({.label = "controls",
                            .choose = [this] { open_controls(); },
                            .values = {"..."},
                            .help = "see and change the keys and buttons"});
    return page;
}

HostMenu::Entry OptionPages::binding_entry(PadAction action) {
    const Bindings played = controls().as_played();
    const auto hotkey = hotkey_for(action);
    std::vector<std::string> keys, buttons;
    if (hotkey) keys.push_back(name_of(*hotkey));
    if (!hotkey) {
        for (const Key key : played.keys.of({keyboard_player_, static_cast<Button>(action)}))
            keys.push_back(input_.key_label(key));
    }
    for (const PadButton button : played.of(action)) {
        if (buttons.empty() || !is_tilt(button)) buttons.push_back(short_name(name_of(button)));
    }
    // As many as fit are shown.
    const auto brief = [](const std::vector<std::string>& names, size_t room) {
        std::string text = names.empty() ? "-" : names.front();
        for (size_t i = 1; i < names.size(); ++i) {
            if (text.size() + names[i].size() < room) text += " " + names[i];
        }
        return text;
    };
    return {.label = name_of(action),
            .choose = [this, action] { listening_ = {action, 5 * frames_per_second}; },
            .values = {brief(keys, 9), brief(buttons, 8)},
            .help = hotkey ? "choose, then press the pad's new button"
                           : "choose, then press the new key or button"};
}

HostMenu::Page OptionPages::controls_page() {
    HostMenu::Page page{.title = is_only_game_        ? "controls"
                                 : has_own_controls() ? "controls of this game"
                                                      : "controls of all games",
                        .headings = {"keyboard", "pad"}};
    auto& entries = page.entries;
    for (int button = 0; button < button_count; ++button)
        entries.push_back(binding_entry(static_cast<PadAction>(button)));
    if (!game_.empty()) {
        entries.push_back(choice_entry("these are for", has_own_controls() ? "this game" : "all games",
                                       "a game can have controls of its own",
                                       [this](int) { toggle_own_controls(); }));
    }
    entries.push_back(choice_entry(
        "swap o and x", on_or_off(controls().swaps_o_and_x), "for keys and pads alike", [this](int) {
            change_controls([](Bindings& bindings) { bindings.swaps_o_and_x = !bindings.swaps_o_and_x; });
        }));
    for (size_t action = button_count; action < pad_action_count; ++action)
        entries.push_back(binding_entry(static_cast<PadAction>(action)));

    constexpr std::array<std::pair<const char*, const char*>, 3> sticks{
        {{"right stick", "in a cart with a mouse. r2 and l2 click"},
         {"left stick", "in a cart with a mouse. o and x click"},
         {"no stick", "a pad leaves the mouse alone"}}};
    const auto stick = static_cast<int>(controls().stick_mouse);
    entries.push_back(
        choice_entry("mouse", sticks[stick].first, sticks[stick].second, [this, stick](int way) {
            change_controls([&](Bindings& bindings) {
                bindings.stick_mouse = static_cast<StickMouse>((stick + way + 3) % 3);
            });
        }));
    entries.push_back(choice_entry("show keys of", keyboard_player_ == 0 ? "1st player" : "2nd player",
                                   "two can play on one keyboard",
                                   [this](int) { keyboard_player_ = 1 - keyboard_player_; }));
    entries.push_back({.label = "reset all", .help = "back to the controls that you started with"});
    if (controls() != Bindings{})
        entries.back().choose = [this] {
            ask_before("reset them", "your changes are lost",
                       [this] { change_controls([](Bindings& bindings) { bindings = {}; }); });
        };
    return page;
}

HostMenu::Card OptionPages::controls_card() const {
    HostMenu::Card card{.detail = "see them all, or change them"};
    for (size_t action = 0; action <= static_cast<size_t>(PadAction::rewind); ++action) {
        const std::string name = action_names[action];
        card.table.emplace_back(name == "this menu" ? "menu" : name.substr(0, name.find(' ')),
                                input_.names_for(static_cast<PadAction>(action)));
    }
    return card;
}

void OptionPages::ask_before(const std::string& deed, const std::string& help,
                             const std::function<void()>& act) {
    const auto agree = [this, act] {
        menu_.go_back();
        act();
    };
    menu_.open([=, this] {
        return HostMenu::Page{"are you sure?",
                              {{.label = "no, keep them", .choose = [this] { menu_.go_back(); }},
                               {.label = "yes, " + deed, .choose = agree, .help = help}}};
    });
}

void OptionPages::toggle_own_controls() {
    if (!has_own_controls())
        return settings_.change([&](PlayerSettings& settings) { settings.games[game_] = settings.controls; });
    const auto forget = [this] {
        settings_.change([&](PlayerSettings& settings) { settings.games.erase(game_); });
    };
    controls() == settings_.now().controls
        ? forget()
        : ask_before("forget them", "this game's own controls are lost", forget);
}

void OptionPages::rebind(PadAction action, const std::function<void(Bindings&)>& edit) {
    const auto values_of_all = [this] {
        std::vector<std::vector<std::string>> values;
        values.reserve(pad_action_count);
        for (size_t each = 0; each < pad_action_count; ++each)
            values.push_back(binding_entry(static_cast<PadAction>(each)).values);
        return values;
    };
    const auto before = values_of_all();
    stop_listening();
    change_controls(edit);
    const auto after = values_of_all();
    for (size_t each = 0; each < pad_action_count; ++each) {
        if (static_cast<PadAction>(each) == action || before[each] == after[each]) continue;
        const std::string& now = after[each][before[each][0] == after[each][0] ? 1 : 0];
        news_ = fmt::format("that was for {}, which now has {}", action_names[each],
                            now == "-" ? "no button" : now);
    }
}

void OptionPages::change_controls(const std::function<void(Bindings&)>& edit) {
    settings_.change([&](PlayerSettings& settings) {
        edit(has_own_controls() ? settings.games[game_] : settings.controls);
    });
    menu_.refresh();
}

MenuSound OptionPages::hear(Key key) {
    if (!listening_) return MenuSound::none;
    if (key == Key::escape) {
        stop_listening();
        return MenuSound::back;
    }
    const PadAction action = listening_->action;
    if (is_kept_by_host(key) || hotkey_for(action)) return MenuSound::refuse;
    rebind(action,
           [&](Bindings& bindings) { bindings.bind({keyboard_player_, static_cast<Button>(action)}, key); });
    return MenuSound::choose;
}

MenuSound OptionPages::listen(bool is_clicked) {
    if (!listening_) return MenuSound::none;
    const PadAction action = listening_->action;
    const auto button = input_.pressed_button();
    if (!button && !is_clicked && --listening_->frames_left > 0) return MenuSound::none;
    stop_listening();
    if (button) rebind(action, [&](Bindings& bindings) { bindings.bind(action, *button); });
    return button ? MenuSound::choose : MenuSound::back;
}

void OptionPages::draw_question(Picture& picture) const {
    if (!listening_) return;
    const auto [action, frames_left] = *listening_;
    draw_message_box(
        picture,
        fmt::format("press the new {} for {}", hotkey_for(action) ? "pad button" : "key or button",
                    name_of(action)),
        fmt::format("or wait {} seconds", (frames_left + frames_per_second - 1) / frames_per_second));
}

}  // namespace mote
