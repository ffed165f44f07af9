// The small sounds of the host's menus.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/hosts/menu/menu_input.hpp"

namespace mote {

class MenuSounds {
public:
    void start(MenuSound sound);
    // The samples of the next 1/60 s, or none once the sound is over.
    std::vector<int16_t> next_frame();

private:
    MenuSound sound_ = MenuSound::none;
    int played_ = 0;  // In samples.
};

}  // namespace mote
