// The pages of the host's menu that show the licences of an exported game, for a player who has no shell.
#pragma once

#include <vector>

#include "runtime/hosts/menu/host_menu.hpp"
#include "runtime/session/run/run_options.hpp"

namespace mote {

// There must be at least one, and they must outlive the pages.
void open_licences(HostMenu& menu, const std::vector<ShippedGame::Licence>& licences);

}  // namespace mote
