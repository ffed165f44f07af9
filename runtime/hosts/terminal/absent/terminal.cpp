#include "runtime/hosts/terminal/terminal.hpp"

namespace mote {

std::optional<std::string> lack_of_terminal() {
    return "Mote cannot play in a terminal on this system";
}

Exit run_in_terminal(Session& /*session*/, std::optional<int> /*largest_scale*/, SettingsFile& /*settings*/) {
    throw std::logic_error(*lack_of_terminal());
}

}  // namespace mote
