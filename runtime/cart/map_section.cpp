// The map section of a .cart. A map is a grid with one character for each cell. Its legend is a list of
// entries such as "#=wall", each of which makes a character, the key, stand for a sprite.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "runtime/cart/names.hpp"
#include "runtime/cart/options.hpp"
#include "runtime/cart/revision.hpp"
#include "runtime/cart/sections.hpp"

namespace mote {
namespace {

using Legend = std::map<char32_t, int16_t>;

constexpr size_t legend_columns = 100;  // Where the writer starts another line of the legend.

// An emoji's style mark is not a cell or a key of its own.
Character take_cell(std::string_view& text) {
    const Character cell = take_character(text);
    if (std::string_view rest = text; !rest.empty() && take_character(rest).code == Character::emoji_style)
        text = rest;
    return cell;
}

bool starts_with_entry(std::string_view line) {
    line = trim(line);
    if (line.empty()) return false;
    take_cell(line);
    return line.starts_with('=') && is_valid_name(lower_case(line.substr(1, line.find_first_of(blanks) - 1)));
}

bool is_special(std::string_view line) {
    return is_opener(line) || Line{.text = line}.is_comment() || starts_with_entry(line);
}

constexpr std::string_view over_key = "over=";

bool is_over_option(std::string_view word) {
    return lower_case(word.substr(0, over_key.size())) == over_key;
}

// A map section split into its legend and its grid. A blank line within the grid is an empty row.
struct Parts {
    explicit Parts(const Section& section) {
        add_entries(section.opener, section.options);
        std::erase_if(entries, [](const Word& word) { return is_over_option(word.text); });
        for (const Line& line : section.body) {
            if (line.is_comment()) continue;
            if (grid.empty() && starts_with_entry(line.text)) {
                add_entries(line, line.words());
            } else if (!grid.empty() || !line.is_blank()) {
                grid.push_back(line);
            }
        }
        while (!grid.empty() && grid.back().is_blank()) grid.pop_back();
    }

    void add_entries(const Line& line, const std::vector<std::string_view>& words) {
        for (const std::string_view word : words)
            if (!is_extension(word)) entries.push_back({line, word});
    }

    std::vector<Word> entries;
    std::vector<Line> grid;
};

char32_t read_key(const Word& key) {
    std::string_view rest = key.text;
    const char32_t code = take_cell(rest).code;
    if (!rest.empty())
        key.fail(fmt::format("unknown option {}; a key of the legend is one character", quote(key.text)));
    if (code == '.') key.fail("'.' is always an empty cell, so it cannot be a key");
    return code;
}

Legend read_legend(const Parts& parts, const NameIndex& sprites) {
    Legend legend;
    for (const Word& entry : parts.entries) {
        const auto [key, sprite] = Option::parse(entry.line, entry.text);
        const char32_t code = read_key(key);
        if (!legend.emplace(code, sprite.choice("sprite", sprites)).second)
            key.fail(fmt::format("the legend has {} twice", quote(key.text)));
    }
    return legend;
}

std::string_view cells_of(const Line& line) {
    return trim_end(unescape_line(line.text, is_special));
}

bool is_cell(char32_t code, const Legend& legend) {
    return code == '.' || code == ' ' || legend.contains(code);
}

bool is_all_cells(std::string_view text, const Legend& legend) {
    for (text = trim_end(text); !text.empty();)
        if (!is_cell(take_cell(text).code, legend)) return false;
    return true;
}

std::vector<int16_t> read_row(const Line& line, const Legend& legend) {
    std::vector<int16_t> row;
    for (std::string_view rest = cells_of(line); !rest.empty();) {
        const auto [code, text] = take_cell(rest);
        if (code == '\t') line.fail(text, "a tab has no set width in a map: use spaces or dots");
        if (!is_cell(code, legend)) line.fail(text, quote(text) + " is not in this map's legend");
        row.push_back(legend.contains(code) ? legend.at(code) : TileMap::empty);
    }
    line.check(line.text, limit::map_side, row.size());
    return row;
}

// Chooses a key for a sprite: a letter of its name if one is free, or else any free character.
char32_t choose_key(std::string_view name, const Legend& legend) {
    const std::string choices = std::string(name) + "abcdefghijklmnopqrstuvwxyz0123456789";
    for (const char c : choices) {
        if (c >= 'a' && !legend.contains(c - 'a' + 'A')) return c - 'a' + 'A';
        if (!legend.contains(c)) return c;
    }
    constexpr char32_t first_ideograph = 0x4e00;  // There are more ideographs than a cart can have sprites.
    char32_t code = first_ideograph + legend.size();
    while (legend.contains(code)) ++code;
    return code;
}

// The legend, and its reverse: the text to write for each value of a cell.
struct Keys {
    Legend legend;
    std::map<int16_t, std::string> texts{{TileMap::empty, "."}};

