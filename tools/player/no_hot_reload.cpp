// Stands in for runtime/reload, so that the linker leaves it out. An exported game watches no files.
#include <utility>

#include "runtime/reload/hot_reload.hpp"

namespace mote {

Reload Reload::impossible(std::string reason) {
    return {.outcome = Outcome::impossible, .reason = std::move(reason)};
}

Reload hot_reload(Console& /*console*/, const Builtins& /*builtins*/, Storage& /*files*/,
                  const std::shared_ptr<const Cart>& /*game*/) {
    return Reload::impossible("an exported game cannot be changed");
}

}  // namespace mote
