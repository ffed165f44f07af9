#include "runtime/platform/paths.hpp"

#include <algorithm>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/windows.hpp"

namespace mote {

namespace fs = std::filesystem;

#ifdef _WIN32

namespace {

// Calls one of Windows's functions that return the size they need if the buffer is too small. Empty on
// failure.
std::string path_given_by(const std::function<DWORD(wchar_t* buffer, DWORD size)>& call) {
    std::wstring buffer(MAX_PATH, L'\0');
    DWORD size = 0;
    while ((size = call(buffer.data(), static_cast<DWORD>(buffer.size()))) >= buffer.size())
        buffer.resize(size + 1);
    return with_slashes(from_wide({buffer.data(), size}));
}

// Empty if there is no such file, or if its disk cannot tell.
std::string final_path(const std::string& path) {
    const OwnedHandle file = open_to_inspect(path);
    if (!file) return "";
    return path_given_by(
        [&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(file.get(), buffer, size, 0); });
}

}  // namespace

std::string with_slashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    // Windows puts these before a path that may be long.
    if (path.starts_with("//?/UNC/")) return path.erase(2, 6);
    if (path.starts_with("//?/") && path.find(':') == 5) return path.erase(0, 4);
    return path;
}

fs::path to_path(std::string_view text) {
    return to_wide(text);
}

std::string path_text(const fs::path& path) {
    return with_slashes(from_wide(path.native()));
}

std::string tidy_path(const fs::path& path) {
    const std::string text = path_text(path), share = network_share_of(text);
    return share + path_text(to_path(text.substr(share.size())).lexically_normal());
}

std::string absolute_path(const std::string& path) {
    const std::wstring wide = to_wide(path.empty() ? "." : path);
    return path_given_by(
        [&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(wide.c_str(), size, buffer, nullptr); });
}

std::string canonical_path(const std::string& path) {
    const std::string whole = absolute_path(path);
    const size_t top = std::max<size_t>(network_share_of(whole).size(), 2);
    for (size_t end = whole.size(); end != std::string::npos && end > top; end = whole.rfind('/', end - 1)) {
        const std::string real = final_path(whole.substr(0, end));
        if (!real.empty()) return real + whole.substr(end + (real.ends_with('/') && end < whole.size()));
    }
    return whole;
}

// A file that OneDrive keeps is a reparse point too, but stands for no other name.
bool is_link(const std::string& path) {
    const OwnedHandle file = open_to_inspect(path, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO info{};
    return file && GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &info, sizeof info) &&
           (info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(info.ReparseTag);
}

std::string spelt_as_on_disk(const std::string& path) {
    const std::string name = without_folder(path);
    WIN32_FIND_DATAW found{};
    const HANDLE search = FindFirstFileW(to_wide(path).c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) return path;
    FindClose(search);
    const std::string spelt = from_wide(found.cFileName);
    return lower_case(spelt) == lower_case(name) ? folder_of(path) + spelt : path;
}

std::string network_share_of(const std::string& path) {
    const std::string text = with_slashes(path);
    if (!text.starts_with("//")) return "";
    const size_t server_end = text.find('/', 2);
    return server_end == std::string::npos ? text : text.substr(0, text.find('/', server_end + 1));
}

#else

std::string with_slashes(std::string path) {
    return path;
}

fs::path to_path(std::string_view text) {
    return text;
}

std::string path_text(const fs::path& path) {
    return path.string();
}

std::string tidy_path(const fs::path& path) {
    return path.lexically_normal().string();
}

std::string absolute_path(const std::string& path) {
    std::error_code ignored;
    return fs::absolute(path.empty() ? "." : path, ignored).string();
}

std::string canonical_path(const std::string& path) {
    std::error_code ignored;
    return fs::weakly_canonical(absolute_path(path), ignored).string();
}

bool is_link(const std::string& path) {
    std::error_code missing;
    return fs::is_symlink(path, missing);
}

std::string spelt_as_on_disk(const std::string& path) {
    return path;
}

std::string network_share_of(const std::string& /*path*/) {
    return "";
}

#endif

}  // namespace mote
