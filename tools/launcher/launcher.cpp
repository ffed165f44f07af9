#include "tools/launcher/launcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "api/families.hpp"
#include "embedded/launcher.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_carts = 500;
constexpr int frames_for_a_label = 30;
constexpr int most_labels_made = 40;  // Each takes a few milliseconds.

// What the cart shows after half a second, with no saves and no way to write.
Picture first_screen(const std::shared_ptr<const Cart>& cart) {
    DiskCarts carts(cart->path, "");
    ComposedStorage storage(carts, empty_storage(), empty_storage());
    Driver driver(builtins(), storage, cart, {.has_sound = false});
    driver.play({}, frames_for_a_label);
    return driver.console().picture();
}

// A label may use any of the 32 colours, and a sprite only 16. So the label's colours are renumbered in the
// order that they appear, and `display_palette` gets the Lua list that maps them back.
Bitmap as_sprite(const Picture& label, std::string& display_palette) {
    std::vector<uint8_t> colours;
    Bitmap bitmap{screen_side, screen_side};
    for (const uint8_t colour : label) {
        const auto index = std::ranges::find(colours, colour) - colours.begin();
        if (index == std::ssize(colours) && index < 16) colours.push_back(colour);
        bitmap.pixels.push_back(index % 16);
    }
    for (const uint8_t colour : colours)
        display_palette += fmt::format("{},", colour < 16 ? colour : 128 + colour % 16);
    return bitmap;
}

std::string lua_string(std::string_view utf8) {
    std::string text = "'";
    for (const uint8_t byte : to_p8scii(utf8)) text += fmt::format("\\{:03}", byte < 16 ? ' ' : byte);
    return text + "'";
}

void choose(ConsoleContext& console, int index) {
    console.events.push_back({.kind = Event::Kind::choice, .data = std::to_string(index)});
}

constexpr Builtin choose_builtin{
    .name = "choose", .signature = "index", .doc = "Start a cart, counted from 0.", .call = from_lua<choose>};

std::shared_ptr<const Cart> load_if_cart(const fs::path& path) {
    try {
        return load_cart(path.string());
    } catch (const std::runtime_error& error) {
        write_error(fmt::format("not in the launcher: {}", error.what()));
        return nullptr;
    }
}

}  // namespace

std::string bundled_folder(const std::string& name) {
    const fs::path beside = program_folder();
    for (const fs::path& folder : {beside / name, beside / "../share/mote" / name}) {
        if (std::error_code ignored; !beside.empty() && fs::is_directory(folder, ignored))
            return folder.string();
    }
    return {};
}

Launcher make_launcher(const std::vector<std::string>& folders) {
    const EmbeddedFile& file = embedded_launcher().front();
    Cart cart = read_cart(std::string(file.name), file.bytes, {});
    Launcher launcher{.builtins = builtins()};
    launcher.builtins.mote.push_back(&choose_builtin);
    std::string entries;
    std::set<fs::path> seen;
    int labels_made = 0;

    for (const std::string& folder : folders) {
        if (folder.empty()) continue;
        const Cart anchor{.path = folder + "/"};
        for (const std::string& name : DiskCarts(anchor.path, "").list_carts(anchor, "")) {
            if (name.ends_with('/')) continue;
            const fs::path path = (fs::path(folder) / name).lexically_normal();
            std::error_code ignored;
            if (launcher.paths.size() == most_carts || !seen.insert(fs::canonical(path, ignored)).second)
                continue;
            const auto game = load_if_cart(path);
            if (!game) continue;

            const Picture label = game->label                         ? *game->label
                                  : ++labels_made <= most_labels_made ? first_screen(game)
                                                                      : Picture{};
            const std::string sprite = fmt::format("label{}", launcher.paths.size());
            std::string colours;
            cart.assets.sprites.push_back({sprite, {as_sprite(label, colours)}});
            entries +=
                fmt::format("{{label='{}',colours={{[0]={}}},title={},file={}}},", sprite, colours,
                            lua_string(game->title.empty() ? stem_of(name) : game->title), lua_string(name));
            launcher.paths.push_back(path.string());
        }
    }
    cart.source.text.insert(0, "carts={" + entries + "} ");
    launcher.cart = std::make_shared<const Cart>(std::move(cart));
    return launcher;
}

}  // namespace mote
