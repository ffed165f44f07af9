// There are three ways to draw a sprite, which give the same pixels. The quickest copies rows of eight pixels
// straight from the sheet. A scaled or named sprite first gathers such rows, pixel by pixel. The slowest puts
// one pixel at a time, and is for fill patterns and for drawing the sheet onto itself.
#include "runtime/machine/sprites.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "runtime/machine/line_walk.hpp"
#include "runtime/machine/stamp.hpp"

namespace mote {
namespace {

// The two things that a sprite can be read from: the sheet in memory, and a named sprite.
struct SheetSource {
    static constexpr bool has_mask = false;
    static constexpr int width = screen_side;
    static constexpr int height = screen_side;
    const uint8_t* pixels;

    explicit SheetSource(const Machine& m) : pixels(&m.memory[m.memory.sheet_start()]) {}
    int at(Point p) const { return pixel_at(pixels, p); }
};

struct BitmapSource {
    static constexpr bool has_mask = true;
    int width;
    int height;
    const uint8_t* pixels;

    explicit BitmapSource(const Bitmap& bitmap)
        : width(bitmap.width), height(bitmap.height), pixels(bitmap.pixels.data()) {}
    int at(Point p) const { return pixels[p.y * width + p.x]; }
};

struct Range {
    int from;
    int to;
};
Range columns_of(Rect r) {
    return {r.left, r.right};
}
Range rows_of(Rect r) {
    return {r.top, r.bottom};
}

// One axis of a stretch: for each visible place on the screen, the source pixel under its centre.
// Places whose pixel is outside the source are left out.
struct Samples {
    Range places;
    std::array<int, screen_side> at;

