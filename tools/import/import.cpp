#include "tools/import/import.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/mote_format.hpp"
#include "runtime/cart/revision.hpp"
#include "runtime/cart/sections.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/platform/files.hpp"
#include "tools/import/picture_file.hpp"
#include "tools/import/pictures.hpp"
#include "tools/import/sound_file.hpp"
#include "tools/import/tiled_import.hpp"
#include "tools/import/tiled_marks.hpp"

namespace mote {
namespace {

constexpr int usual_ticks = 8;

// The size of frames when the user gives none. An animated sprite that is being replaced keeps its size if
// the picture allows. Otherwise, a picture that is a row of squares is cut into them.
Point usual_frame_size(const Bitmap& picture, const Sprite* old) {
    if (old != nullptr) {
        const Bitmap& frame = old->frames.front();
        const bool was_cut = old->frames.size() > 1 || frame.width == picture.width;
        if (was_cut && frame.height == picture.height && picture.width % frame.width == 0)
            return {frame.width, frame.height};
    }
    return {picture.width % picture.height == 0 ? picture.height : picture.width, picture.height};
}

Sprite sprite_from(const std::string& path, const Bitmap& picture, const ImportOptions& options,
                   const Sprite* old) {
    const Point size = options.frame_size.value_or(usual_frame_size(picture, old));
    if (picture.width % size.x != 0 || picture.height % size.y != 0) {
        throw FileError(path, fmt::format("a picture of {}x{} cannot be cut into frames of {}x{}",
                                          picture.width, picture.height, size.x, size.y));
    }
    const size_t side = std::max(size.x, size.y);
    const size_t count = picture.pixels.size() / (size.x * size.y);
    if (!limit::sprite_side.allows(side)) throw FileError(path, limit::sprite_side.excess(side));
    if (!limit::sprite_frames.allows(count)) throw FileError(path, limit::sprite_frames.excess(count));

    Sprite sprite{.name = options.name};
    for (int y = 0; y < picture.height; y += size.y) {
        for (int x = 0; x < picture.width; x += size.x)
            sprite.frames.push_back(crop(picture, Rect::sized({x, y}, size.x, size.y)));
    }
    if (count > 1 && (old == nullptr || old->frames.size() == 1)) sprite.ticks = usual_ticks;
    return sprite;
}

// A picture file has only pixels, so a sprite that is replaced keeps its tags, and its ticks unless the new
// one has its own.
void put_sprite(Document& cart, Sprite sprite, const Sprite* old) {
    if (old != nullptr && sprite.ticks == 0) sprite.ticks = old->ticks;
    if (old != nullptr) sprite.tags = old->tags;
    if (old != nullptr && *old == sprite) return;
    cart.put(write_sprite(sprite));

    // If it was a tile, it is now the user's own, and the next import of a map must leave it alone.
    const Section& section = *cart.find("sprite", sprite.name);
    Revision revision(section);
    revision.set_option(tiled::mark_key, "");
    cart.replace(section, revision.text());
}

bool is_whole(const Document& cart) {
    try {
        read_document(cart);
        return true;
    } catch (const CartError&) {
        return false;
    }
}

std::string verb(const void* old) {
    return old != nullptr ? "replaced" : "added";
}

std::vector<std::string> import_any(Document& cart, const Assets& before, const std::string& path,
                                    const ImportOptions& options) {
    const std::string bytes = read_file(path);
    const std::string& name = options.name;
    if (is_picture_file(bytes)) {
        const Sprite* old = find_named(before.sprites, name);
        const Sprite sprite =
            sprite_from(path, in_console_colours(decode_picture_file(path, bytes)), options, old);
        put_sprite(cart, sprite, old);
        return {fmt::format("{} sprite {}: {} of {}x{}", verb(old), name,
                            counted(sprite.frames.size(), "frame"), sprite.frames.front().width,
                            sprite.frames.front().height)};
    }
    if (options.frame_size) throw FileError(path, "only a picture can be cut into frames");
    if (const std::string text = decode_text(bytes); tiled::is_map(text))
        return tiled::import_map(cart, tiled::read_map(path, text), options);

    std::optional<std::vector<int16_t>> pcm = read_sound_file(path, bytes);
    if (!pcm) throw FileError(path, "this is not a PNG or BMP picture, a Tiled map or a sound file");
    if (find_named(before.sounds, name) != nullptr)
        throw FileError(path, fmt::format("the cart has a sound called {}; choose another --name", name));
    const Sample sample{name, std::move(*pcm)};
    cart.put(write_sample(sample));
    return {fmt::format("{} sample {}: {:.2f} s", verb(find_named(before.samples, name)), name,
                        static_cast<double>(sample.pcm.size()) / sample_rate)};
}

}  // namespace

std::string counted(size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::vector<std::string> import_file(Document& cart, const std::string& path, const ImportOptions& options) {
    // A map may already name the sprite that is about to come, so the cart need not be whole yet.
    Assets before;
    for (const Section& section : cart.sections()) {
        if (section.kind == "sprite") before.sprites.push_back(read_sprite(section));
        if (section.kind == "sound") before.sounds.push_back({section.name});
        if (section.kind == "sample") before.samples.push_back({section.name});
    }
    Document changed = cart;
    std::vector<std::string> done = import_any(changed, before, path, options);
    if (const size_t size = changed.bytes().size(); !limit::file_size.allows(size)) {
        throw FileError(cart.path(), limit::file_size.excess(size));
    }
    try {
        read_document(changed);
    } catch (const CartError& error) {
        if (is_whole(cart)) throw FileError(path, "the cart cannot take this: " + error.cause);
        done.push_back(std::string("the cart still has a mistake: ") + error.what());
    }
    cart = changed;
    return done;
}

}  // namespace mote
