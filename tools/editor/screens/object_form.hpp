// The dialog in which an object's class, name, properties and box are typed.
#pragma once

#include "tools/editor/screens/dialogs.hpp"

namespace mote::editor {

Dialog object_form(const MapObject& object, std::function<void(const MapObject&)> accept);

}  // namespace mote::editor
