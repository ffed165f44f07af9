#include "tools/export/cover.hpp"

#include <algorithm>

#include "api/api.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/hosts/cart_library/cart_facts.hpp"
#include "runtime/hosts/play/icons.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/driver.hpp"

namespace mote {
namespace {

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

}  // namespace

std::string shown_credit(const std::string& credit, Dialect dialect) {
    return without_control_codes(tidy_credit(credit, dialect));
}

Cover cover_of(const Bundle& bundle) {
    const Cart& cart = *bundle.carts.front();
    const std::string title = shown_credit(cart.title, cart.dialect);
    const std::optional<Picture> picture = cart.label ? cart.label : fullest_early_picture(bundle);
    return {title.empty() ? without_control_codes(stem_of(cart.path)) : title,
            shown_credit(cart.author, cart.dialect),
            picture ? Bitmap{screen_side, screen_side, {picture->begin(), picture->end()}} : mote_icon()};
}

}  // namespace mote