    Samples(Range source, int source_end, Range target, Range visible, bool flip) : places(visible) {
        const int64_t step = int64_t{source.to - source.from} * 0x10000 / (target.to - target.from);
        for (int place = places.from; place < places.to; ++place) {
            const auto offset = static_cast<int>((step / 2 + (place - target.from) * step) >> 16);
            at[place] = flip ? source.to - 1 - offset : source.from + offset;
        }
        const auto outside = [&](int place) { return at[place] < 0 || at[place] >= source_end; };
        while (places.from < places.to && outside(places.from)) ++places.from;
        while (places.from < places.to && outside(places.to - 1)) --places.to;
    }
};

template <typename Source>
void stretch_by_eights(const Stamp& stamp, Source source, const Samples& columns, const Samples& rows) {
    const Rect area{columns.places.from, rows.places.from, columns.places.to, rows.places.to};
    for (int x = area.left; x < area.right && !area.empty(); x += Strip::width) {
        const int count = std::min(Strip::width, area.right - x);
        std::array<uint8_t, 4 * screen_side + 4> colours, absent;
        uint32_t row_colours = 0;
        uint32_t row_absent = 0;
        for (int y = area.top, row = -1; y < area.bottom; ++y) {
            if (std::exchange(row, rows.at[y]) != rows.at[y]) {
                row_colours = row_absent = 0;
                for (int i = count - 1; i >= 0; --i) {
                    const int colour = source.at({columns.at[x + i], row});
                    row_colours = row_colours << 4 | (colour & 0x0f);
                    if (Source::has_mask) row_absent = row_absent << 4 | colour >> 4;
                }
            }
            store_word(&colours[4 * y], row_colours);
            if (Source::has_mask) store_word(&absent[4 * y], row_absent);
        }
        stamp.put_rows(Strip(stamp.canvas, x, area),
                       {.top = area.top,
                        .count = area.height(),
                        .colours = &colours[4 * area.top],
                        .stride = 4,
                        .absent = Source::has_mask ? &absent[4 * area.top] : nullptr});
    }
}

// `target` is on the screen.
template <typename Source>
int stretch(const Stamp& stamp, Source source, Rect from, Rect target, Flip flip) {
    const Rect visible = target & stamp.canvas.clip;
    if (visible.empty() || from.empty()) return 0;
    const Samples columns(columns_of(from), source.width, columns_of(target), columns_of(visible), flip.x);
    const Samples rows(rows_of(from), source.height, rows_of(target), rows_of(visible), flip.y);
    if (stamp.takes_rows()) {
        stretch_by_eights(stamp, source, columns, rows);
    } else {
        for (int y = rows.places.from; y < rows.places.to; ++y)
            for (int x = columns.places.from; x < columns.places.to; ++x)
                stamp.put({x, y}, stamp.ink_of(source.at({columns.at[x], rows.at[y]})));
    }
    return visible.area();
}

template <typename Source>
int stretch_either_way(const Stamp& stamp, Source source, Rect from, Rect target, Flip flip) {
    if (target.width() < 0) {
        std::swap(target.left, target.right);
        flip.x = !flip.x;
    }
    if (target.height() < 0) {
        std::swap(target.top, target.bottom);
        flip.y = !flip.y;
    }
    return stretch(stamp, source, from, target - stamp.canvas.camera, flip);
}

// An unscaled sprite starts on a whole word of the sheet, so its rows are read eight pixels at once.
[[gnu::noinline]] int copy_block(const Stamp& stamp, SheetSource sheet, int sprite, Rect target, Flip flip) {
    const Point corner = sprite_corner(sprite);
    if (!stamp.takes_rows())
        return stretch(stamp, sheet, Rect::sized(corner, target.width(), target.height()), target, flip);

    // Leave out what lies beyond the sheet's edges.
    const int width = std::min(target.width(), screen_side - corner.x);
    const int height = std::min(target.height(), screen_side - corner.y);
    const Point start{flip.x ? target.right - width : target.left,
                      flip.y ? target.bottom - height : target.top};
    const Rect visible = Rect::sized(start, width, height) & stamp.canvas.clip;

    const int top_row = corner.y + (flip.y ? target.bottom - 1 - visible.top : visible.top - target.top);
    for (int column = 0; column < width && !visible.empty(); column += Strip::width) {
        const int x = flip.x ? target.right - Strip::width - column : target.left + column;
        if (x >= visible.right || x + Strip::width <= visible.left) continue;
        stamp.put_rows(Strip(stamp.canvas, x, visible),
                       {.top = visible.top,
                        .count = visible.height(),
                        .colours = sheet.pixels + top_row * row_bytes + (corner.x + column) / 2,
                        .stride = flip.y ? -row_bytes : row_bytes,
                        .is_mirrored = flip.x});
    }
    return (target & stamp.canvas.clip).area();
}

// Nearly all sprites and cells are one tile, in full view.
inline int copy_sprite(const Stamp& stamp, SheetSource sheet, int sprite, Rect target, Flip flip) {
    const bool is_tile = target.width() == tile_side && target.height() == tile_side;
    if (!is_tile || !stamp.takes_rows() || (target & stamp.canvas.clip) != target)
        return copy_block(stamp, sheet, sprite, target, flip);

    const Point corner = sprite_corner(sprite) + Point{0, flip.y ? tile_side - 1 : 0};
    stamp.put_rows(Strip(stamp.canvas, target.left, target),
                   {.top = target.top,
                    .count = tile_side,
                    .colours = sheet.pixels + corner.y * row_bytes + corner.x / 2,
                    .stride = flip.y ? -row_bytes : row_bytes,
                    .is_mirrored = flip.x});
    return tile_side * tile_side;
}

// Which sprite each cell of the map in memory shows.
class MemoryTiles {
public:
    static constexpr int none = -1;

    MemoryTiles(const Machine& m, int layers)
        : memory_(m.memory),
          layout_(m),
          outside_(out_of_range_value(m, Lookup::map)),
          skipped_(m.memory.has(Feature::draw_sprite_zero) ? none : 0),
          layers_(layers) {}

