// The rules for the files that a cart's code names, whether their text comes from the disk or from an editor.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "runtime/cart/read.hpp"
#include "runtime/session/disk/file_tree.hpp"

namespace mote {

// Throws, with the reason, unless a cart whose root is `root` may include the file.
void check_may_include(const FileTree& files, const std::string& path, const std::string& root);

// Reads a file that `require` names. It may be empty, which a cart may not.
std::shared_ptr<const Cart> read_module(const std::string& path, std::string_view bytes,
                                        const FileReader& reader);

}  // namespace mote
