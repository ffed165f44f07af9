#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/console/console.hpp"
#include "runtime/platform/file_watcher.hpp"
#include "runtime/replay/recording.hpp"
#include "runtime/session/bundle.hpp"
#include "runtime/session/run/cart_files.hpp"
#include "runtime/session/run/frame_capture.hpp"
#include "runtime/session/run/online_play.hpp"

namespace mote {

// What happens when the code of a watched cart is saved.
enum class Watch { off, restart, replay, hot };

// What an exported program plays. It has no other game, and nothing that is only for authors.
struct ShippedGame {
    struct Licence {
        std::string of;
        std::string text;
    };

    Bundle bundle;
    std::vector<Licence> licences;
};

// What `mote run` was asked for. A path that is empty is not used.
struct RunOptions {
    std::string cart;
    std::shared_ptr<const ShippedGame> shipped{};  // If there is one, `cart` is the path of its first.
    Settings settings;
    std::optional<int64_t> frames;
    std::optional<Recording> playback;  // Its settings are not used, but those above.
    std::string playback_file;
    std::string load_state;  // If there is no cart, this or the playback's state goes on alone.
    bool resumes = false;
    std::string save_folder;
    bool keeps_saves = true;  // They are never kept when the playback brings its own.
    std::string root;
    bool has_player = true;  // Someone is there to listen, to rewind, and to be asked.
    Watch watch = Watch::off;
    // Does those of a watched cart's remembered imports whose sources have changed, and tells `sources` of
    // the files to watch. Returns a few words for the screen if one failed. It is tools/import's.
    std::function<std::string(const std::string& cart, const std::string& root, FileWatcher& sources)>
        import_again{};
    bool traps_overflow = false;
    std::string library_folder;  // What the library shows first, if there is no cart.
    // The settings of each later game, which is to have the time at which it starts, and a seed of its own.
    std::function<Settings()> next_settings{};

    // These open sockets, and throw std::runtime_error if they cannot. They are tools/cli's, so an exported
    // game has neither. With `join`, the game is the host's, and `cart` is empty.
    std::function<OnlineSide(const Console& game, Storage& own_files)> host{};
    bool hosts_at_start = false;
    std::function<OnlineSide()> join{};

    std::string record;
    std::string save_state;
    std::string report;
    std::string profile;  // Folded stacks; the table goes to standard error.
    std::string screenshot;
    FrameCapture::Paths captures;
    int scale = 1;  // Of pictures.

    std::vector<std::string> expressions{};  // Their values are printed when the run ends.
    bool is_debugged = false;                // Standard input and output are the debugger's.

    CartFiles::Options files{};
    std::string serial_input{};    // The files of serial's channels 0x806
    std::string serial_output{};   // and 0x807.
    bool is_pico8_script = false;  // As under -x: standard output is PICO-8's, and a run may last for ever.

    bool is_given_state() const { return !load_state.empty() || (playback && playback->has_state()); }
};

}  // namespace mote
