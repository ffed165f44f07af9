#include "runtime/cart/p8.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/pasted.hpp"
#include "runtime/cart/rows.hpp"

namespace mote {
namespace {

constexpr std::string_view p8_signature = "pico-8 cartridge";
constexpr std::string_view meta_prefix = "meta:";

// The NAME of a line `__NAME__`.
std::optional<std::string_view> marker_name(std::string_view line) {
    if (line.find("__") == line.npos || blanks.find(line[0]) != blanks.npos) return std::nullopt;
    line = trim_pasted(line);
    if (line.size() < 5 || !line.starts_with("__") || !line.ends_with("__")) return std::nullopt;
    const std::string_view name = line.substr(2, line.size() - 4);
    const std::string lower = lower_case(name);
    if (lower.starts_with(meta_prefix) || (is_valid_name(lower) && name[0] != '_')) return name;
    return std::nullopt;
}

const Region* find_region(std::string_view name) {
    for (const Region& region : regions)
        if (region.p8_name == name) return &region;
    return nullptr;
}

// Removes the lines before the next marker.
Lines take_body(Lines& lines) {
    const Lines body(lines.begin(), std::find_if(lines.begin(), lines.end(), [](const Line& line) {
                         return marker_name(line.text).has_value();
                     }));
    lines = lines.subspan(body.size());
    return body;
}

// Adds an empty section for the region if there is none, at the place where PICO-8 would write it.
void add_if_missing(const std::string& path, std::string& text, const Region& region) {
    const std::vector<Line> lines = split_lines(path, text);
    size_t place = text.size();
    for (const Section& section : p8_sections(lines, text)) {
        if (section.kind == region.p8_name) return;
        const Region* const other = find_region(section.kind);
        if (other ? other > find_region(region.p8_name) : section.kind.starts_with(meta_prefix))
            place = std::min<size_t>(place, section.text.data() - text.data());
    }
    const std::string_view line_end = line_end_of(text);
    const bool is_line_start = place == 0 || text[place - 1] == line_end.back();
    text.insert(place, fmt::format("{}__{}__{}", is_line_start ? "" : line_end, region.p8_name, line_end));
}

// Gives the region's last section, which is the one that counts, the text that `revise` returns for it.
template <class Revise>
void revise_region(const std::string& path, std::string& text, const Region& region, Revise revise) {
    const std::vector<Line> lines = split_lines(path, text);
    const std::vector<Section> sections = p8_sections(lines, text);
    const auto last = std::ranges::find(sections.rbegin(), sections.rend(), region.p8_name, &Section::kind);
    if (last != sections.rend())
        text.replace(last->text.data() - text.data(), last->text.size(), revise(*last));
}

bool is_p8_signature(std::string_view line) {
    return lower_case(trim(tidy_text(line))).starts_with(p8_signature);
}

// Whether the .p8 header comes after some other lines, since people put a title above it. The search stops at
// the start of a Lua long string or of HTML, which may only be quoting a cart.
bool has_header_below_title(std::string_view text) {
    constexpr size_t longest_title = 4096;
    const std::string start = lower_case(text.substr(0, longest_title));
    for (const Line& line : split_lines({}, start)) {
        if (is_p8_signature(line.text)) return true;
        for (const std::string_view sign : {"[[", "[=", "<html", "<!doctype"})
            if (line.text.find(sign) != std::string_view::npos) return false;
    }
    return false;
}

void check_header(const std::string& path, Lines header) {
    constexpr std::string_view key = "version";
    const auto signature = std::ranges::find_if(header, is_p8_signature, &Line::text);
    for (const Line& line : Lines(signature, header.end())) {
        const std::string text = lower_case(trim_pasted(line.text));
        if (!text.starts_with(key)) continue;
        if (const auto version = parse_count(trim(std::string_view(text).substr(key.size()))))
            check_pico8_version(path, *version);
    }
}

Meta read_meta(std::string_view name, Lines body) {
    Meta meta{std::string(trim(name))};
    for (const Line& line : body) meta.lines.emplace_back(line.text);
    return meta;
}

void append_p8_section(std::string& file, const Cart& cart, std::string_view name, std::string_view body) {
    for (const Line& line : split_lines(cart.path, body))
        if (marker_name(line.text))
            throw CartError::mistake(
                cart.path, fmt::format("a .p8 cannot hold the line {}, which would start a section there",
                                       quote(line.text)));
    file += fmt::format("__{}__\n{}", name, body);
}

const Meta* find_title_meta(const Cart& cart) {
    for (const Meta& meta : cart.meta)
        if (meta.name == "title") return &meta;
    return nullptr;
}

// The title and the author, which by PICO-8's custom are the comments on the first two lines of code.
std::array<std::string, 2> credits_in_code(const Source& source) {
    std::array<std::string, 2> credits;
    for (int i = 0; i < 2; ++i) {
        const std::string line = source.line_text(i + 1);
        if (!line.starts_with("--") || line.starts_with("--[[") || line == "-->8") break;
        credits[i] = trim(to_utf8(line.substr(2)));
        if (source.text.size() == line.size()) break;
    }
    return credits;
}

}  // namespace

std::vector<Section> p8_sections(Lines lines, std::string_view text) {
    std::vector<Section> sections;
    for (take_body(lines); !lines.empty();) {
        const Line& marker = lines.front();
        lines = lines.subspan(1);
        const Lines body = take_body(lines);
        sections.push_back(
            {.kind = lower_case(marker_name(marker.text).value_or("")),
             .opener = marker,
             .body = body,
             .text = {marker.text.data(), lines.empty() ? text.data() + text.size() : lines[0].text.data()}});
    }
    return sections;
}

void check_pico8_version(std::string_view path, int version) {
    if (version <= pico8_version) return;
    throw CartError::unreadable(
        path, fmt::format("this is a PICO-8 cart of version {}, and Mote reads up to version {}", version,
                          pico8_version));
}

bool is_p8(std::string_view text) {
    const std::string first_line = lower_case(first_written_line(text));
    // Build tools leave out the header.
    const std::optional<std::string_view> name = marker_name(first_line);
    return first_line.starts_with(p8_signature) || (name && (name == "lua" || find_region(*name))) ||
           has_header_below_title(text);
}

Cart read_p8(const std::string& path, std::string_view text) {
    const std::vector<Line> all_lines = split_lines(path, text);
    Lines lines = all_lines;
    check_header(path, take_body(lines));
    if (lines.empty())
        throw CartError::unreadable(path, "the cart is cut off: it ends before its first section");

    Cart cart{.path = path};
    size_t sections = 0;
    while (!lines.empty()) {
        const Line& marker = lines.front();
        marker.check(marker.text, limit::sections, ++sections);
        lines = lines.subspan(1);
        const Lines body = take_body(lines);
        const std::string_view written_name = *marker_name(marker.text);
        const std::string name = lower_case(written_name);

        if (name == "lua") {
            if (!cart.source.line_ranges.empty())
                marker.fail(marker.text, "the cart has a __lua__ section already");
            cart.written_code = join_lines(body);
            cart.source.line_ranges = {{.origin = {path, marker.number + 1}}};
        } else if (name.starts_with(meta_prefix)) {
            cart.meta.push_back(read_meta(written_name.substr(meta_prefix.size()), body));
        } else if (const Region* region = find_region(name)) {
            check_last_row(*region, body, text);
            read_rows(*region, body, Surplus::ignore, cart);
        }
    }
    return cart;
}

std::string write_p8(const Cart& cart, std::string_view code) {
    std::string file = fmt::format("{} // http://www.pico-8.com\nversion {}\n", p8_signature, pico8_version);
    append_p8_section(file, cart, "lua", guard_returns(fmt::format("{}\n", code)));
    for (const Region& region : regions)
        if (const std::string rows = write_rows(region, cart); !rows.empty())
            append_p8_section(file, cart, region.p8_name, rows);

    std::vector<Meta> metas = cart.meta;
    const bool has_credits = !cart.title.empty() || !cart.author.empty();
    if (has_credits && !find_title_meta(cart) &&
        credits_in_code(cart.source) != std::array{cart.title, cart.author})
        metas.push_back({"title", {cart.title, cart.author}});
    for (const Meta& meta : metas) {
        std::string body;
        for (const std::string& line : meta.lines) body.append(line).append("\n");
        append_p8_section(file, cart, std::string(meta_prefix).append(meta.name), guard_returns(body));
    }
    return file;
}

std::string with_p8_rom(const std::string& path, std::string text, const Rom& rom) {
    // Going backwards puts the map before the sheet, since an old cart's map section also holds half of the
    // sheet.
    for (size_t i = regions.size(); i-- > 0;) {
        const Region& region = regions[i];
        const Rom old = read_p8(path, text).rom;
        if (differ(old, rom, region)) add_if_missing(path, text, region);
        if (region.layout == Region::Layout::label) continue;
        revise_region(path, text, region,
                      [&](const Section& section) { return revise_rows(region, section, old, rom); });
    }
    return text;
}

std::string with_p8_label(const std::string& path, std::string text, const Picture& label) {
    add_if_missing(path, text, regions[label_index]);
    revise_region(path, text, regions[label_index],
                  [&](const Section& section) { return revise_label(section, label); });
    return text;
}

void find_title(Cart& cart) {
    std::array<std::string, 2> credits = credits_in_code(cart.source);
    if (const Meta* meta = find_title_meta(cart)) {
        for (size_t i = 0; i < credits.size(); ++i)
            credits[i] =
                i < meta->lines.size() && !find_invalid_utf8(meta->lines[i]) ? trim(meta->lines[i]) : "";
    }
    cart.title = credits[0];
    cart.author = credits[1];
}

}  // namespace mote
