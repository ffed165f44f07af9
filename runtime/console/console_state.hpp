// Everything in a console but its Lua heap, as a plain value. Copying it is half of a snapshot. It points at
// nothing of the host's: the carts and saves that it shares never change. replay/state_bytes.hpp serialises
// it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/cart/cart.hpp"
#include "runtime/console/devkit.hpp"
#include "runtime/console/failure.hpp"
#include "runtime/console/loop.hpp"
#include "runtime/console/pause_button.hpp"
#include "runtime/console/pause_menu.hpp"
#include "runtime/console/save.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/machine/display.hpp"
#include "runtime/machine/painted_frames.hpp"
#include "runtime/machine/text.hpp"

namespace mote {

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

// What the player is doing.
struct InputState {
    Buttons buttons;
    Devkit devkit;
    PauseButton pause_button;
    uint64_t hash = 0;  // Of all the input so far. It tells a repeated frame from a new one.
};

// The cart that is running. All of this starts afresh with the next one.
struct CartState {
    // What a builtin asks of the frame loop, when it suspends the cart.
    enum class Request { none, flip, stop, shut_down };

    std::shared_ptr<const Cart> cart;
    std::vector<std::shared_ptr<const Cart>> modules;  // The files that it has required, in order.
    Rom rom{};                                         // With what cstore has laid over it.
    std::vector<TileMap> maps;                         // The cart's named maps, as mset has changed them.
    PaintedFrames painted{};
    std::string parameter;
    Status status = Status::running;
    Request request = Request::none;
    std::optional<Failure> failure;
    std::shared_ptr<const std::string> label;  // A Picture, if the cart has changed its label.
    std::string missing_cart;                  // The file that its last load did not find.
    // The cart's own, and one in a callback of the pause menu.
    std::array<std::optional<WaitingPrint>, 2> waiting_prints;

    size_t asset_bytes() const;  // What a copy takes for its maps and painted frames.
};

// A game may have several carts. This is its way from one to another.
struct GameState {
    std::shared_ptr<const Cart> first_cart;  // The one that the console started with.
    std::optional<Launch> next;              // Starts in the next frame.
    std::vector<Launch> trail;               // Breadcrumbs, the latest last.
    int load_outcome = 0;                    // What stat(107) gives.
    int launches = 0;
    uint32_t seeds_used = 0;
};

struct GameSaves {
    OpenSaves open;
    // Hashes of the names of those that did not exist when they were read. A state must know of them, or it
    // would take a save that has been made since for the one that the game has seen.
    std::vector<uint64_t> found_missing;
    std::string cartdata_id;                   // The one that the cartdata area is bound to.
    std::vector<std::string> cartdata_ids;     // All that the running cart has used.
    std::array<uint8_t, 256> last_cartdata{};  // The area when it was last saved, to notice a change.
};

// What all the carts of the game have sent out, which has limits.
struct OutputTotals {
    int64_t bytes = 0;
    int captures = 0;
    std::vector<std::string> files;  // Of printh.
    std::vector<std::string> warnings;
    std::string capture_name;  // For the next capture, if the cart has chosen one.
};

struct ConsoleState {
    Settings settings;
    int64_t frame = 0;
    Machine machine;
    Screen shown;
    PauseMenu menu;
    InputState input;
    Loop loop;
    CpuUse cpu;
    CartState running;
    GameState game;
    GameSaves saves;
    OutputTotals output;

    bool is_mote_cart() const { return running.cart->dialect == Dialect::mote; }
    std::string files_folder() const;  // In the save folder, for this game's logs and captures.
    int cycles_per_period() const;
    PointerMode pointer_mode() const;

    // Lua numbers the lines of the cart and its modules as if they were this one text.
    Source whole_source() const;
    Failure explain(const Fault& fault) const;

    void read_input();
    void reset_registers();  // And seeds the random generator anew.
    void open_menu();

    // These take effect in the next frame; the caller must suspend the cart.
    void restart() { game.next = Launch{running.cart, running.parameter}; }
    bool go_back();
};

}  // namespace mote
