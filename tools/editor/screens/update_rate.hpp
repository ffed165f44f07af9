#pragma once

#include <optional>
#include <string>

#include "runtime/console/console.hpp"
#include "runtime/platform/file_watcher.hpp"

namespace mote {

// Finds whether a cart updates 30 or 60 times a second, taking `bytes` as the contents of its file. The
// update function may be in a module, so the cart is run briefly and unseen, with no saves and no input.
// Returns nothing if it has no update function. `watcher`, if given, is made to watch each file that is read.
std::optional<int> find_update_rate(const Builtins& builtins, const std::string& path, std::string_view bytes,
                                    FileWatcher* watcher = nullptr);

}  // namespace mote
