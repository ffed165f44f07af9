// The parsers. What one accepts must also be written and read again unchanged.
#include <fstream>

#include "api/api.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/cart/compression.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/cart/write.hpp"
#include "runtime/media/png.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/replay/recording.hpp"
#include "runtime/replay/state_checks.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/disk/game_parts.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "tests/fuzz/targets.hpp"
#include "tools/import/import.hpp"
#include "tools/import/picture_file.hpp"

namespace mote::fuzz {
namespace {

std::optional<std::string> library(const std::string& path) {
    if (path.ends_with("a.lua")) return "a = 1\n-->8\nb = 2\n";
    if (path.ends_with("a.p8")) return "pico-8 cartridge\nversion 43\n__lua__\na = 1\n-->8\n#include a.lua\n";
    return std::nullopt;
}

void read_and_rewrite(const std::string& path, std::string_view bytes, Format format) {
    Cart first;
    std::string written;
    try {
        first = read_cart(path, bytes, library);
        check_carried_cart(first);  // A state can carry any cart that can be read.
        written = write_cart(first, format, Includes::keep);
    } catch (const CartError&) {
        return;
    }
    require(hash_of(read_cart(path, written, library)) == hash_of(first), "a cart reads as it was written");
}

void unpack_and_repack(std::string_view signature, std::string_view rest) {
    const auto code = unpack_code(std::string(signature).append(rest));
    constexpr size_t longest_repacked = 512;  // Compressing is slow.
    if (!code || code->size() > longest_repacked) return;
    require(unpack_code(compress_code(*code)) == code, "code unpacks as it was packed");
}

// The files that a map may name.
struct ArtFolder : TemporaryFolder {
    ArtFolder() {
        Bitmap tiles{32, 16};
        for (int i = 0; i < tiles.width * tiles.height; ++i) tiles.pixels.push_back(i % 13);
        write_file(path() + "/tiles.png", encode_png(tiles));
        write_file(path() + "/set.tsx",
                   "<tileset name='set' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>");
    }
};

}  // namespace

void cart(std::string_view bytes) {
    read_and_rewrite("fuzz.cart", bytes, Format::cart);
}

void p8(std::string_view bytes) {
    read_and_rewrite("fuzz.p8", bytes, Format::p8);
}

void decompress(std::string_view bytes) {
    unpack_and_repack({"\0pxa", 4}, bytes);
    unpack_and_repack({":c:\0", 4}, bytes);
}

void input(std::string_view bytes) {
    Recording recording;
    try {
        recording = parse_recording(bytes, "fuzz.input");
    } catch (const CartError&) {
        return;
    }
    const std::string written = to_text(recording);
    require(to_text(parse_recording(written, "fuzz.input")) == written, "a play reads as it was written");

    static const auto witness = cart_with_code(
        Dialect::pico8, "poke(0x5f2d, 7) function _update60() for i = 1, 130 do stat(i) end btnp() end");
    Storage nothing;
    Console console(mote::builtins(), nothing, witness,
                    recording.header ? recording.header->settings : Settings{});
    for (int frames = 0; const auto& [frame, held] : recording.inputs.changes()) {
        if (++frames > 8) break;
        console.step(held);
    }
}

void import(std::string_view bytes) {
    static const ArtFolder folder;
    const std::string path = folder.path() + "/asset";
    const auto read = [&](const std::string& name) {
        if (name == path) return std::string(bytes);
        if (!name.starts_with(folder.path())) throw FileError(name, "this is not in the folder");
        return read_file(name);
    };
    CartFile file{"fuzz.cart", "mote cart 1\n== code ==\n"};
    try {
        import_file(file, path, {}, {read});
    } catch (const FileError&) {
        return;
    } catch (const CartError&) {
        return;
    }
    read_cart("fuzz.cart", file.bytes, library);
}

void animation(std::string_view bytes) {
    Animation decoded;
    try {
        decoded = decode_animation("fuzz", bytes);
    } catch (const FileError&) {
        return;
    }
    const TrueColourPicture& first = decoded.frames.at(0).picture;
    for (const Animation::Frame& frame : decoded.frames)
        require(std::ssize(frame.picture.pixels) == first.width * first.height, "frames are of one size");
    for (const Animation::Tag& tag : decoded.tags)
        require(tag.first <= tag.last && tag.last < std::ssize(decoded.frames), "a tag's frames are there");
}

void zip(std::string_view bytes) {
    static const TemporaryFolder folder;
    const std::string path = folder.path() + "/fuzz.zip";
    std::ofstream(path, std::ios::binary) << bytes;
    std::ofstream(folder.path() + "/outside.p8") << "pico-8 cartridge\nversion 43\n__lua__\noutside = 1\n";
    std::vector<std::string> starters;
    try {
        starters = starting_carts(path);
    } catch (const FileError&) {
        return;
    }
    require(!starters.empty(), "a zip has a starting cart, or is refused");

    const auto check_inside = [&](const std::shared_ptr<const Cart>& found) {
        if (!found) return;
        require(normal_path(found->path).starts_with(path + "/"), "a cart of a zip is in the zip");
        for (const Source::LineRange& range : found->source.line_ranges)
            require(normal_path(range.origin.file).starts_with(path + "/"), "its code is from the zip");
    };
    for (const std::string& starter : starters) {
        require(is_game_file(starter), "a starting cart is there");
        try {
            const auto first = load_cart(starter);
            check_inside(first);
            DiskCarts carts(starter, folder.path());
            for (const std::string& name : carts_named_by(*first))
                check_inside(carts.find_cart(*first, name));
            for (const std::string& name : carts.list_carts(*first, ""))
                check_inside(carts.find_cart(*first, name));
        } catch (const FileError&) {
            continue;
        } catch (const CartError&) {
            continue;
        }
    }
}

}  // namespace mote::fuzz
