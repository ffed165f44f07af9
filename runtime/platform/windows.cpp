#include "runtime/platform/windows.hpp"

#ifdef _WIN32

namespace mote {

std::wstring to_wide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string from_wide(std::wstring_view text) {
    std::string bytes(text.size() * 3, '\0');
    const int size = static_cast<int>(text.size());
    bytes.resize(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), size * 3, nullptr, nullptr));
    return bytes;
}

}  // namespace mote

#endif
