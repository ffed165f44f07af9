#include "runtime/platform/windows_names.hpp"

#include <algorithm>
#include <initializer_list>

#include "runtime/base/text.hpp"
#include "runtime/platform/paths.hpp"

namespace mote {
namespace {

bool names_a_device(std::string_view name) {
    std::string stem = lower_case(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    using Names = std::initializer_list<std::string_view>;
    if (stem.starts_with("com") || stem.starts_with("lpt")) {
        const std::string_view number = std::string_view(stem).substr(3);
        return (number.size() == 1 && digit_value(number[0], 10)) ||
               std::ranges::count(Names{"¹", "²", "³"}, number) > 0;
    }
    return std::ranges::count(Names{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem) > 0;
}

bool has_dropped_ending(std::string_view name) {
    return name != "." && name != ".." && (name.ends_with('.') || name.ends_with(' '));
}

}  // namespace

std::optional<std::string> windows_objection_to(std::string_view name) {
    const auto is_forbidden = [](char c) {
        return static_cast<uint8_t>(c) < ' ' ||
               std::string_view(R"(<>:"|?*)").find(c) != std::string_view::npos;
    };
    for (const char c : name) {
        if (is_forbidden(c)) return "Windows allows no " + quote({&c, 1}) + " in a file's name";
    }
    if (names_a_device(name)) return "Windows keeps the name " + quote(name) + " for a device";
    if (has_dropped_ending(name)) return "Windows allows no name that ends in a dot or a space";
    return std::nullopt;
}

#ifdef _WIN32

std::optional<std::string> objection_to(const std::string& path) {
    if (find_invalid_utf8(path)) return "Windows allows no name that is not text";
    std::string names = with_slashes(path).substr(network_share_of(path).size());
    if (names.find(':') == 1 && digit_value(names[0], 36) >= 10) names.erase(0, 2);  // A drive.
    for (const std::string_view name : split_at(names, '/')) {
        if (auto objection = windows_objection_to(name)) return objection;
    }
    return std::nullopt;
}

std::string to_stored_name(const std::string& path) {
    std::string stored;
    for (const std::string_view name : split_at(path, '/')) {
        stored.append(names_a_device(name) ? "~" : "").append(name);
        stored.append(has_dropped_ending(name) ? "~/" : "/");
    }
    return stored.substr(0, stored.size() - 1);
}

std::string from_stored_name(const std::string& path) {
    std::string plain = replace_all(path, "~", "");
    return to_stored_name(plain) == path ? plain : path;
}

#else

std::optional<std::string> objection_to(const std::string& /*path*/) {
    return std::nullopt;
}

std::string to_stored_name(const std::string& path) {
    return path;
}

std::string from_stored_name(const std::string& path) {
    return path;
}

#endif

}  // namespace mote
