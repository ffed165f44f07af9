#include "tools/import/aseprite_drawing.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/bytes.hpp"
#include "runtime/media/deflate.hpp"

namespace mote::aseprite {
namespace {

uint32_t little_endian(std::string_view bytes, size_t index, int size) {
    uint32_t value = 0;
    for (int i = size; i-- > 0;) value = value << 8 | static_cast<uint8_t>(bytes[index * size + i]);
    return value;
}

// Cels are unpacked only as they are drawn, so hidden layers cost nothing, and no more than one is held.
class Painter {
public:
    explicit Painter(const File& file) : file_(file) {
        for (int i = 0; const Layer& layer : file.layers) {
            if (layer.is_shown) members_[file.draws_groups_apart ? layer.group : no_group].push_back(i);
            ++i;
        }
        // The cels are counted first, so that a file past the limit is refused at once. Packed data that is
        // longer than its pixels counts by its length, since linked cels repeat the work of unpacking it.
        for (const Frame& frame : file.frames) {
            for (const auto& [index, cel] : frame.cels) {
                const uint64_t pixels = static_cast<uint64_t>(cel.image.width) * cel.image.height;
                if (file.layers[index].is_shown)
                    count_pixels(std::max<uint64_t>(pixels, cel.image.data.size() / 4), 1);
            }
        }
    }

    TrueColourPicture draw_group(const Frame& frame, int group) {
        TrueColourPicture canvas{file_.width, file_.height};
        canvas.pixels.resize(count_pixels(file_.width, file_.height));
        for (const int index : in_drawing_order(frame, members_[group])) {
            const Layer& layer = file_.layers[index];
            if (layer.is_group && members_.contains(index)) {
                std::ranges::transform(canvas.pixels, draw_group(frame, index).pixels, canvas.pixels.begin(),
                                       [&](uint32_t below, uint32_t above) {
                                           return blend(below, above, layer.mode, layer.opacity);
                                       });
            } else if (const auto cel = frame.cels.find(index); cel != frame.cels.end()) {
                draw_cel(frame, layer, cel->second, canvas);
            }
        }
        return canvas;
    }

private:
    static std::vector<int> in_drawing_order(const Frame& frame, std::vector<int> layers) {
        std::ranges::sort(layers, {}, [&](int index) {
            const auto cel = frame.cels.find(index);
            const int z_index = cel == frame.cels.end() ? 0 : cel->second.z_index;
            return std::pair{index + z_index, z_index};
        });
        return layers;
    }

    size_t count_pixels(uint64_t width, uint64_t height) {
        expect_within(limit::layer_pixels, pixels_ += width * height);
        return width * height;
    }

    static std::string unpacked(std::string_view data, bool is_compressed, size_t size) {
        std::string bytes = is_compressed ? inflate_bytes(data, size) : std::string(data.substr(0, size));
        expect_data(bytes.size() == size, "the picture is damaged: its pixels cannot be unpacked");
        return bytes;
    }

    uint32_t colour_at(std::string_view pixels, size_t index, const Frame& frame, const Layer& layer) const {
        const uint32_t value = little_endian(pixels, index, file_.bytes_per_pixel);
        if (file_.bytes_per_pixel == 1)
            return value == file_.transparent_index && !layer.is_background ? 0 : frame.palette[value];
        if (file_.bytes_per_pixel == 2) return value >> 8 << 24 | (value & 0xff) * 0x010101;
        return (value & 0xff00ff00) | (value & 0xff) << 16 | (value >> 16 & 0xff);
    }

    // Blends `colour_of(point)` into each pixel that a cel of that size covers.
    template <class ColourOf>
    void paint(const Layer& layer, const Cel& cel, int64_t width, int64_t height, TrueColourPicture& canvas,
               ColourOf colour_of) {
        const Rect area{std::max(cel.corner.x, 0), std::max(cel.corner.y, 0),
                        static_cast<int>(std::min<int64_t>(cel.corner.x + width, canvas.width)),
                        static_cast<int>(std::min<int64_t>(cel.corner.y + height, canvas.height))};
        if (area.empty()) return;
        if (cel.image.bytes_per_tile > 0) count_pixels(area.width(), area.height());
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                uint32_t& pixel = canvas.pixels[y * canvas.width + x];
                pixel = blend(pixel, colour_of(Point{x, y} - cel.corner), layer.mode,
                              layer.opacity * cel.opacity);
            }
        }
    }

    void draw_cel(const Frame& frame, const Layer& layer, const Cel& cel, TrueColourPicture& canvas) {
        const Image& image = cel.image;
        const size_t count = static_cast<size_t>(image.width) * image.height;
        if (count == 0) return;
        const bool has_tiles = image.bytes_per_tile > 0;
        const std::string data = unpacked(image.data, image.is_compressed,
                                          count * (has_tiles ? image.bytes_per_tile : file_.bytes_per_pixel));
        if (has_tiles) return draw_tiles(frame, layer, cel, data, canvas);
        paint(layer, cel, image.width, image.height, canvas,
              [&](Point at) { return colour_at(data, at.y * image.width + at.x, frame, layer); });
    }

    void draw_tiles(const Frame& frame, const Layer& layer, const Cel& cel, std::string_view tiles,
                    TrueColourPicture& canvas) {
        const std::string& pixels = pixels_of_tileset(layer.tileset);
        const Tileset& tileset = file_.tilesets.at(layer.tileset);
        const Image& image = cel.image;
        const Point size = tileset.tile_size;
        const auto colour_of = [&](Point at) -> uint32_t {
            const uint32_t tile =
                little_endian(tiles, at.y / size.y * image.width + at.x / size.x, image.bytes_per_tile);
            const uint32_t id = tile & image.id_bits;
            Point from{at.x % size.x, at.y % size.y};
            if ((tile & image.flip_x_bit) != 0) from.x = size.x - 1 - from.x;
            if ((tile & image.flip_y_bit) != 0) from.y = size.y - 1 - from.y;
            if ((tile & image.flip_diagonal_bit) != 0) std::swap(from.x, from.y);
            if (id >= tileset.count || (id == 0 && tileset.is_first_empty) || from.x >= size.x ||
                from.y >= size.y)
                return 0;
            return colour_at(pixels, (size_t{id} * size.y + from.y) * size.x + from.x, frame, layer);
        };
        paint(layer, cel, int64_t{image.width} * size.x, int64_t{image.height} * size.y, canvas, colour_of);
    }

    const std::string& pixels_of_tileset(uint32_t id) {
        const auto [entry, is_new] = tileset_pixels_.try_emplace(id);
        if (!is_new) return entry->second;
        expect_data(file_.tilesets.contains(id), "the picture is damaged: a tilemap has no tileset");
        const Tileset& tileset = file_.tilesets.at(id);
        expect_data(!tileset.data.empty(),
                    "a tileset is in another file; convert its layer to an ordinary one");
        const size_t count = count_pixels(tileset.tile_size.x, uint64_t{tileset.count} * tileset.tile_size.y);
        return entry->second = unpacked(tileset.data, true, count * file_.bytes_per_pixel);
    }

    const File& file_;
    std::map<int, std::vector<int>> members_;  // The layers that are drawn into each group's own picture.
    std::map<uint32_t, std::string> tileset_pixels_;
    uint64_t pixels_ = 0;
};

}  // namespace

Animation draw_frames(const File& file) {
    Painter painter(file);
    Animation animation{{}, file.tags};
    for (const Frame& frame : file.frames)
        animation.frames.push_back({painter.draw_group(frame, no_group), frame.milliseconds});
    return animation;
}

}  // namespace mote::aseprite