    int at(Point cell) const {
        const int sprite = layout_.contains(cell) ? memory_[layout_.address(cell)] : outside_;
        const bool in_layers = layers_ == 0 || (memory_[at::flags + sprite] & layers_) != 0;
        return sprite != skipped_ && in_layers ? sprite : none;
    }

private:
    const Memory& memory_;
    MapLayout layout_;
    int outside_;
    int skipped_;
    int layers_;
};

const Bitmap* bitmap_in_cell(const NamedMap& map, Point cell) {
    const int sprite = map_cell(map.tiles, cell);
    if (sprite == TileMap::empty) return nullptr;
    const FrameId id{sprite, frame_after(map.sprites[sprite], map.updates)};
    return map.painted == nullptr || map.painted->frames.empty() ? &map.sprites[sprite].frames[id.frame]
                                                                 : &map.painted->shown(map.sprites, id);
}

Point cell_under(Point pixel) {
    return {pixel.x >> 3, pixel.y >> 3};
}
Point within_cell(Point pixel) {
    return {pixel.x & (tile_side - 1), pixel.y & (tile_side - 1)};
}

// Calls draw_cell(cell, its box on the screen) for each visible cell, and counts those that it drew.
template <typename DrawCell>
int draw_cells(const Canvas& canvas, Rect cells, Point corner, DrawCell draw_cell) {
    corner = corner - canvas.camera;
    const Rect visible =
        Rect{0, 0, cells.width() * tile_side, cells.height() * tile_side} & (canvas.clip - corner);
    if (visible.empty()) return 0;
    const Point first = cell_under(visible.corner());
    const Point last = cell_under({visible.right - 1, visible.bottom - 1});
    int drawn = 0;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const Rect box = Rect::sized(corner + Point{x * tile_side, y * tile_side}, tile_side, tile_side);
            if (draw_cell(cells.corner() + Point{x, y}, box)) ++drawn;
        }
    }
    return drawn;
}

// One of a textured line's two coordinates in its texture.
class TextureAxis {
public:
    TextureAxis(const Machine& m, int axis, Fixed start, Fixed step, int skipped)
        : step_(step.raw),
          position_(start.raw + step_ * skipped),
          bits_(m.tline_bits),
          // A size of 0 means 256 tiles.
          wrap_((m.memory[at::tline_wrap + axis] * tile_side - 1) & (256 * tile_side - 1)),
          offset_(m.memory[at::tline_offset + axis] * tile_side) {}

    int next_pixel() { return static_cast<int32_t>(std::exchange(position_, position_ + step_)) >> bits_; }

    // This moves whole tiles, so it never changes a pixel's place within its tile.
    int wrapped(int pixel) const { return (pixel & wrap_) + offset_; }

private:
    uint32_t step_;
    uint32_t position_;
    int bits_;
    int wrap_;
    int offset_;
};

// Reads all of the line's inks and then draws them, which is quicker than going pixel by pixel.
template <typename Read>
int trace(Machine& m, Stamp::Source source, const TexturedLine& line, Read read) {
    const Stamp stamp(m, source);
    const Canvas& canvas = stamp.canvas;
    const LineWalk walk(line.from - canvas.camera, line.to - canvas.camera, canvas.clip, LineStyle::pico8);
    std::array<uint8_t, screen_side> inks;
    read(stamp, TextureAxis(m, 0, line.x, line.dx, walk.skipped()),
         TextureAxis(m, 1, line.y, line.dy, walk.skipped()), std::span(inks.data(), walk.remaining()));
    stamp.put_along(walk, inks.data());
    return walk.remaining();
}

template <typename Texture>
int trace_bitmaps(Machine& m, const TexturedLine& line, Texture texture) {
    return trace(m, Stamp::Source::bitmap, line,
                 [&](const Stamp& stamp, TextureAxis x, TextureAxis y, std::span<uint8_t> inks) {
                     for (uint8_t& ink : inks)
                         ink = stamp.ink_of(texture({x.wrapped(x.next_pixel()), y.wrapped(y.next_pixel())}));
                 });
}

// A line stays in each cell for a while, so it looks at the map only as it enters one.
void read_map(const MemoryTiles& tiles, SheetSource sheet, const Stamp& stamp, TextureAxis x, TextureAxis y,
              std::span<uint8_t> inks) {
    Point pixel{x.next_pixel(), y.next_pixel()};
    for (auto ink = inks.begin(); ink != inks.end();) {
        const Point entry = pixel;
        const int sprite = tiles.at(cell_under({x.wrapped(pixel.x), y.wrapped(pixel.y)}));
        const Point corner = sprite_corner(std::max(sprite, 0));
        const uint8_t* const tile = sheet.pixels + corner.y * row_bytes + corner.x / 2;
        const uint8_t shown = sprite == MemoryTiles::none ? 0 : 0xff;
        do {
            *ink++ = stamp.ink_of(pixel_at(tile, within_cell(pixel))) & shown;
            pixel = {x.next_pixel(), y.next_pixel()};
        } while (ink != inks.end() && (((pixel.x ^ entry.x) | (pixel.y ^ entry.y)) & -tile_side) == 0);
    }
}

}  // namespace

