#include "tools/import/aseprite_file.hpp"

#include <algorithm>

#include "runtime/base/bytes.hpp"

namespace mote::aseprite {
namespace {

constexpr Limit layer_count{1024, "layers"};
constexpr Limit tag_count{1024, "tags"};

constexpr size_t header_size = 128;
constexpr int frame_signature = 0xf1fa;

enum class Chunk {
    old_palette = 0x0004,
    old_palette_of_6_bits = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
    tileset = 0x2023,
};

enum class CelKind { raw, linked, compressed, tilemap };

// The file's little-endian fields. Each function throws BadData.
class Fields {
public:
    explicit Fields(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(size_t size) {
        expect_data(size <= rest_.size(), "the picture is damaged or cut off");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }
    std::string_view rest() const { return rest_; }

    int byte() { return static_cast<uint8_t>(take(1)[0]); }
    int word() {
        const int low = byte();
        return low | byte() << 8;
    }
    int signed_word() { return static_cast<int16_t>(word()); }
    uint32_t double_word() {
        const uint32_t low = word();
        return low | static_cast<uint32_t>(word()) << 16;
    }
    float opacity() { return static_cast<float>(byte()) / 255; }
    std::string_view text() { return take(word()); }

    // A frame or a chunk. It starts with its size, which counts those four bytes too.
    Fields block() { return Fields(take(std::max(double_word(), 4U) - 4)); }

private:
    std::string_view rest_;
};

class Parser {
public:
    File parse(Fields in) {
        read_header(Fields(in.take(header_size)));
        while (std::ssize(file_.frames) < frame_count_) read_frame(in.block());
        return std::move(file_);
    }

private:
    void read_header(Fields in) {
        in.take(6);
        frame_count_ = in.word();
        file_.width = in.word();
        file_.height = in.word();
        expect_possible_frames(file_.width, file_.height, frame_count_);
        const int depth = in.word();
        expect_data(depth == 8 || depth == 16 || depth == 32, "the picture has an unknown colour mode");
        file_.bytes_per_pixel = depth / 8;
        const uint32_t flags = in.double_word();
        has_layer_opacity_ = (flags & 1) != 0;
        file_.draws_groups_apart = (flags & 2) != 0;
        usual_milliseconds_ = in.word();
        in.take(8);
        file_.transparent_index = static_cast<uint8_t>(in.byte());
    }

    void read_frame(Fields in) {
        expect_data(in.word() == frame_signature, "the picture is damaged");
        const uint32_t old_count = in.word();
        const int milliseconds = in.word();
        in.take(2);
        const uint32_t count = in.double_word();

        Frame frame{milliseconds > 0 ? milliseconds : usual_milliseconds_};
        if (!file_.frames.empty()) frame.palette = file_.frames.back().palette;
        for (uint32_t left = count > 0 ? count : old_count; left > 0; --left) read_chunk(in.block(), frame);
        file_.frames.push_back(std::move(frame));
    }

    void read_chunk(Fields in, Frame& frame) {
        switch (static_cast<Chunk>(in.word())) {
            case Chunk::old_palette: return read_old_palette(in, 255, frame);
            case Chunk::old_palette_of_6_bits: return read_old_palette(in, 63, frame);
            case Chunk::palette: return read_palette(in, frame);
            case Chunk::layer: return read_layer(in);
            case Chunk::cel: return read_cel(in, frame);
            case Chunk::tags: return read_tags(in);
            case Chunk::tileset: return read_tileset(in);
        }
    }

    void read_old_palette(Fields in, int brightest, Frame& frame) const {
        if (has_new_palette_) return;
        size_t index = 0;
        for (int packets = in.word(); packets > 0; --packets) {
            index += in.byte();
            const int count = in.byte();
            for (const size_t end = index + (count > 0 ? count : 256); index < end; ++index) {
                uint32_t colour = 0xff;
                for (int i = 0; i < 3; ++i)
                    colour = colour << 8 | std::min(in.byte(), brightest) * 255 / brightest;
                if (index < frame.palette.size()) frame.palette[index] = colour;
            }
        }
    }

    void read_palette(Fields in, Frame& frame) {
        has_new_palette_ = true;
        in.take(4);
        const uint32_t first = in.double_word(), last = in.double_word();
        in.take(8);
        for (uint32_t index = first; index <= last && index < frame.palette.size(); ++index) {
            const bool has_name = (in.word() & 1) != 0;
            uint32_t colour = 0;
            for (const int shift : {16, 8, 0, 24}) colour |= static_cast<uint32_t>(in.byte()) << shift;
            frame.palette[index] = colour;
            if (has_name) in.text();
        }
    }

