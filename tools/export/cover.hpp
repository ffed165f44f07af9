// How an exported game presents itself.
#pragma once

#include <string>

#include "runtime/session/bundle.hpp"

namespace mote {

struct Cover {
    std::string title;  // The cart's file name, if it has none.
    std::string author;
    // A square: the label, or else a picture of the game's first moments, or else Mote's icon.
    Bitmap picture;
};

// A title or an author, with no ruling or control codes.
std::string shown_credit(const std::string& credit, Dialect dialect);

Cover cover_of(const Bundle& bundle);

}  // namespace mote
