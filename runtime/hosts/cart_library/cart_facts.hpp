// What the library shows of a cart. No cart is ever run for it, so a heavy one takes no longer than another.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "runtime/machine/picture.hpp"
#include "runtime/session/disk/game_parts.hpp"

namespace mote {

// These are small, and are kept for every cart that has been read.
struct CartFacts {
    std::string cart;  // The path to play, which for a zip leads through it.
    std::string title{};
    std::string author{};
    std::string search_text{};  // The two, a line each, as a search compares them.
    std::string error{};        // Why it cannot be played.
    size_t games = 1;           // More, for a zip that holds several.
    std::shared_ptr<const CartLinks> links{};
};

// These are large, and are kept only for the carts in view and near it.
struct CartPictures {
    struct Moment {
        Picture picture;
        int64_t frame;
        std::chrono::seconds age;
    };

    std::optional<Picture> label;
    std::optional<Moment> last_play;  // Only if it can be resumed.
};

// A title or an author. A .p8's credits are its first two comments, which are often ruled, as "-- ~ celeste
// ~", or only a rule.
std::string tidy_credit(const std::string& credit, Dialect dialect);

// A fault ends up in `error`. With `pictures`, it also fills those in, and checks that the code compiles.
CartFacts read_facts(const std::string& path, const std::string& root, const std::string& save_folder,
                     CartPictures* pictures);

}  // namespace mote
