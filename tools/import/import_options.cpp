#include "tools/import/import_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "runtime/base/file_error.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/base/words.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/machine/memory.hpp"
#include "runtime/platform/paths.hpp"

namespace mote {
namespace {

constexpr ImportFlag all_flags[] = {
    {"--name", "NAME", "The asset's name; by default, the file's"},
    {"--frame", "WxH", "Cut a picture into frames of this size"},
    {"--split", "WxH", "Cut a picture into separate sprites of this size"},
    {"--margin", "N", "With --split: the pixels around the whole picture"},
    {"--spacing", "N", "With --split: the pixels between its cells"},
    {"--names", "A,B", "With --split: the names of the cells, row by row"},
    {"--at", "X,Y", "Put a picture into the 128x128 sheet here; a PICO-8 cart takes it at 0,0 by default"},
    {"--label", "", "Make a picture or a screenshot the cart's label"},
};

// Two numbers with one of `separators` between them. One number alone stands for both.
std::optional<Point> parse_pair(std::string_view text, std::string_view separators) {
    const size_t middle = text.find_first_of(separators);
    const auto x = parse_count(trim(text.substr(0, middle)));
    const auto y = middle == std::string_view::npos ? x : parse_count(trim(text.substr(middle + 1)));
    return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

Point parse_size(const std::string& flag, std::string_view text) {
    const auto size = parse_pair(text, "xX");
    if (size && std::min(size->x, size->y) > 0 && limit::picture_side.allows(std::max(size->x, size->y)))
        return *size;
    throw std::invalid_argument(flag + " takes a size such as 16x8, not " + quote(text));
}

Point parse_place(std::string_view text) {
    const auto place = parse_pair(text, ",");
    if (place && text.find(',') != std::string_view::npos && std::max(place->x, place->y) < screen_side)
        return *place;
    throw std::invalid_argument("--at takes a pixel of the sheet, from 0,0 to 127,127, not " + quote(text));
}

void refuse_lost_name(const std::string& name) {
    if (is_lost_as_name(name))
        throw std::invalid_argument(quote(name) + " has no letter from a to z; choose a --name that does");
}

std::string parse_name(const std::string& flag, const std::string& name) {
    refuse_lost_name(name);
    if (is_valid_name(name)) return name;
    throw std::invalid_argument(
        fmt::format("{} is not a valid name; try {} {}", quote(name), flag, valid_name(name)));
}

std::vector<std::string> parse_names(std::string_view text) {
    std::vector<std::string> names;
    for (std::set<std::string> seen; const std::string_view part : split_at(text, ',')) {
        const std::string& name = names.emplace_back(trim(part));
        if (!name.empty() && !seen.insert(parse_name("--names", name)).second)
            throw std::invalid_argument("--names has " + quote(name) + " twice");
    }
    return names;
}

void check_flags(const std::map<std::string, std::string>& flags) {
    for (const auto& [flag, value] : flags) {
        if ((flag == "--margin" || flag == "--spacing" || flag == "--names") && !flags.contains("--split"))
            throw std::invalid_argument(flag + " needs --split");
        if ((flag == "--label" || flag == "--at") && flags.size() > 1)
            throw std::invalid_argument(
                flag + " makes no named sprite, so it goes with no other option of a picture");
    }
}

}  // namespace

std::span<const ImportFlag> import_flags() {
    return all_flags;
}

ImportOptions parse_options(const ImportRequest& request) {
    check_flags(request.flags);
    ImportOptions options;
    ImportOptions::Split split;
    for (const auto& [flag, value] : request.flags) {
        if (flag == "--name") options.name = parse_name(flag, value);
        if (flag == "--frame") options.frame_size = parse_size(flag, value);
        if (flag == "--split") split.size = parse_size(flag, value);
        if (flag == "--names") split.names = parse_names(value);
        if (flag == "--at") options.place_in_sheet = parse_place(value);
        if (flag == "--label") options.is_label = true;
        if (flag == "--margin" || flag == "--spacing") {
            (flag == "--margin" ? split.margin : split.spacing) =
                static_cast<int>(words::number(value, 0, limit::picture_side.most, "a " + flag));
        }
    }
    if (request.flags.contains("--split")) options.split = split;
    return options;
}

std::string asset_name(const std::string& path, const ImportOptions& options) try {
    if (options.name) return *options.name;
    const std::string stem = path_text(to_path(path).stem());
    refuse_lost_name(stem);
    return valid_name(stem);
} catch (const std::invalid_argument& error) {
    throw FileError(path, error.what());
}

}  // namespace mote
