// Between a cart's file and its content. These throw CartError.
#pragma once

#include <map>

#include "tools/editor/editing/content.hpp"

namespace mote::editor {

// One state of a .cart or .p8 file.
struct CartFile {
    CartFile(std::string file_path, std::string file_bytes);
    static CartFile blank(const std::string& path);

    // The file with `changed` in it. All that has not changed stays as it is written.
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
    std::string conflict;  // If not empty, what `choices` must settle first, such as "sprite hero".
};

// Joins two sets of changes to `base`, asset by asset.
Merge merge(const Content& base, const Content& mine, const CartFile& theirs, const Choices& choices);

}  // namespace mote::editor
