#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/session/disk/save_folder.hpp"
#include "runtime/session/run/recent_video.hpp"

namespace mote {

// Writes a cart's printh logs and its captures into the save folder. A write that fails is reported once,
// and the game goes on.
class CartFiles {
public:
    using Reporter = std::function<void(const std::string& line)>;

    // With an empty folder, all is thrown away. `scale` is that of captures which do not choose their own.
    CartFiles(std::string save_folder, int scale, Reporter report);
    ~CartFiles() { flush(); }

    // Carries out a log line or a screenshot, and ignores any other event.
    void carry_out(const Event& event);

    // Does the same for a step's effects, and also records the video and sound that the cart may ask for.
    void follow(const Console& console, const std::vector<Event>& effects);
    void follow_jump(const Console& console, const History& history);
    void follow_new_game() { video_.follow_clock(); }

    // Logs are gathered, and written only by this.
    void flush();

    // These take a name in the folder, where %d is the first free number. They give the path, or nothing.
    std::optional<std::string> save_screenshot(const std::string& name, const Picture& picture,
                                               int scale = 0);
    std::optional<std::string> save_video(const std::string& name, int scale = 0);
    std::optional<std::string> save_file(const std::string& name,
                                         const std::function<void(const std::string& path)>& writer);

private:
    struct Log {
        std::string text;
        bool replaces_file = false;
    };

    struct Audio {
        int64_t first_frame;
        std::vector<int16_t> samples;
    };

    void save_audio(const std::string& name);
    std::optional<std::string> write(const std::string& name,
                                     const std::function<void(const std::string& path)>& writer);

    SaveFolder folder_;
    int scale_;
    Reporter report_;
    std::map<std::string, Log> logs_;
    std::set<std::string> failed_;
    RecentVideo video_;
    std::optional<Audio> audio_;
};

}  // namespace mote
