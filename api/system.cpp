// Time, frames, and the end of a run.
#include "api/families.hpp"

namespace mote {
namespace {

Fixed time(ConsoleState& state) {
    return Fixed::bits(static_cast<uint32_t>(int64_t{state.loop.time} * FIX_ONE / frames_per_second));
}

template <CartState::Request request>
void ask(Call& call, ConsoleState& state) {
    state.running.request = request;
    call.suspend();
}

void holdframe(ConsoleState& state) {
    state.loop.holds_screen = true;
}

void set_fps(ConsoleState& state, int fps) {
    if (fps == 15 || fps == 30 || fps == 60) state.loop.pace.fps = fps;
}

void reset_state(ConsoleState& state) {
    state.reset_registers();
}

void nothing() {}

// Carts use some of these where they need a function that does nothing.
constexpr Builtin inert(std::string_view name) {
    return {.name = name, .doc = "Does nothing in a running cart.", .call = from_lua<nothing>};
}

constexpr Builtin system_calls[] = {
    {.name = "time", .doc = "Seconds since the cart started, counted in updates.", .call = from_lua<time>},
    {.name = "t", .doc = "The same as time.", .call = from_lua<time>},
    {.name = "flip",
     .doc = "Show the screen and wait for the next frame, for a loop of the cart's own.",
     .call = from_lua<ask<CartState::Request::flip>>},
    {.name = "__flip", .doc = "The same as flip.", .call = from_lua<ask<CartState::Request::flip>>},
    {.name = "holdframe", .doc = "Show nothing new until the next flip.", .call = from_lua<holdframe>},
    {.name = "_set_fps",
     .signature = "fps",
     .doc = "Run a loop of the cart's own at 15, 30 or 60 frames a second.",
     .call = from_lua<set_fps>},
    {.name = "reset",
     .doc = "Give the palettes, camera, clip and other registers their defaults.",
     .call = from_lua<reset_state>},
    {.name = "_pausemenu", .signature = "{}", .doc = "An empty table.", .lua = "return {}"},
    // clang-format off
    inert("backup"), inert("cd"), inert("exit"), inert("folder"), inert("help"),
    inert("info"), inert("install_demos"), inert("install_games"), inert("keyconfig"),
    inert("login"), inert("mkdir"), inert("reboot"), inert("scoresub"), inert("shutdown"),
    inert("splore"), inert("_get_menu_item_selected"), inert("_map_display"), inert("_mark_cpu"),
    inert("_menuitem"), inert("_set_mainloop_exists"), inert("_startframe"), inert("_update_framerate"),
    inert("set_draw_slice"),
    // clang-format on
};

}  // namespace

Family system_family() {
    return {"System", system_calls};
}

}  // namespace mote
