// The usual folders of the program and of its user.
#pragma once

#include <string>

namespace mote {

// A folder that comes with the program, built or installed: "carts" or "web". Empty if it cannot be found.
std::string bundled_folder(const std::string& name);

// Empty if the user has none.
std::string home_folder();
// Where this user's saves go by default.
std::string user_data_folder();
// Where this user's settings are. Empty if there is no such place.
std::string user_settings_folder();

}  // namespace mote
