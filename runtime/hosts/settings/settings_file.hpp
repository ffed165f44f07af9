// The player's settings, kept in step with settings.toml.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "runtime/hosts/settings/player_settings.hpp"

namespace mote {

// Nothing here throws. Whatever is wrong goes to standard error, and in short to `take_news`.
class SettingsFile {
public:
    // With no folder, the settings start as the defaults, and are kept only in memory.
    explicit SettingsFile(std::string folder = {});

    const PlayerSettings& now() const { return now_; }
    const std::string& folder() const { return folder_; }

    // Writes only what `edit` changes, so comments, and the changes of another Mote or an editor, are kept. A
    // file with a mistake is never written, and the change then lasts for this run.
    void change(const std::function<void(PlayerSettings&)>& edit);

    std::string take_news() { return std::exchange(news_, {}); }

private:
    struct Contents {
        std::string bytes;
        PlayerSettings settings;
        std::vector<SettingsMistake> mistakes;
    };

    std::string path() const { return folder_ + "/settings.toml"; }
    Contents read() const;
    void write(const PlayerSettings& before) const;
    std::string place_of(const SettingsMistake& mistake) const;
    void tell(const std::string& message);

    std::string folder_;
    PlayerSettings now_;
    std::string news_;
};

}  // namespace mote
