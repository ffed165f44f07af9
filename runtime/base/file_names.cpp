#include "runtime/base/file_names.hpp"

#include <algorithm>
#include <vector>

#include "runtime/base/text.hpp"

namespace mote {
namespace {

std::vector<std::string> parts_of(std::string_view path) {
    const std::string whole = replace_all(path, "\\", "/");
    std::vector<std::string> parts;
    for (const std::string_view part : split_at(whole, '/')) {
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.emplace_back(part);
        }
    }
    return parts;
}

std::string joined(const std::vector<std::string>& parts) {
    std::string path;
    for (const std::string& part : parts) path.append(path.empty() ? "" : "/").append(part);
    return path;
}

}  // namespace

std::string folder_of(std::string_view path) {
    return std::string(path.substr(0, path.find_last_of("/\\") + 1));
}

std::string without_folder(std::string_view path) {
    return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string stem_of(std::string_view path) {
    std::string name = lower_case(without_folder(path));
    for (const std::string_view extension : {".png", ".rom", ".p8", ".cart", ".lua"}) {
        if (name.ends_with(extension)) name.resize(name.size() - extension.size());
    }
    return name;
}

std::string normal_path(std::string_view path) {
    return std::string(path.starts_with('/') ? "/" : "").append(joined(parts_of(path)));
}

std::string relative_path(std::string_view folder, std::string_view path) {
    const std::vector<std::string> from = parts_of(folder), to = parts_of(path);
    const auto [from_rest, to_rest] = std::ranges::mismatch(from, to);
    std::vector<std::string> way(from.end() - from_rest, "..");
    way.insert(way.end(), to_rest, to.end());
    return joined(way);
}

std::string safe_file_name(std::string_view name) {
    constexpr size_t longest = 100;
    std::string safe;
    while (!name.empty() && safe.size() < longest) {
        const auto [code, text] = take_character(name);
        const bool is_safe = code < 0x80 ? digit_value(text[0], 36) || text.find_first_of("-.% ") == 0
                                         : code > 0xa0 && code != Character::invalid;
        safe += is_safe ? text : "_";
    }
    if (safe.empty() || safe.front() == '.') safe.insert(safe.begin(), '_');
    return safe;
}

}  // namespace mote
