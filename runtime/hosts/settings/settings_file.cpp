#include "runtime/hosts/settings/settings_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "runtime/base/text.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

constexpr Limit settings_size{1 << 20, "bytes of settings"};

constexpr const char* first_text =
    R"(# Mote's settings. Its menu changes them too, and keeps what you write here.

volume = 100                # From 0 to 100.
pause_without_focus = true  # Whether a game waits while you are in another window.

[window]
fullscreen = false
scale = "whole"  # Or "fill", to use all of the window's height or width.

# A game can have the same tables under [games."ID"], with its id or else its cart's path.
[controls]
swap_o_and_x = false
stick_mouse = "right"  # The stick that is the mouse, in a cart that has one: "right", "left" or "off".

# A key is named for what a US keyboard has in its place.
[controls.keys]
left = ["left"]
right = ["right"]
up = ["up"]
down = ["down"]
o = ["z", "c", "n"]
x = ["x", "v", "m"]
pause = ["enter", "keypad enter", "p", "escape"]

# Buttons are named as on an Xbox pad, with l1 to l3 and r1 to r3 for shoulders, triggers and sticks.
[controls.pad]
o = ["a", "y"]
x = ["b", "x"]
pause = ["start"]
menu = ["select", "guide"]
rewind = ["l1"]
quick_save = ["r1"]
quick_load = ["l3"]
)";

std::map<TomlPath, TomlValue> values_of(const PlayerSettings& settings) {
    std::map<TomlPath, TomlValue> values;
    for (TomlEntry& entry : entries_of(settings)) values[entry.path] = std::move(entry.value);
    return values;
}

}  // namespace

SettingsFile::SettingsFile(std::string folder) : folder_(std::move(folder)) {
    if (folder_.empty()) return;
    constexpr size_t most_told = 10;
    try {
        Contents contents = read();
        now_ = std::move(contents.settings);
        const auto& mistakes = contents.mistakes;
        for (const SettingsMistake& mistake : std::span(mistakes).first(std::min(mistakes.size(), most_told)))
            tell(place_of(mistake) + ": " + mistake.cause);
        if (mistakes.size() > 1) news_ += fmt::format(" (and {} more)", mistakes.size() - 1);
    } catch (const FileError& error) {
        tell(error.what());
    }
}

SettingsFile::Contents SettingsFile::read() const {
    if (is_stream(path())) throw FileError(path(), "this is not an ordinary file");
    Contents contents{.bytes = read_file_if_present(path(), settings_size).value_or(first_text)};
    try {
        contents.settings = read_settings(read_toml(decode_text(contents.bytes)), contents.mistakes);
    } catch (const TomlError& error) {
        contents.mistakes.push_back({error.line, error.what()});
    }
    return contents;
}

void SettingsFile::change(const std::function<void(PlayerSettings&)>& edit) {
    const PlayerSettings before = now_;
    edit(now_);
    if (folder_.empty() || now_ == before) return;
    try {
        write(before);
    } catch (const TomlError& error) {
        tell(path() + ": " + error.what());
    } catch (const FileError& error) {
        tell(std::string(error.what()) + "; this change lasts only until Mote is closed");
    }
}

void SettingsFile::write(const PlayerSettings& before) const {
    make_parent_folders(path());
    const FileLock lock(path(), std::chrono::seconds(2));
    const Contents contents = read();
    if (!contents.mistakes.empty())
        throw FileError(place_of(contents.mistakes[0]), contents.mistakes[0].cause);

    std::string text = decode_text(contents.bytes);
    auto old_values = values_of(before);
    for (const TomlEntry& entry : entries_of(now_)) {
        const auto old = old_values.extract(entry.path);
        if (!old || old.mapped() != entry.value) text = with_toml_value(text, entry.path, entry.value);
    }
    for (const auto& [gone, value] : old_values) text = with_toml_value(text, gone, std::nullopt);

    text = replace_all(text, "\n", line_end_of(from_encoding(contents.bytes)));
    write_file(path(), to_encoding(text, encoding_of(contents.bytes)));
}

std::string SettingsFile::place_of(const SettingsMistake& mistake) const {
    return fmt::format("{}:{}", path(), mistake.line);
}

void SettingsFile::tell(const std::string& message) {
    write_error(message);
    if (news_.empty()) news_ = replace_all(message, folder_ + "/", "");
}

}  // namespace mote
