#include "tools/export/page.hpp"

#include <fmt/format.h>

#include "runtime/base/base64.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/media/deflate.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

std::string as_html(std::string_view text) {
    std::string html;
    for (const char c : without_control_codes(text)) {
        const bool is_markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
        html += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c);
    }
    return html;
}

}  // namespace

std::string page_id(const Cart& cart) {
    if (!cart.id.empty() || cart.title.empty()) return cart.id;
    return cart.author.empty() ? cart.title : cart.title + " / " + cart.author;
}

// The title is the only text of the game's that the browser parses. All else is base64.
std::optional<std::string> make_page(std::string_view player, Bundle bundle, const std::string& id) {
    Cart cart = *bundle.carts.front();
    cart.id = id;
    bundle.carts.front() = std::make_shared<const Cart>(cart);
    const std::pair<std::string, std::string> slots[] = {
        {"{{title}}", as_html(cart.title.empty() ? stem_of(cart.path) : cart.title)},
        {fmt::format("{{{{bundle {}}}}}", bundle_version), to_base64(deflate_bytes(to_bytes(bundle)))},
    };
    std::string page;
    for (const auto& [slot, filling] : slots) {
        const size_t place = player.find(slot);
        if (place == std::string_view::npos) return std::nullopt;
        page.append(player.substr(0, place)).append(filling);
        player.remove_prefix(place + slot.size());
    }
    return page.append(player);
}

}  // namespace mote
