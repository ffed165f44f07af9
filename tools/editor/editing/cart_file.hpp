// Reads a cart's file into the Content that the editors change, writes changes back, and merges them with
// changes made to the file from outside. The functions here throw CartError.
#pragma once

#include <map>

#include "tools/editor/editing/content.hpp"

namespace mote::editor {

// One version of a .cart or .p8 file: its bytes, and what they hold.
struct CartFile {
    CartFile(std::string file_path, std::string file_bytes);
    static CartFile blank(const std::string& path);

    // The file's bytes with its content replaced by `changed`. Whatever has not changed stays as it was
    // written.
    std::string with(const Content& changed) const;

    std::string path;
    std::string bytes;
    Content content;
    Assets samples;
};

enum class Side { mine, theirs };
using Choices = std::map<std::string, Side>;

struct Merge {
    Content content;
    std::string conflict;  // The first conflict that `choices` leaves open, such as "sprite hero", or empty.
};

// A three-way merge, asset by asset, of the editor's changes to `base` (mine) and the file's (theirs).
// `choices` says which side wins each conflict that the user has been asked about.
Merge merge(const Content& base, const Content& mine, const CartFile& theirs, const Choices& choices);

}  // namespace mote::editor
