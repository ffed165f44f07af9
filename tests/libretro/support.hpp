#pragma once

#include <doctest/doctest.h>

#include <cstring>

#include "runtime/machine/picture.hpp"
#include "tests/support/workspace.hpp"
#include "tools/dev/front_end/front_end.hpp"

namespace mote {

constexpr uint16_t pad_right = 1 << RETRO_DEVICE_ID_JOYPAD_RIGHT;
constexpr uint16_t pad_start = 1 << RETRO_DEVICE_ID_JOYPAD_START;

struct Playing : Workspace {
    using State = std::string;

    FrontEnd core{MOTE_CORE, {{"mote_seed", "0"}}};

    Playing() { core.save_folder = path("saves"); }

    void load(const std::string& code) { REQUIRE(core.load(write("game.p8", p8_text(code)))); }

    void run(int frames, uint16_t pad = 0) {
        core.pads[0] = pad;
        for (int i = 0; i < frames; ++i) core.run();
    }

    uint32_t colour(int x, int y) const { return core.colour(y * screen_side + x); }

    size_t state_size() { return core.function<decltype(retro_serialize_size)>("retro_serialize_size")(); }

    bool save(State& state) {
        return core.function<decltype(retro_serialize)>("retro_serialize")(state.data(), state.size());
    }

    State save() {
        State state(state_size(), '\0');
        REQUIRE(save(state));
        return state;
    }

    bool restore(const State& state) {
        return core.function<decltype(retro_unserialize)>("retro_unserialize")(state.data(), state.size());
    }
};

}  // namespace mote
