#pragma once

#include <optional>
#include <string>

#include "runtime/console/console.hpp"
#include "runtime/platform/file_watcher.hpp"

namespace mote {

// How often a cart updates in a second, which is 30 or 60, as if its file held `bytes`. Only running it can
// tell which modules it takes, so it is started unseen, with no saves and no input. Empty if that shows no
// update function. A watcher is told of each file that is read.
std::optional<int> find_update_rate(const Builtins& builtins, const std::string& path, std::string_view bytes,
                                    FileWatcher* watcher = nullptr);

}  // namespace mote
