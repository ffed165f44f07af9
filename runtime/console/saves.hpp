// What cartdata, reload and cstore do to a console's saves. Each change becomes an event for the host.
#pragma once

#include <string>
#include <string_view>

#include "runtime/base/file_names.hpp"
#include "runtime/console/system.hpp"

namespace mote {

// Binds the cartdata area to a save and loads it. Returns whether there was one.
bool open_cartdata(System& system, const std::string& id);
void save_cartdata_if_changed(System& system);

// The cstore save of a cart, and that of a name which the running cart gave and which no file has.
SaveId cstore_id(const System& system, std::shared_ptr<const Cart> cart);
SaveId cstore_id_of_missing(const System& system, std::string_view name);

// A cart's data, with what cstore has laid over it.
Rom stored_rom(System& system, const SaveId& id);
void store_in_save(System& system, const SaveId& id, int start, std::string_view bytes);

}  // namespace mote
