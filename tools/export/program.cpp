#include "tools/export/program.hpp"

#include <algorithm>

#include "api/api.hpp"
#include "runtime/base/bytes.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/hosts/cart_library/cart_facts.hpp"
#include "runtime/hosts/play/icons.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/driver.hpp"
#include "tools/export/page.hpp"
#include "tools/export/windows_program.hpp"

namespace mote {
namespace {

std::string shown_credit(const std::string& credit, Dialect dialect) {
    return without_control_codes(tidy_credit(credit, dialect));
}

// Of the frames of the first three seconds, the one with the most edges. Nothing if they are all blank.
std::optional<Picture> fullest_early_picture(const Bundle& bundle) {
    BundleCarts carts(bundle);
    ComposedStorage storage(carts, empty_storage(), empty_storage());
    Driver driver(builtins(), storage, carts.first_cart(), {.has_sound = false});
    std::optional<Picture> fullest;
    int most_edges = 0;
    for (int frame = 0; frame < 3 * frames_per_second && driver.console().status() == Status::running;
         ++frame) {
        if (has_failure(driver.step())) break;
        const Picture& picture = driver.console().picture();
        int edges = 0;
        for (size_t i = 1; i < picture.size(); ++i) edges += picture[i] != picture[i - 1];
        if (edges > most_edges) fullest = picture;
        most_edges = std::max(most_edges, edges);
    }
    return fullest;
}

Bitmap icon_for(const Bundle& bundle) {
    const std::optional<Picture>& label = bundle.carts.front()->label;
    const std::optional<Picture> picture = label ? label : fullest_early_picture(bundle);
    return picture ? Bitmap{screen_side, screen_side, {picture->begin(), picture->end()}} : mote_icon();
}

}  // namespace

NativeGame native_game_of(const Gathered& gathered, const std::string& id) {
    const Cart& cart = *gathered.bundle.carts.front();
    const std::string title = shown_credit(cart.title, cart.dialect),
                      name = without_control_codes(stem_of(cart.path));
    NativeGame game{gathered.bundle, title.empty() ? name : title, id, icon_for(gathered.bundle)};
    // Many carts start with a comment that is only a rule, and many are named main or game.
    if (game.id.empty() && !(cart.id.empty() && title.empty())) game.id = page_id(cart);
    if (game.id.empty() && !gathered.files.cartdata_id.empty())
        game.id = name + " / " + gathered.files.cartdata_id;
    return game;
}

std::string make_program(std::string player, System system, const NativeGame& game) {
    expect_data(player.find(std::string(player_mark()) + '\0') != std::string::npos,
                "it is of another version of Mote");
    if (system == System::windows) {
        const Cart& cart = *game.bundle.carts.front();
        player = with_icon_and_title(player, game, shown_credit(cart.author, cart.dialect));
    }
    return with_game(std::move(player), game);
}

}  // namespace mote