void set_sheet_pixel(Machine& m, Point p, int colour) {
    if (!whole_screen.contains(p)) return;
    uint8_t& pair = m.memory[m.memory.sheet_start() + p.y * row_bytes + p.x / 2];
    const int shift = p.x % 2 * 4;
    pair = (pair & ~(0x0f << shift)) | (colour & 0x0f) << shift;
}

int draw_sprite(Machine& m, int sprite, Rect target, Flip flip) {
    if (!is_sprite(sprite)) return 0;
    const Stamp stamp(m, Stamp::Source::sheet);
    return copy_sprite(stamp, SheetSource(m), sprite, target - stamp.canvas.camera, flip);
}

int draw_sprite(Machine& m, const Bitmap& bitmap, Point corner, Flip flip) {
    return draw_stretched(m, bitmap, {0, 0, bitmap.width, bitmap.height},
                          Rect::sized(corner, bitmap.width, bitmap.height), flip);
}

int draw_stretched(Machine& m, Rect source, Rect target, Flip flip) {
    if (source.width() > screen_side || source.height() > screen_side) return 0;
    return stretch_either_way(Stamp(m, Stamp::Source::sheet), SheetSource(m), source, target, flip);
}

int draw_stretched(Machine& m, const Bitmap& bitmap, Rect source, Rect target, Flip flip) {
    return stretch_either_way(Stamp(m, Stamp::Source::bitmap), BitmapSource(bitmap), source, target, flip);
}

int draw_map(Machine& m, Rect cells, Point corner, int layers) {
    const Stamp stamp(m, Stamp::Source::sheet);
    const SheetSource sheet(m);
    const MemoryTiles tiles(m, layers);
    return draw_cells(stamp.canvas, cells, corner, [&](Point cell, Rect box) {
        const int sprite = tiles.at(cell);
        return sprite != MemoryTiles::none && copy_sprite(stamp, sheet, sprite, box, {}) > 0;
    });
}

int draw_map(Machine& m, const NamedMap& map, Point corner) {
    const Stamp stamp(m, Stamp::Source::bitmap);
    return draw_cells(
        stamp.canvas, {0, 0, map.tiles.width, map.tiles.height}, corner, [&](Point cell, Rect box) {
            const Bitmap* bitmap = bitmap_in_cell(map, cell);
            return bitmap != nullptr &&
                   stretch(stamp, BitmapSource(*bitmap), {0, 0, tile_side, tile_side}, box, {}) > 0;
        });
}

void set_tline_bits(Machine& m, int bits) {
    m.tline_bits = std::clamp(bits, 0, 31);
}

int draw_textured_line(Machine& m, const TexturedLine& line, int layers) {
    return trace(m, Stamp::Source::sheet, line,
                 [&](const auto&... rest) { read_map({m, layers}, SheetSource(m), rest...); });
}

int draw_textured_line(Machine& m, const NamedMap& map, const TexturedLine& line) {
    std::optional<Point> cell;  // A line stays in each cell for a while.
    const Bitmap* bitmap = nullptr;
    return trace_bitmaps(m, line, [&](Point p) {
        if (std::exchange(cell, cell_under(p)) != cell_under(p)) bitmap = bitmap_in_cell(map, cell_under(p));
        return bitmap == nullptr ? Bitmap::transparent : bitmap_pixel(*bitmap, within_cell(p));
    });
}

int draw_textured_line(Machine& m, const Bitmap& bitmap, const TexturedLine& line) {
    return trace_bitmaps(m, line, [&](Point p) { return bitmap_pixel(bitmap, p); });
}

}  // namespace mote
