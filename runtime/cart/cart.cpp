#include "runtime/cart/cart.hpp"

namespace mote {

Rom blank_rom() {
    Rom rom{};
    for (int i = 0; i < 64 * 4; ++i) rom[at::music + i] = 0x41 + i % 4;
    for (int n = 0; n < 64; ++n) rom[at::sfx + 68 * n + 65] = n == 0 ? 1 : 16;
    return rom;
}

}  // namespace mote
