#include "tools/export/program.hpp"

#include "runtime/base/bytes.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/export/cover.hpp"
#include "tools/export/page.hpp"
#include "tools/export/windows_program.hpp"

namespace mote {

NativeGame native_game_of(const Gathered& gathered, const std::string& id) {
    const Cart& cart = *gathered.bundle.carts.front();
    const std::string title = shown_credit(cart.title, cart.dialect),
                      name = without_control_codes(stem_of(cart.path));
    const Cover cover = cover_of(gathered.bundle);
    NativeGame game{gathered.bundle, cover.title, id, cover.picture};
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
