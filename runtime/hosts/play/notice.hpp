// A brief message over the picture. It is no part of the console's screen, so captures leave it out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/machine/picture.hpp"

namespace mote {

class Notice {
public:
    // Replaces any earlier message. A longer one stays up for longer.
    void post(std::string_view utf8);

    void count_frame();
    void draw(Picture& picture, int bottom = screen_side) const;

private:
    std::vector<std::string> lines_;
    int frames_left_ = 0;
};

}  // namespace mote
