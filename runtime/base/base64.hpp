// Base64 with the standard alphabet, for samples in carts, saves in a browser and the game in a page.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

// How many characters at the start of the text are in base64's alphabet. The padding, =, is not counted.
std::size_t count_base64_digits(std::string_view text);

std::string to_base64(std::string_view bytes);

// Returns nothing unless the whole text is base64. Padding is optional, and white space is not allowed.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace mote