    // Gives a key to each sprite of the map that has none, and returns the new entries.
    std::vector<std::string> complete(const TileMap& map, const std::vector<std::string>& sprites) {
        std::vector<std::string> entries;
        for (const int16_t cell : map.cells) {
            if (texts.contains(cell)) continue;
            const char32_t code = choose_key(sprites[cell], legend);
            legend[code] = cell;
            append_character(texts[cell], code);
            entries.push_back(fmt::format("{}={}", texts[cell], sprites[cell]));
        }
        return entries;
    }
};

// Wraps entries into lines, with a space before each entry. The first result is to be appended to a line that
// is `used` columns long already.
std::vector<std::string> wrap_entries(const std::vector<std::string>& entries, size_t used) {
    std::vector<std::string> lines(1);
    for (const std::string& entry : entries) {
        if (lines.back().size() + (lines.size() == 1 ? used : 0) > legend_columns) lines.emplace_back();
        lines.back().append(" ").append(entry);
    }
    return lines;
}

// Entries stay where they are, unless their sprite has gone. New ones come last.
Keys revise_legend(Revision& revision, const Section& section, const Parts& parts, const TileMap& map,
                   const NameIndex& sprites, const Renamings& renamed) {
    Keys keys;
    Word last{section.opener, section.written_name};
    for (const Word& entry : parts.entries) {
        const auto [key, value] = Option::parse(entry.line, entry.text);
        const auto renaming = renamed.find(lower_case(value.text));
        const std::string name = renaming != renamed.end() ? renaming->second : lower_case(value.text);
        const std::optional<int> sprite = sprites.find(name);
        if (!sprite) {
            revision[entry.text].clear();
            continue;
        }
        if (renaming != renamed.end())
            revision[entry.text] = fmt::format("{}={}", key.text, spelt_for(section, name));
        keys.legend[read_key(key)] = static_cast<int16_t>(*sprite);
        keys.texts.emplace(*sprite, key.text);
        last = entry;
    }

    // If - is a key, a comment whose characters were all keys would look like a row. So the characters of
    // comments are not given out as new keys.
    constexpr int16_t reserved = -2;
    for (const Line& line : section.body)
        if (line.is_comment() && keys.legend.contains('-'))
            for (std::string_view rest = line.text; !rest.empty();)
                if (const char32_t code = take_cell(rest).code; !is_cell(code, keys.legend))
                    keys.legend[code] = reserved;

    // An opener in capitals has no room for a key in lower case.
    const bool is_full = section.in_capitals && last.line.number == section.opener.number;
    const std::vector<std::string> lines = wrap_entries(
        keys.complete(map, sprites.names()), last.line.text.size() + (is_full ? legend_columns : 0));
    revision[last.text] += lines[0];
    for (const std::string& line : std::span(lines).subspan(1))
        revision.add_line_after(last.line, std::string(indent_of(last.line)).append(trim(line)));
    return keys;
}

// A cell that is the same keeps its character. A row of a ragged map stays as short as it can.
std::vector<std::string_view> revise_row(std::string_view old, std::span<const int16_t> cells,
                                         const Keys& keys, bool is_ragged) {
    std::vector<std::string_view> row;
    size_t length = 0;
    for (const int16_t cell : cells) {
        const bool is_padding = old.empty();
        const auto [code, text] = is_padding ? Character{} : take_cell(old);
        const auto key = keys.legend.find(code);
        const bool is_same = key != keys.legend.end()
                                 ? key->second == cell
                                 : (code == '.' || code == ' ') && cell == TileMap::empty;
        row.push_back(is_same ? text : std::string_view(keys.texts.at(cell)));
        if (row.back() != " " && (cell != TileMap::empty || !is_padding || !is_ragged)) length = row.size();
    }
    row.resize(length);
    return row;
}

}  // namespace

std::optional<Word> over_option(const Section& section) {
    std::optional<Word> over;
    for (const std::string_view word : section.options) {
        if (!is_over_option(word)) continue;
        if (over) section.opener.fail(word, "the option 'over' is given twice");
        over = Word{section.opener, word.substr(over_key.size())};
    }
    return over;
}

TileMap read_map(const Section& section, const NameIndex& sprites) {
    const Parts parts(section);
    const Legend legend = read_legend(parts, sprites);
    const std::vector<Line>& grid = parts.grid;
    for (const Line& line : section.body)
        if (line.is_comment() && is_all_cells(line.text, legend))
            line.fail(line.text,
                      "this could be a comment or a row of the map; put a \\ in front to make it a row");
    if (grid.empty()) section.opener.fail(section.written_name, "this map has no rows");
    section.opener.check(section.written_name, limit::map_side, grid.size());

    std::vector<std::vector<int16_t>> rows;
    size_t width = 0;
    for (const Line& line : grid) width = std::max(width, rows.emplace_back(read_row(line, legend)).size());
    section.opener.check(section.written_name, limit::map_cells, width * rows.size());

    TileMap map{
        .name = section.name, .width = static_cast<int>(width), .height = static_cast<int>(rows.size())};
    if (const std::optional<Word> over = over_option(section)) map.over = lower_case(over->text);
    for (std::vector<int16_t>& row : rows) {
        row.resize(width, TileMap::empty);
        map.cells.insert(map.cells.end(), row.begin(), row.end());
    }
    return map;
}

std::string write_map(const TileMap& map, const std::vector<std::string>& sprites) {
    Keys keys;
    std::string text = "== map " + map.name;
    if (!map.over.empty()) text += fmt::format(" {}{}", over_key, map.over);
    std::vector<std::string> lines = wrap_entries(keys.complete(map, sprites), text.size());
    text.append(lines[0]).append(" ==\n");
    for (const std::string& line : std::span(lines).subspan(1)) text.append(trim(line)).append("\n");

    std::string row;
    for (size_t i = 0; i < map.cells.size(); ++i) {
        row += keys.texts[map.cells[i]];
        if ((i + 1) % map.width == 0)
            text.append(escape_line(std::exchange(row, {}), is_special)).append("\n");
    }
    return text;
}

std::string revise_map(const Section& section, const TileMap& map, const NameIndex& sprites,
                       const Renamings& renamed) {
    const Parts parts(section);
    const std::vector<Line>& grid = parts.grid;
    Revision revision(section);
    const std::optional<Word> over = over_option(section);
    if (map.over != (over ? lower_case(over->text) : "")) revision.set_option("over", map.over);
    Keys keys = revise_legend(revision, section, parts, map, sprites, renamed);

    std::set<size_t> lengths;
    ptrdiff_t more_spaces_than_dots = 0;
    for (const Line& line : grid) {
        size_t length = 0;
        for (std::string_view rest = cells_of(line); !rest.empty(); ++length) take_cell(rest);
        lengths.insert(length);
        more_spaces_than_dots += std::ranges::count(cells_of(line), ' ') - std::ranges::count(line.text, '.');
    }
    if (more_spaces_than_dots > 0) keys.texts[TileMap::empty] = std::string{' '};

    const size_t width = map.width, height = map.height;
    std::vector<std::vector<std::string_view>> rows;
    rows.reserve(height);
    for (size_t y = 0; y < height; ++y)
        rows.push_back(revise_row(y < grid.size() ? cells_of(grid[y]) : "",
                                  std::span(map.cells).subspan(y * width, width), keys, lengths.size() > 1));
    // Spaces at the end of a row and blank rows at the top or bottom do not count, so dots keep the map's
    // size.
    if (std::ranges::none_of(rows, [&](const auto& row) { return row.size() == width; })) {
        rows[0].resize(width, keys.texts[TileMap::empty]);
        rows[0].back() = ".";
    }
    for (size_t y = 0; y < height; ++y) {
        const bool may_be_blank = y > 0 && y + 1 < height && (y >= grid.size() || grid[y].is_blank());
        const std::string row =
            rows[y].empty() && !may_be_blank ? "." : fmt::format("{}", fmt::join(rows[y], ""));
        if (y >= grid.size()) {
            revision.add_line_after(grid.back(), escape_line(row, is_special));
        } else if (row != cells_of(grid[y])) {
            revision[grid[y].text] = escape_line(row, is_special);
        }
    }
    for (size_t y = height; y < grid.size(); ++y) revision[grid[y].text].clear();
    return revision.text();
}

}  // namespace mote
