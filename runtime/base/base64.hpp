#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

// How many digits a text starts with.
std::size_t count_base64_digits(std::string_view text);

std::string to_base64(std::string_view bytes);

// Empty if the text is anything but digits and their padding.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace mote
