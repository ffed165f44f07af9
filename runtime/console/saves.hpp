// What cartdata, savedata, reload and cstore do to a console's saves. Each change becomes an event for the
// host.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "runtime/console/console_context.hpp"

namespace mote {

// Binds the cartdata area to a save and loads it. Returns whether the id had numbers or values saved.
bool open_cartdata(ConsoleContext& console, const std::string& id);
void save_cartdata_if_changed(ConsoleContext& console);

// The values of savedata under the open cartdata id, and how to replace them.
std::shared_ptr<const Save> saved_values(ConsoleContext& console);
void keep_values(ConsoleContext& console, Save values);

// cstore_id identifies the cstore save of a cart. cstore_id_of_missing does so for a name that the running
// cart gave, and that matches no file.
SaveId cstore_id(const ConsoleContext& console, std::shared_ptr<const Cart> cart);
SaveId cstore_id_of_missing(const ConsoleContext& console, std::string_view name);

// A cart's data, with what cstore has laid over it.
Rom stored_rom(ConsoleContext& console, const SaveId& id);
void store_in_save(ConsoleContext& console, const SaveId& id, int start, std::string_view bytes);

}  // namespace mote
