// What keys and pad buttons are called, in settings.toml and on the screen.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/hosts/settings/pad.hpp"
#include "runtime/session/keys.hpp"

namespace mote {

// A key is named for what a US keyboard has in its place. One with no name is "key 135" or the like.
std::string name_of(Key key);
std::string name_of(PadButton button);

// These ignore the case of letters.
std::optional<Key> key_named(std::string_view name);
std::optional<PadButton> pad_button_named(std::string_view name);

// A name cut down to fit a column of the screen.
std::string short_name(const std::string& name);

}  // namespace mote
