// Puts the pixels of sprites on the screen, through transparency, the palettes and the fill pattern. It is to
// sprites what Brush is to shapes.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/machine/assets.hpp"
#include "runtime/machine/kernels.hpp"
#include "runtime/machine/line_walk.hpp"

namespace mote {

// Positions are on the screen, and must be inside the clip rectangle.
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

    // What a colour draws, as an ink: see kernels.hpp. The colour may be Bitmap::transparent.
    uint8_t ink_of(int colour) const { return colour == Bitmap::transparent ? 0 : inks_[colour]; }

    // Draws one pixel, in any draw state.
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

    // Draws a line, taking one ink for each of its pixels.
    void put_along(LineWalk walk, const uint8_t* inks) const;

    // Whether the quicker put_rows may be used. A fill pattern, or a sheet drawn onto itself, needs `put`.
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
