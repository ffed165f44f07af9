#include "runtime/hosts/sdl/drop.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/png.hpp"
#include "runtime/console/program.hpp"
#include "runtime/media/png.hpp"
#include "runtime/session/disk/zipped_game.hpp"

namespace mote {
namespace {

constexpr int largest_image_side = 2048;

bool is_named_like_a_cart(const std::string& path) {
    const std::string name = lower_case(path);
    return std::ranges::any_of(std::array{".cart", ".p8", ".p8.png", ".rom", ".lua"},
                               [&](const char* ending) { return name.ends_with(ending); });
}

// A file that was meant as a cart gets an error instead of being passed on as data.
std::shared_ptr<const Cart> as_cart(const std::string& path, const std::string& root) {
    try {
        return load_cart(path, root);
    } catch (const CartError& error) {
        if (error.kind == CartError::Kind::mistake || is_named_like_a_cart(path)) throw;
        return nullptr;
    }
}

// Each pixel gets the colour, 0 to 15, that the display shows as the most like it.
std::string image_stream(const std::string& path, const std::string& png, const Screen& screen) {
    std::vector<uint32_t> shown;
    shown.reserve(screen.display_palette.size());
    for (const uint8_t entry : screen.display_palette)
        shown.push_back(palette[(entry & 0x0f) + (entry >= 0x80 ? 16 : 0)]);
    const auto [width, height, pixels] = decode_png(path, png, shown);
    if (std::max(width, height) > largest_image_side)
        throw FileError(path, fmt::format("a dropped picture may be at most {0}x{0}", largest_image_side));

    std::string stream;
    for (const int byte : {width, width >> 8, height, height >> 8}) stream += static_cast<char>(byte);
    for (const uint8_t pixel : pixels) stream += static_cast<char>(pixel == Bitmap::transparent ? 0 : pixel);
    return stream;
}

}  // namespace

void take_dropped_file(const std::string& dropped, Session& session, Input::Moment& moment) {
    const std::string path = cart_meant_by(dropped);
    if (const auto cart = as_cart(path, session.options().root)) {
        check_compiles(*cart);
        session.open(path);
    } else {
        take_dropped_data(path, session, moment);
    }
}

void take_dropped_data(const std::string& path, Session& session, Input::Moment& moment) {
    if (std::string bytes = read_file(path); is_png(bytes)) {
        moment.dropped_image = image_stream(path, bytes, session.console().state().shown);
    } else {
        moment.dropped_file = std::move(bytes);
    }
}

}  // namespace mote
