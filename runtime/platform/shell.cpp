#include "runtime/platform/shell.hpp"

#include <algorithm>
#include <cstdlib>

#include "runtime/base/text.hpp"
#include "runtime/platform/windows.hpp"

namespace mote {

#ifdef _WIN32

std::string environment_variable(const char* name) {
    const wchar_t* value = _wgetenv(to_wide(name).c_str());
    return value != nullptr ? from_wide(value) : "";
}

// Double quotes serve both cmd and PowerShell. It is the program that takes them off, and it takes
// backslashes before one for escapes.
std::string shell_word(std::string_view text) {
    const auto is_plain = [](char c) {
        return digit_value(c, 36) || static_cast<uint8_t>(c) >= 128 ||
               std::string_view("_-+./:\\").find(c) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string word = "\"";
    size_t backslashes = 0;
    for (const char c : text) {
        if (c == '"') word.append(backslashes + 1, '\\');
        word += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return word.append(backslashes, '\\') + '"';
}

#else

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string shell_word(std::string_view text) {
    return for_shell(text);
}

#endif

}  // namespace mote
