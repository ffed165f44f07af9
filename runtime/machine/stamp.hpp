#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/kernels.hpp"
#include "runtime/machine/line_walk.hpp"

namespace mote {

// How the pixels of sprites reach the screen: through transparency, the palettes and the fill pattern.
// Positions are on the screen and inside the clip rectangle.
class Stamp {
public:
    // A named sprite has a mask of its own, so the draw palette does not hide its black.
    enum class Source : uint8_t { sheet, bitmap };

    Stamp(Machine& m, Source source)
        : canvas(m),
          memory_(m.memory),
          patterned_((m.memory[at::fill_flags] & fill_flag::sprites) != 0),
          pattern_(patterned_ ? pattern_nibbles(m) : 0),
          draws_on_source_(source == Source::sheet && canvas.pixels == &memory_[memory_.sheet_start()]) {
        NibbleTable entries;
        std::memcpy(entries.data(), &memory_[at::draw_palette], entries.size());
        for (size_t i = 0; i < entries.size(); ++i)
            inks_[i] = is_transparent(entries[i]) ? 0 : entries[i] | opaque_ink;
        if (source == Source::bitmap) inks_[0] = entries[0] | opaque_ink;
    }

    // The colour may be Bitmap::transparent.
    uint8_t ink_of(int colour) const { return colour == Bitmap::transparent ? 0 : inks_[colour]; }

    // The whole rule, for one pixel.
    void put(Point p, uint8_t ink) const {
        if (ink == 0) return;
        int colour = ink & 0x0f;
        if (patterned_) {
            const bool under_one = (tile_row(pattern_, p.y) >> 4 * (p.x & 3) & 1) != 0;
            if (under_one && (memory_[at::fill_flags] & fill_flag::transparent) != 0) return;
            colour = memory_[at::secondary_palette + colour] >> (under_one ? 4 : 0);
        }
        canvas.put(p, colour);
    }

    // An ink for each pixel of a line.
    void put_along(LineWalk walk, const uint8_t* inks) const;

    // Whether put_rows does what `put` would. A picture drawn onto itself must be read pixel by pixel.
    bool takes_rows() const { return !patterned_ && !draws_on_source_; }
    void put_rows(const Strip& strip, const SpriteRows& rows) const { kernels_.put_rows(strip, rows, inks_); }

    const Canvas canvas;

private:
    void put_across(Point start, int direction, int count, const uint8_t* inks) const;
    void put_down(Point start, int direction, int count, const uint8_t* inks) const;

    const Memory& memory_;
    const Kernels& kernels_ = fastest_kernels();
    bool patterned_;
    uint64_t pattern_;
    bool draws_on_source_;
    NibbleTable inks_;
};

}  // namespace mote
