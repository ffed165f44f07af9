// Objects as the user types and pastes them. The functions that read throw Refusal or CartError.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/machine/assets.hpp"

namespace mote::editor {

// A value is a number or a boolean if it looks like one, and otherwise a text, exactly as typed. Only a text
// that could not be typed so is in quotes, as the cart has it: "12", "true", "two\nlines".
std::string typed_value(const MapObject::Property& property);
MapObject::Property read_typed(const std::string& key, const std::string& value);

// Refuses an object that a cart cannot hold.
void check_object(const MapObject& object);

// For the clipboard: lines of an objects section.
std::string objects_as_lines(std::span<const MapObject> objects);
std::vector<MapObject> objects_in_lines(std::string_view text);

}  // namespace mote::editor
