#include "runtime/hosts/cart_library/cart_facts.hpp"

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/console/program.hpp"
#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/machine/display.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "runtime/session/run/state_files.hpp"
#include "runtime/session/run/state_slots.hpp"

namespace mote {
namespace {

// A state's own picture has the pause menu on it, if the player quit from there.
std::optional<CartPictures::Moment> last_play_of(const std::shared_ptr<const Cart>& cart,
                                                 const std::string& root,
                                                 const std::string& save_folder) try {
    DiskCarts carts(cart->path, root);
    const StateSlots slots(save_folder, *cart, carts);
    const auto age = slots.age_of(slot::resume);
    if (!age) return std::nullopt;
    const SavedState state = read_state(unpack_state(slots.read(slot::resume).value_or("")), cart, carts);
    CartPictures::Moment moment{.frame = state.console.frame, .age = *age};
    render(state.console.shown, moment.picture);
    return moment;
} catch (const std::runtime_error&) {
    return std::nullopt;
}

}  // namespace

std::string tidy_credit(const std::string& credit, Dialect dialect) {
    // There, a letter that the console lacks has been read as several glyphs.
    const std::string typed = dialect == Dialect::pico8 ? readable(to_p8scii(credit)) : credit;
    std::string_view text = typed;
    constexpr size_t longest = 256;
    constexpr std::string_view ruling = " \t-=~*#_/";
    text = text.substr(0, std::min(longest, text.find_last_not_of(ruling) + 1));
    return std::string(text.substr(std::min(text.size(), text.find_first_not_of(ruling))));
}

CartFacts read_facts(const std::string& path, const std::string& root, const std::string& save_folder,
                     CartPictures* pictures) {
    CartFacts facts{.cart = path};
    try {
        if (has_zip_name(path)) {
            const std::vector<std::string> games = starting_carts(path);
            facts.games = games.size();
            if (facts.games > 1) return facts;
            facts.cart = games.front();
        }
        const auto cart = load_cart(facts.cart, root);
        facts.title = tidy_credit(cart->title, cart->dialect);
        facts.author = tidy_credit(cart->author, cart->dialect);
        facts.search_text = plain_letters(facts.title) + "\n" + plain_letters(facts.author);
        if (facts.cart == path) facts.links = std::make_shared<const CartLinks>(links_of(*cart));
        if (pictures == nullptr) return facts;

        pictures->label = cart->label;
        check_compiles(*cart);
        if (!save_folder.empty()) pictures->last_play = last_play_of(cart, root, save_folder);
    } catch (const std::runtime_error& error) {
        facts.error = replace_all(error.what(), folder_of(path), "");
    }
    return facts;
}

}  // namespace mote