    void read_layer(Fields in) {
        constexpr int visible = 1, background = 8, reference = 64;
        constexpr int group = 1, tilemap = 2;
        const int flags = in.word(), kind = in.word();
        const size_t level = in.word();
        in.take(4);
        const int mode = in.word();
        const float opacity = in.opacity();
        in.take(3);
        in.text();
        expect_data(mode <= static_cast<int>(BlendMode::divide), "a layer has an unknown blend mode");

        open_layers_.resize(std::min(level, open_layers_.size()));
        const int parent = open_layers_.empty() ? no_group : open_layers_.back();
        const bool is_in_view = parent == no_group || file_.layers[parent].is_shown;
        open_layers_.push_back(static_cast<int>(file_.layers.size()));
        file_.layers.push_back({.is_group = kind == group,
                                .is_shown = is_in_view && (flags & (visible | reference)) == visible,
                                .is_background = (flags & background) != 0,
                                .group = parent,
                                .mode = static_cast<BlendMode>(mode),
                                .opacity = has_layer_opacity_ ? opacity : 1,
                                .tileset = kind == tilemap ? in.double_word() : 0});
        expect_within(layer_count, file_.layers.size());
    }

    void read_cel(Fields in, Frame& frame) {
        const int layer = in.word();
        expect_data(layer < std::ssize(file_.layers), "the picture is damaged: a cel has no layer");
        Cel& cel =
            frame.cels[layer] = {.corner = {in.signed_word(), in.signed_word()}, .opacity = in.opacity()};
        const auto kind = static_cast<CelKind>(in.word());
        cel.z_index = in.signed_word();
        in.take(5);
        expect_data(kind <= CelKind::tilemap, "a cel is of an unknown kind");
        cel.image = kind == CelKind::linked ? linked_image(in.word(), layer) : read_image(in, kind);
    }

    Image linked_image(size_t frame, int layer) const {
        expect_data(frame < file_.frames.size() && file_.frames[frame].cels.contains(layer),
                    "the picture is damaged: a cel is linked to none");
        return file_.frames[frame].cels.at(layer).image;
    }

    static Image read_image(Fields in, CelKind kind) {
        Image image{.width = in.word(), .height = in.word(), .is_compressed = kind != CelKind::raw};
        if (kind == CelKind::tilemap) {
            const int bits = in.word();
            expect_data(bits == 8 || bits == 16 || bits == 32, "a tilemap has tiles of an unknown size");
            image.bytes_per_tile = bits / 8;
            image.id_bits = in.double_word();
            image.flip_x_bit = in.double_word();
            image.flip_y_bit = in.double_word();
            image.flip_diagonal_bit = in.double_word();
            in.take(10);
        }
        image.data = in.rest();
        return image;
    }

    void read_tags(Fields in) {
        constexpr int reverse = 1, ping_pong = 2, ping_pong_reverse = 3;
        const int count = in.word();
        expect_within(tag_count, file_.tags.size() + count);
        in.take(8);
        for (int i = 0; i < count; ++i) {
            // A tag may reach past the last frame.
            const int from = in.word(), to = in.word(), direction = in.byte();
            const int last = std::min(to, frame_count_ - 1);
            in.take(12);
            file_.tags.push_back({.name = std::string(in.text()),
                                  .first = std::min(from, last),
                                  .last = last,
                                  .is_reversed = direction == reverse || direction == ping_pong_reverse,
                                  .is_ping_pong = direction == ping_pong || direction == ping_pong_reverse});
        }
    }

    void read_tileset(Fields in) {
        constexpr uint32_t has_link = 1, has_tiles = 2, is_first_empty = 4;
        Tileset& tileset = file_.tilesets[in.double_word()];
        const uint32_t flags = in.double_word();
        tileset.count = in.double_word();
        tileset.tile_size = {in.word(), in.word()};
        tileset.is_first_empty = (flags & is_first_empty) != 0;
        in.take(16);
        in.text();
        if ((flags & has_link) != 0) in.take(8);
        if ((flags & has_tiles) != 0) tileset.data = in.take(in.double_word());
    }

    File file_;
    int frame_count_ = 0;
    int usual_milliseconds_ = 0;
    bool has_layer_opacity_ = false;
    bool has_new_palette_ = false;
    std::vector<int> open_layers_;  // The last layer that was read at each level of groups.
};

}  // namespace

// The signature is only two bytes, which a sound file may have as its size. The file's own size comes before
// it, and is never so large as a word of text.
bool is_file(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xe0\xa5" && static_cast<uint8_t>(bytes[3]) < ' ';
}

File parse_file(std::string_view bytes) {
    return Parser().parse(Fields(bytes));
}

}  // namespace mote::aseprite
