// What JavaScript calls: each mote_ function here is exported. page/core.js has the other side.
#include <chrono>

#include "runtime/base/file_names.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/hosts/web/browser_store.hpp"
#include "runtime/hosts/web/exported.hpp"
#include "runtime/hosts/web/player.hpp"

using namespace mote;

extern "C" {

// Null if the bundle is damaged. A player lasts as long as its page.
EXPORTED Player* mote_open(const char* bundle, size_t size, uint32_t seed, double date, int utc_offset,
                           const char* address) {
    static BrowserStore saves;
    try {
        return new Player(read_bundle({bundle, size}),
                          {.seed = seed, .date = static_cast<int64_t>(date), .utc_offset = utc_offset}, saves,
                          address);
    } catch (const std::exception&) {
        return nullptr;
    }
}

EXPORTED void mote_press(Player* player, Key key, bool is_button) {
    player->keys.handle({key, is_button ? KeyEvent::Action::press : KeyEvent::Action::repeat});
}

EXPORTED void mote_release(Player* player, Key key) {
    player->keys.handle({key, KeyEvent::Action::release});
}

EXPORTED void mote_type(Player* player, const char* text, bool is_shifted) {
    player->keys.type(text, is_shifted);
}

EXPORTED void mote_paste(Player* player, const char* text) {
    player->input.moment.pasted = to_p8scii(text);
}

EXPORTED void mote_set_pad(Player* player, size_t index, uint8_t buttons) {
    player->input.held.pads.at(index) = buttons;
}

EXPORTED void mote_set_controllers(Player* player, int count) {
    player->input.held.controllers = count;
}

EXPORTED void mote_set_mouse(Player* player, int x, int y, int buttons, int wheel, int motion_x,
                             int motion_y) {
    player->input.held.mouse = {x, y, buttons};
    player->input.moment.wheel = wheel;
    player->input.moment.motion_x = motion_x;
    player->input.moment.motion_y = motion_y;
}

EXPORTED void mote_set_clock(Player* player, double date, int utc_offset) {
    player->input.moment.clock = ClockTime{static_cast<int64_t>(date), utc_offset};
}

EXPORTED int mote_frames_due(Player* player, double milliseconds) {
    const std::chrono::duration<double, std::milli> now(milliseconds);
    return player->pacer.frames_due(std::chrono::duration_cast<Pacer::Time>(now));
}

EXPORTED void mote_step(Player* player) {
    player->step();
}

EXPORTED bool mote_is_asked_to_play_again(const Player* player) {
    return player->is_asked_to_play_again();
}

EXPORTED void mote_play_again(Player* player) {
    player->play_again();
}

EXPORTED const uint8_t* mote_pixels(Player* player) {
    return player->pixels().data();
}

EXPORTED const int16_t* mote_samples(const Player* player) {
    return player->samples().data();
}

EXPORTED size_t mote_sample_count(const Player* player) {
    return player->samples().size();
}

EXPORTED int mote_pointer(const Player* player) {
    return static_cast<int>(player->shown().state().pointer_mode());
}

EXPORTED int mote_status(const Player* player) {
    return static_cast<int>(player->shown().status());
}

EXPORTED bool mote_is_menu_open(const Player* player) {
    return player->shown().state().menu.is_open;
}

EXPORTED const Event* mote_take_effect(Player* player) {
    return player->take_effect();
}

// A page has no folder, so logs go where output does, and captures are dropped.
EXPORTED const char* mote_effect_kind(const Event* effect) {
    switch (effect->kind) {
        case Event::Kind::output:
        case Event::Kind::write:
        case Event::Kind::append: return "output";
        case Event::Kind::warning:
        case Event::Kind::notice: return "warning";
        case Event::Kind::title: return "title";
        case Event::Kind::clipboard: return "clipboard";
        case Event::Kind::failure: return "failure";
        default: return "";
    }
}

EXPORTED const char* mote_effect_text(const Event* effect) {
    return effect->data.c_str();
}

EXPORTED void mote_flush_saves(Player* player) {
    player->saves().flush();
}

EXPORTED void mote_write_saves_again(Player* player) {
    player->saves().write_again();
}

EXPORTED const char* mote_save_status(Player* player) {
    return player->saves().has_failed() ? "failing" : player->saves().is_asking() ? "asking" : "fine";
}

EXPORTED void mote_answer_conflict(Player* player, bool keeps_this) {
    player->saves().answer(keeps_this);
}

EXPORTED void mote_drop(Player* player, const char* bytes, size_t size) {
    player->input.moment.dropped_file.assign(bytes, size);
}

EXPORTED const char* mote_answer() {
    return last_answer.data();
}

EXPORTED size_t mote_answer_size() {
    return last_answer.size();
}

// The rest give an answer, and return whether they have succeeded.

EXPORTED bool mote_game_id(const Player* player) {
    return answering([&] { return player->game().id; });
}

EXPORTED bool mote_game_name(const Player* player) {
    return answering([&] { return stem_of(player->game().path); });
}

EXPORTED bool mote_check_file_size(const Player* /*player*/, double size) {
    return answering([&] {
        const auto bytes = static_cast<size_t>(std::min(size, double{UINT32_MAX}));
        if (!limit::file_size.allows(bytes)) throw std::runtime_error(limit::file_size.excess(bytes));
        return "";
    });
}

EXPORTED bool mote_check_first_line(const Player* /*player*/, const char* start, size_t size) {
    return answering([&] { return StateStart::after_first_line({start, size}); });
}

EXPORTED bool mote_state_size(const Player* /*player*/, const char* start, size_t size) {
    return answering([&] { return std::to_string(StateStart::size({start, size})); });
}

EXPORTED bool mote_state_pixels(Player* player, const char* state, size_t size) {
    return answering([&] {
        const auto pixels = player->pixels_of_state({state, size});
        return std::string(pixels.begin(), pixels.end());
    });
}

EXPORTED bool mote_save_state(Player* player) {
    return answering([&] { return player->save_state(); });
}

EXPORTED bool mote_load_state(Player* player, const char* state, size_t size) {
    return answering([&] {
        player->load_state({state, size});
        return "";
    });
}
}
