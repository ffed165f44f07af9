#include "tools/import/import.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/file_error.hpp"
#include "runtime/cart/mote_format.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/cart/sections.hpp"
#include "runtime/machine/audio.hpp"
#include "tools/import/picture_file.hpp"
#include "tools/import/sheet_import.hpp"
#include "tools/import/sound_file.hpp"
#include "tools/import/sprite_import.hpp"
#include "tools/import/tiled_import.hpp"

namespace mote {
namespace {

bool is_whole(const Document& cart) {
    try {
        read_document(cart);
        return true;
    } catch (const CartError&) {
        return false;
    }
}

std::string import_sound(Document& cart, const std::string& path, std::string_view bytes,
                         const std::string& name) {
    std::optional<std::vector<int16_t>> pcm = read_sound_file(path, bytes);
    if (!pcm)
        throw FileError(path, "this is not a PNG, BMP, GIF or Aseprite picture, a Tiled map or a sound file");
    if (cart.find("sound", name) != nullptr)
        throw FileError(path, fmt::format("the cart has a sound called {}; choose another --name", name));
    const bool is_new = cart.find("sample", name) == nullptr;
    const Sample sample{name, std::move(*pcm)};
    cart.put(write_sample(sample));
    return fmt::format("{} sample {}: {:.2f} s", is_new ? "added" : "replaced", name,
                       static_cast<double>(sample.pcm.size()) / sample_rate);
}

std::vector<std::string> import_asset(Document& cart, const std::string& path, std::string_view bytes,
                                      const ImportOptions& options, const ImportContext& context) {
    if (is_picture_file(bytes)) return import_sprites(cart, path, bytes, options, context);
    if (options.frame_size || options.split) throw FileError(path, "only a picture can be cut up");
    const std::string name = asset_name(path, options);
    if (const std::string text = decode_text(bytes); tiled::is_map(text))
        return tiled::import_map(cart, tiled::read_map(path, text, context.read), name, context);
    return {import_sound(cart, path, bytes, name)};
}

// A map may already name the sprite that is about to come, so the cart need not be whole yet.
std::vector<std::string> import_named(CartFile& file, const std::string& path, std::string_view bytes,
                                      const ImportOptions& options, const ImportContext& context) {
    const Document before(file.path, file.bytes);
    Document cart = before;
    std::vector<std::string> done = import_asset(cart, path, bytes, options, context);
    try {
        read_document(cart);
    } catch (const CartError& error) {
        if (is_whole(before)) throw FileError(path, "the cart cannot take this: " + error.cause);
        done.push_back(std::string("the cart still has a mistake: ") + error.what());
    }
    file.bytes = cart.bytes();
    return done;
}

std::vector<std::string> import_any(CartFile& cart, const std::string& path, const ImportOptions& options,
                                    const ImportContext& context) {
    const std::string bytes = context.read(path);
    if (options.is_label) return {import_label(cart, path, decode_picture_file(path, bytes))};
    if (!goes_into_sheet(cart, options)) return import_named(cart, path, bytes, options, context);
    if (!options.place_in_sheet &&
        (options.name || options.frame_size || options.split || !is_picture_file(bytes))) {
        throw FileError(cart.path,
                        "only a Mote .cart can take named assets; this cart can take a picture into its "
                        "sheet, or a --label");
    }
    return {import_into_sheet(cart, path, decode_animation(path, bytes),
                              options.place_in_sheet.value_or(Point{}))};
}

}  // namespace

std::vector<std::string> import_file(CartFile& cart, const std::string& path, const ImportOptions& options,
                                     const ImportContext& context) {
    CartFile changed = cart;
    std::vector<std::string> done = import_any(changed, path, options, context);
    if (const size_t size = changed.bytes.size(); !limit::file_size.allows(size))
        throw FileError(cart.path, limit::file_size.excess(size));
    cart = std::move(changed);
    return done;
}

bool goes_into_sheet(const CartFile& cart, const ImportOptions& options) {
    if (options.is_label) return false;
    if (options.place_in_sheet || !is_document(from_encoding(cart.bytes))) return true;
    try {
        return read_cart_data(cart.path, cart.bytes).dialect == Dialect::pico8;
    } catch (const CartError&) {
        return false;
    }
}

std::string counted(size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string take_name(const std::string& name, std::map<std::string, int>& taken) {
    std::string free = name;
    while (!taken.try_emplace(free, 1).second) free = fmt::format("{}_{}", name, ++taken[name]);
    return free;
}

int ticks_for(int milliseconds, int updates_per_second) {
    constexpr int most_ticks = 32767;
    return std::clamp((milliseconds * updates_per_second + 500) / 1000, 1, most_ticks);
}

}  // namespace mote
