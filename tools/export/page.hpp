// Makes the HTML file of an exported game, and the picture for links to it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/session/bundle.hpp"
#include "tools/export/page_servers.hpp"

namespace mote {

// What a link to the page shows, in a chat or a search.
struct PageLink {
    std::string page_name;    // Of the page's file, with no folder.
    std::string url;          // Of the page or its folder. If it is empty, a link has no picture.
    std::string description;  // If it is empty, one is made from the title and author.
};

struct PageFile {
    std::string name;
    std::string bytes;
};

// The id that a page keeps a game's cstore saves by: the cart's own, or else its title and author. If it is
// empty, the page uses its address.
std::string page_id(const Cart& cart);

// Whether the text can be a PageLink's url: http or https, with no login, query or fragment.
bool is_page_url(std::string_view text);

// Puts a game into the text of player.html, or with `servers` of online_player.html. Returns nothing if
// `player` is of another version.
std::optional<std::string> make_page(std::string_view player, Bundle bundle, const std::string& id = {},
                                     const PageLink& link = {},
                                     const std::optional<PageServers>& servers = {});

// The files to publish in the page's folder. The game plays without them.
std::vector<PageFile> files_beside_page(const Bundle& bundle, const PageLink& link);

// The name of the one such file that there is, or empty if there is none.
std::string preview_name(const PageLink& link);

}  // namespace mote
