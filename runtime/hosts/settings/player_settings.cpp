#include "runtime/hosts/settings/player_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

#include "runtime/base/text.hpp"
#include "runtime/hosts/settings/input_names.hpp"

namespace mote {
namespace {

using Texts = std::vector<std::string>;

class WrongValue : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// One setting, tied to the variable that holds it.
struct Setting {
    TomlPath path;
    std::function<TomlValue()> get;
    std::function<void(const TomlValue&)> set;  // Throws WrongValue.
};

Setting flag(TomlPath path, bool& variable) {
    return {std::move(path), [&] { return variable; },
            [&](const TomlValue& value) {
                if (!std::holds_alternative<bool>(value)) throw WrongValue("must be true or false");
                variable = std::get<bool>(value);
            }};
}

template <class Number>
Setting number(TomlPath path, Number& variable, int least, int most) {
    const auto get = [&] {
        const std::optional<int> known = variable;
        return known ? TomlValue(int64_t{*known}) : TomlValue();
    };
    return {std::move(path), get, [&variable, least, most](const TomlValue& value) {
                const auto* given = std::get_if<int64_t>(&value);
                if (given == nullptr || *given < least || *given > most)
                    throw WrongValue(fmt::format("must be a whole number from {} to {}", least, most));
                variable = static_cast<int>(*given);
            }};
}

template <class Enum>
Setting choice(TomlPath path, Enum& variable, const Texts& names) {
    return {std::move(path), [&variable, names] { return names[static_cast<size_t>(variable)]; },
            [&variable, names](const TomlValue& value) {
                const auto* given = std::get_if<std::string>(&value);
                const auto name =
                    given != nullptr ? std::ranges::find(names, lower_case(*given)) : names.end();
                if (name == names.end())
                    throw WrongValue(fmt::format("must be \"{}\"", fmt::join(names, "\" or \"")));
                variable = static_cast<Enum>(name - names.begin());
            }};
}

Key playing_key_named(const std::string& name) {
    const auto key = key_named(name);
    if (!key) throw WrongValue(fmt::format("names {}, which is no key", quote(name)));
    if (is_kept_by_host(*key) && *key != Key::escape)
        throw WrongValue(fmt::format("names {}, which Mote keeps for its shortcuts", quote(name)));
    return *key;
}

PadButton playing_button_named(const std::string& name) {
    const auto button = pad_button_named(name);
    if (!button) throw WrongValue(fmt::format("names {}, which is no button of a pad", quote(name)));
    return *button;
}

template <class Input>
Setting inputs(TomlPath path, std::vector<Input>& variable, Input (*named)(const std::string&)) {
    const auto get = [&] {
        Texts names;
        for (const Input input : variable) names.push_back(name_of(input));
        return names;
    };
    return {std::move(path), get, [&variable, named](const TomlValue& value) {
                const auto* one = std::get_if<std::string>(&value);
                if (one == nullptr && !std::holds_alternative<Texts>(value))
                    throw WrongValue(R"(must be a list of names, such as ["a", "x"])");
                std::vector<Input> given;
                for (const std::string& name : one != nullptr ? Texts{*one} : std::get<Texts>(value))
                    given.push_back(named(name));
                variable = given;
            }};
}

std::vector<Setting> settings_of(Bindings& bindings, const TomlPath& table) {
    constexpr std::array<const char*, pad_action_count> actions{
        "left", "right", "up", "down", "o", "x", "pause", "menu", "rewind", "quick_save", "quick_load"};
    const auto in = [&](const TomlPath& rest) {
        TomlPath path = table;
        path.insert(path.end(), rest.begin(), rest.end());
        return path;
    };
    std::vector<Setting> list{flag(in({"swap_o_and_x"}), bindings.swaps_o_and_x),
                              choice(in({"stick_mouse"}), bindings.stick_mouse, {"right", "left", "off"})};
    for (size_t player = 0; player < bindings.keys.players.size(); ++player) {
        for (size_t button = 0; button < button_count; ++button) {
            list.push_back(inputs(in({player == 0 ? "keys" : "second_keys", actions[button]}),
                                  bindings.keys.players[player][button], playing_key_named));
        }
    }
    for (size_t action = 0; action < actions.size(); ++action)
        list.push_back(inputs(in({"pad", actions[action]}), bindings.pad[action], playing_button_named));
    return list;
}

std::vector<Setting> general_settings_of(PlayerSettings& settings) {
    constexpr int farthest = 32767;
    WindowSettings& window = settings.window;
    return {number({"volume"}, settings.volume, 0, PlayerSettings::full_volume),
            flag({"pause_without_focus"}, settings.pauses_without_focus),
            flag({"window", "fullscreen"}, window.is_fullscreen),
            choice({"window", "scale"}, window.scaling, {"whole", "fill"}),
            number({"window", "width"}, window.width, 1, farthest),
            number({"window", "height"}, window.height, 1, farthest),
            number({"window", "left"}, window.left, -farthest, farthest),
            number({"window", "top"}, window.top, -farthest, farthest)};
}

void read_into(const std::vector<Setting>& settings, const std::vector<const TomlEntry*>& entries,
               std::vector<SettingsMistake>& mistakes) {
    for (const TomlEntry* entry : entries) {
        try {
            const auto setting = std::ranges::find(settings, entry->path, &Setting::path);
            if (setting == settings.end()) throw WrongValue("is not a setting");
            setting->set(entry->value);
        } catch (const WrongValue& error) {
            mistakes.push_back({entry->line, toml_name(entry->path) + " " + error.what()});
        }
    }
}

// An input that a list has gained is taken from the lists that were left as they were.
template <class Lists>
void take_from_others(const std::vector<Lists*>& now, const std::vector<const Lists*>& before) {
    std::set<typename Lists::value_type::value_type> claimed;
    std::vector<typename Lists::value_type*> untouched;
    for (size_t group = 0; group < now.size(); ++group) {
        for (size_t i = 0; i < now[group]->size(); ++i) {
            auto& list = (*now[group])[i];
            list == (*before[group])[i] ? untouched.push_back(&list)
                                        : claimed.insert(list.begin(), list.end());
        }
    }
    for (auto* list : untouched) std::erase_if(*list, [&](auto input) { return claimed.contains(input); });
}

Bindings read_bindings(const Bindings& usual, const TomlPath& table,
                       const std::vector<const TomlEntry*>& entries, std::vector<SettingsMistake>& mistakes) {
    Bindings bindings = usual;
    read_into(settings_of(bindings, table), entries, mistakes);
    auto& [first, second] = bindings.keys.players;
    take_from_others<KeyBindings::Player>({&first, &second},
                                          {&usual.keys.players.front(), &usual.keys.players.back()});
    take_from_others<PadBindings>({&bindings.pad}, {&usual.pad});
    return bindings;
}

}  // namespace

const Bindings& PlayerSettings::controls_of(const std::string& game) const {
    const auto own = games.find(game);
    return own != games.end() ? own->second : controls;
}

PlayerSettings read_settings(const std::vector<TomlEntry>& entries, std::vector<SettingsMistake>& mistakes) {
    std::vector<const TomlEntry*> general;
    std::vector<const TomlEntry*> controls;
    std::map<std::string, std::vector<const TomlEntry*>> games;
    for (const TomlEntry& entry : entries) {
        const bool is_of_game = entry.path[0] == "games" && entry.path.size() > 2;
        (is_of_game                    ? games[entry.path[1]]
         : entry.path[0] == "controls" ? controls
                                       : general)
            .push_back(&entry);
    }
    PlayerSettings settings;
    read_into(general_settings_of(settings), general, mistakes);
    settings.controls = read_bindings({}, {"controls"}, controls, mistakes);
    for (const auto& [game, own] : games)
        settings.games[game] = read_bindings(settings.controls, {"games", game}, own, mistakes);
    std::ranges::stable_sort(mistakes, {}, &SettingsMistake::line);
    return settings;
}

std::vector<TomlEntry> entries_of(const PlayerSettings& settings) {
    std::vector<TomlEntry> entries;
    const auto add = [&](const std::vector<Setting>& list) {
        for (const Setting& setting : list) {
            if (TomlValue value = setting.get(); value != TomlValue())
                entries.push_back({setting.path, std::move(value)});
        }
    };
    PlayerSettings copy = settings;
    add(general_settings_of(copy));
    add(settings_of(copy.controls, {"controls"}));
    for (auto& [game, bindings] : copy.games) add(settings_of(bindings, {"games", game}));
    return entries;
}

}  // namespace mote
