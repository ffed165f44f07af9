// Everything in a console but its Lua heap. Builtins work on it, and copying it is half of a snapshot.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/cart/cart.hpp"
#include "runtime/console/event.hpp"
#include "runtime/console/failure.hpp"
#include "runtime/console/input.hpp"
#include "runtime/console/pause_button.hpp"
#include "runtime/console/pause_menu.hpp"
#include "runtime/console/storage.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/machine/display.hpp"
#include "runtime/machine/text.hpp"

namespace mote {

constexpr int cycles_per_frame = (1 << 23) / frames_per_second;
constexpr int most_cpu = 1000;

// How many samples of sound come before a frame. A frame has no whole number of them.
constexpr int64_t samples_before(int64_t frame) {
    return frame * sample_rate / frames_per_second;
}

// What a cart can observe of how it was started.
struct Settings {
    uint32_t seed = 0;
    std::string parameter;      // P8SCII.
    int cpu = 1;                // Multiplies the budget.
    int64_t date = 1767225600;  // Seconds since 1970 at frame 0: by default, the start of 2026.
    int utc_offset = 0;         // Seconds by which local time is ahead.

    bool operator==(const Settings&) const = default;
};

enum class Status { running, ended, shut_down, failed };

enum class PointerMode { shown, hidden, locked };

// Where the cart is in its loop. It runs once a period, which is one frame at 60 fps and two at 30.
struct Loop {
    enum class Stage { top_level, init, lookup, update, draw, own_loop };

    Stage stage = Stage::top_level;
    bool stops_when_ready = false;  // See Console::step_until_ready.
    bool is_ready = false;
    bool uses_update60 = false;
    int fps = 30;
    int time = 2;     // What time() gives, in frames.
    int updates = 0;  // Since the cart started, with flips of its own. Flipbooks move by it.

    int frames_to_wait = 0;
    bool is_update_due = false;  // The clock and the buttons must move on before the cart runs again.
    bool holds_screen = false;   // A half-drawn screen is not shown.
    bool is_halved = false;      // The last pass took too long, so this one updates twice.
    int updates_this_pass = 0;
    int frames_since_flip = 0;

    int budget = 0;           // Left in this period. Negative, it is a debt to the next.
    int64_t used = 0;         // Cycles since the last flip,
    int64_t system_used = 0;  // and the system's part of them.
    int64_t used_before_update = 0;
    bool has_flipped = false;
    int collections = 0;  // Asked for in this period.

    int period() const { return frames_per_second / fps; }
    bool updates_twice() const { return is_halved || (uses_update60 && fps < 60); }
};

// What stat(1) came to at each flip. Starting up does not count.
struct CpuUse {
    Fixed last;
    Fixed peak;
    int64_t flips = 0;

    void note(int64_t raw) {
        last = {static_cast<int32_t>(std::min<int64_t>(raw, INT32_MAX))};
        peak = std::max(peak, last);
        ++flips;
    }
};

// The mouse, the keyboard and what comes with them.
struct Devkit {
    struct Stream {
        std::shared_ptr<const std::string> bytes;
        size_t read = 0;

        bool has_more() const { return bytes && read < bytes->size(); }
    };

    struct Motion {
        int wheel = 0;
        int x = 0;
        int y = 0;
    };

    Input::Held held;  // As of the last update, as is the next.
    Motion motion;
    Input::Held coming;  // Gathered for the next update.
    Motion coming_motion;

    std::string typed;
    std::string clipboard;
    Stream dropped_file;
    Stream dropped_image;
    size_t input_read = 0;  // Bytes of standard input.
};

// A cart to start, or to go back to.
struct Launch {
    std::shared_ptr<const Cart> cart;
    std::string parameter;
    std::string breadcrumb;     // The menu's label for going back.
    bool keeps_screen = false;  // With the text cursor, as run and load do.
};

// A call of print that has been suspended part of the way through its text.
struct WaitingPrint {
    PrintJob job;
    int flips_left = 0;
};

// What all the carts that one console runs have sent out, which has limits.
struct Outflow {
    int64_t bytes = 0;
    int captures = 0;
    std::vector<std::string> files;  // Of printh.
};

// For each cart, and each file that one requires.
using CartCoverage = std::map<std::shared_ptr<const Cart>, Coverage>;

struct System {
    // What a builtin asks of the frame loop, when it suspends the cart.
    enum class Request { none, flip, stop, shut_down };

    Machine machine;
    Buttons buttons;
    Devkit devkit;
    Loop loop;
    CpuUse cpu;
    Screen shown;
    PauseMenu menu;
    PauseButton pause_button;

    Settings settings;
    int64_t frame = 0;
    uint64_t input_hash = 0;  // Of all the input so far. It tells a repeated frame from a new one.
    int launches = 0;
    uint32_t seeds_used = 0;
    Status status = Status::running;
    Request request = Request::none;
    std::optional<Failure> failure;

    std::shared_ptr<const Cart> cart;
    std::vector<std::shared_ptr<const Cart>> modules;  // The files that it has required, in order.
    Rom rom{};                                         // With what cstore has laid over it.
    std::vector<TileMap> maps;                         // The cart's named maps, as mset has changed them.
    std::string parameter;
    std::optional<Launch> next;  // Starts in the next frame.
    std::vector<Launch> trail;   // Breadcrumbs, the latest last.
    int load_outcome = 0;
    // The cart's own, and one in a callback of the pause menu.
    std::array<std::optional<WaitingPrint>, 2> waiting_prints;

    CartCoverage* coverage = nullptr;
    Storage* storage = nullptr;
    std::shared_ptr<const Cart> game;  // The cart that the console started with.
    OpenSaves saves;
    std::string cartdata_id;
    std::vector<std::string> cartdata_ids;  // All that this cart has used.
    std::array<uint8_t, 256> saved_cartdata{};
    std::string capture_name;
    Outflow outflow;
    std::vector<std::string> warnings_given;

    std::vector<Event> events;  // Of this frame.

    bool is_mote_cart() const { return cart->profile == Profile::mote; }
    std::string path_in_game(const Cart& file) const { return mote::path_in_game(*storage, *game, file); }
    std::string files_folder() const;  // In the save folder, for this game's logs and captures.
    int cycles_per_period() const;
    PointerMode pointer_mode() const;

    Coverage* coverage_of(const std::shared_ptr<const Cart>& code) const {
        return coverage != nullptr ? &(*coverage)[code] : nullptr;
    }

    // Lua numbers the lines of the cart and its modules as if they were this one text.
    Source whole_source() const;
    Failure explain(const Fault& fault) const;

    void read_input();
    void reset_registers();  // And seeds the random generator anew.
    void open_menu();
    void warn_once(const std::string& message);

    // These take effect in the next frame; the caller must suspend the cart.
    void restart() { next = Launch{cart, parameter}; }
    bool go_back();
};

}  // namespace mote
