#include "tools/export/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runtime/base/base64.hpp"
#include "runtime/base/text.hpp"
#include "runtime/media/deflate.hpp"
#include "runtime/media/png.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/export/cover.hpp"

namespace mote {
namespace {

// The size that Open Graph's readers ask for. Some cut a square from its middle, which the cover fits in.
constexpr int preview_width = 1200;
constexpr int preview_height = 630;
constexpr int preview_cover_side = 512;
constexpr uint8_t page_background = 17;

std::string as_html(std::string_view text) {
    std::string html;
    for (const char c : without_control_codes(text)) {
        const bool is_markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
        html += is_markup ? fmt::format("&#{};", int{c}) : std::string(1, c);
    }
    return html;
}

std::string as_part_of_url(std::string_view file_name) {
    std::string part;
    for (const char c : file_name) {
        const bool is_plain = digit_value(c, 36) || c == '.' || c == '-' || c == '_';
        part += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<uint8_t>(c));
    }
    return part;
}

// A PICO-8 cart's author is its second comment, which has its own "by" if it is a name at all.
std::string byline_of(const Cover& cover, Dialect dialect) {
    const bool needs_by =
        dialect != Dialect::pico8 && !cover.author.empty() && !lower_case(cover.author).starts_with("by ");
    return needs_by ? "by " + cover.author : cover.author;
}

std::string default_description(const std::string& title, const std::string& byline) {
    const bool is_name = lower_case(byline).starts_with("by ");
    return fmt::format("Play {}{} in your browser.", title, is_name ? ", " + byline + "," : "");
}

// Those who show a link fetch its picture by an absolute address, and take no data: URL.
std::string address_tags(const PageLink& link, const std::string& title) {
    if (link.url.empty()) return R"(<meta name="twitter:card" content="summary">)";
    const std::string lower = lower_case(link.url);
    const bool names_page = lower.ends_with(".html") || lower.ends_with(".htm");
    const std::string folder =
        names_page || lower.ends_with('/') ? link.url.substr(0, link.url.rfind('/') + 1) : link.url + "/";
    const std::string name = link.page_name == "index.html" ? "" : as_part_of_url(link.page_name);
    return fmt::format(R"(<meta property="og:url" content="{}">
<meta property="og:image" content="{}">
<meta property="og:image:width" content="{}">
<meta property="og:image:height" content="{}">
<meta property="og:image:alt" content="A picture of {}">
<meta name="twitter:card" content="summary_large_image">)",
                       as_html(names_page ? link.url : folder + name),
                       as_html(folder + as_part_of_url(preview_name(link))), preview_width, preview_height,
                       as_html(title));
}

// page/online/servers.js reads these.
std::string server_tags(const PageServers& servers) {
    std::string tags = fmt::format(R"(<data id="broker" value="{}"></data>)", as_html(servers.broker));
    for (const auto& [url, user, password] : servers.relays) {
        tags += fmt::format(R"(<data class="relay" value="{}" data-user="{}" data-password="{}"></data>)",
                            as_html(url), as_html(user), as_html(password));
    }
    return tags;
}

Bitmap preview_of(const Bitmap& cover) {
    Bitmap preview{preview_width, preview_height,
                   std::vector<uint8_t>(size_t{preview_width} * preview_height, page_background)};
    constexpr int side = preview_cover_side;
    constexpr int left = (preview_width - side) / 2, top = (preview_height - side) / 2;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const uint8_t colour =
                cover.pixels[y * cover.height / side * cover.width + x * cover.width / side];
            if (colour != Bitmap::transparent) preview.pixels[(top + y) * preview_width + left + x] = colour;
        }
    }
    return preview;
}

// Slots are looked for only in `player`, so a filling that looks like one stays as it is. Returns nothing if
// one is missing.
std::optional<std::string> fill_slots(std::string_view player,
                                      const std::map<std::string, std::string>& fillings) {
    std::map<size_t, std::pair<size_t, std::string_view>> by_place;
    for (const auto& [name, filling] : fillings) {
        const std::string slot = "{{" + name + "}}";
        size_t place = player.find(slot);
        if (place == std::string_view::npos) return std::nullopt;
        for (; place != std::string_view::npos; place = player.find(slot, place + slot.size()))
            by_place[place] = {slot.size(), filling};
    }
    std::string page;
    size_t copied = 0;
    for (const auto& [place, slot] : by_place) {
        page.append(player.substr(copied, place - copied)).append(slot.second);
        copied = place + slot.first;
    }
    return page.append(player.substr(copied));
}

}  // namespace

std::string page_id(const Cart& cart) {
    if (!cart.id.empty() || cart.title.empty()) return cart.id;
    return cart.author.empty() ? cart.title : cart.title + " / " + cart.author;
}

bool is_page_url(std::string_view text) {
    const std::string url = lower_case(text);
    if (!url.starts_with("http://") && !url.starts_with("https://")) return false;
    const std::string_view host = split_at(url, '/')[2];
    const auto is_refused = [](uint8_t c) { return c <= ' ' || c == '?' || c == '#' || c == '\\'; };
    return !host.empty() && host.find('@') == std::string_view::npos && !host.ends_with(".html") &&
           !host.ends_with(".htm") && std::ranges::none_of(url, is_refused);
}

std::optional<std::string> make_page(std::string_view player, Bundle bundle, const std::string& id,
                                     const PageLink& link, const std::optional<PageServers>& servers) {
    Cart cart = *bundle.carts.front();
    cart.id = id;
    const Cover cover = cover_of(bundle);
    const std::string byline = byline_of(cover, cart.dialect);
    const std::string description =
        link.description.empty() ? default_description(cover.title, byline) : link.description;
    bundle.carts.front() = std::make_shared<const Cart>(cart);
    std::map<std::string, std::string> fillings{
        {"title", as_html(cover.title)},
        {"byline", as_html(byline)},
        {"description", as_html(description)},
        {"address", address_tags(link, cover.title)},
        {"cover", to_base64(encode_png(cover.picture))},
        {fmt::format("bundle {}", bundle_version), to_base64(deflate_bytes(to_bytes(bundle)))}};
    if (servers) fillings["servers"] = server_tags(*servers);
    return fill_slots(player, fillings);
}

std::vector<PageFile> files_beside_page(const Bundle& bundle, const PageLink& link) {
    if (link.url.empty()) return {};
    return {{preview_name(link), encode_png(preview_of(cover_of(bundle).picture))}};
}

std::string preview_name(const PageLink& link) {
    return link.url.empty() ? "" : link.page_name.substr(0, link.page_name.rfind('.')) + ".preview.png";
}

}  // namespace mote
