#include "runtime/cart/mote_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/cart/options.hpp"
#include "runtime/cart/rows.hpp"
#include "runtime/cart/sections.hpp"

namespace mote {
namespace {

const std::vector<std::string> header_keys = {"title", "author", "id", "cpu", "profile"};
const std::vector<std::string> profiles = {"pico-8", "mote"};  // In the order of Dialect.
const std::vector<std::string> asset_kinds = {"sprite", "map", "sound", "music", "sample", "objects"};

void check_encoding(Lines lines) {
    for (const Line& line : lines)
        if (const std::optional<size_t> offset = find_invalid_utf8(line.text))
            line.fail(line.text.substr(*offset),
                      "this character is not UTF-8; save the cart in that encoding");
}

// Calls `read`, which parses `lines`. If it fails on a line that looks like a mistyped opener, that is
// reported instead.
template <typename Reader>
void read_lines(Lines lines, Reader read) {
    try {
        read();
    } catch (const CartError& error) {
        for (const Line& line : lines) {
            const std::string_view text = trim(line.text);
            if (line.number == error.line && text.starts_with("==") &&
                text.find_first_of("acemorsACEMORS") != text.npos)
                line.fail(text,
                          "a section opens with a line like '== sprite hero ==', with spaces and no indent");
        }
        throw;
    }
}

void read_header(Lines header, Cart& cart) {
    check_encoding(header);
    std::map<std::string, int> first_lines;
    for (const Line& line : header) {
        if (line.is_blank() || line.is_comment() || is_extension(trim(line.text))) continue;
        const size_t colon = line.text.find(':');
        if (colon == std::string_view::npos)
            line.fail(trim(line.text),
                      "expected 'key: value', or a line like '== code ==' to open a section");
        const Word word{line, trim(line.text.substr(0, colon))};
        const Word value{line, trim(line.text.substr(colon + 1))};
        const std::string& key = header_keys[word.choice("key", header_keys)];
        if (const auto [first, is_new] = first_lines.emplace(key, line.number); !is_new)
            word.fail(fmt::format("the {} is given already, on line {}", key, first->second));

        if (key == "title") cart.title = value.text;
        if (key == "author") cart.author = value.text;
        if (key == "id") cart.id = value.text;
        if (key == "cpu") cart.cpu = value.number(key, 1, limit::cpu.most);
        if (key == "profile") cart.dialect = static_cast<Dialect>(value.choice(key, profiles));
    }
}

void check_opener(const Section& section, Dialect dialect) {
    std::vector<std::string> kinds = asset_kinds;
    kinds.emplace_back("code");
    for (const Region& region : regions) kinds.emplace_back(region.cart_name);
    kinds.emplace_back("meta");

    const Word kind{section.opener, section.opener.words()[1]};
    const Word name{section.opener, section.written_name};
    const auto known = std::find(kinds.begin(), kinds.end(), section.kind);
    if (known == kinds.end())
        kind.fail(fmt::format("unknown kind of section {}{}", quote(section.kind),
                              did_you_mean(section.kind, kinds)));
    if (known - kinds.begin() >= std::ssize(asset_kinds)) {
        if (!name.text.empty()) name.fail(fmt::format("a {} section has no name", section.kind));
        return;
    }
    if (name.text.empty()) name.fail(fmt::format("a {} section needs a name", section.kind));
    name.name(section.in_capitals);
    if (dialect == Dialect::pico8)
        kind.fail(fmt::format(
            "a cart with 'profile: pico-8' cannot use a named {}; remove that line to make it a Mote cart",
            section.kind));
}

void check_openers(const Document& document, Dialect dialect) {
    std::map<std::pair<std::string, std::string>, const Section*> seen;
    for (const Section& section : document.sections()) {
        if (section.kind == "meta" || is_extension(section.kind)) continue;
        check_encoding({&section.opener, 1});
        check_encoding(section.body);
        check_opener(section, dialect);
        // sfx() plays both sounds and samples, so they share one set of names.
        const std::string set = section.kind == "sample" ? "sound" : section.kind;
        if (const auto [entry, is_new] = seen.emplace(std::pair(set, section.name), &section); !is_new) {
            const Section& first = *entry->second;
            const std::string what = first.name.empty() ? "section" : "named " + quote(first.name);
            section.opener.fail(section.written_name, fmt::format("there is a {} {} already, on line {}",
                                                                  first.kind, what, first.opener.number));
        }
    }
}

std::vector<std::string> names_of_kind(const Document& document, std::string_view kind) {
    std::vector<std::string> names;
    for (const Section& section : document.sections())
        if (section.kind == kind) names.push_back(section.name);
    return names;
}

class SectionReader {
public:
    SectionReader(const Document& document, Cart& cart)
        : document_(document),
          cart_(cart),
          sprites_(names_of_kind(document, "sprite")),
          sounds_(names_of_kind(document, "sound")),
          maps_(names_of_kind(document, "map")) {}

    void read(const Section& section) {
        Assets& assets = cart_.assets;
        if (section.kind == "code") {
            cart_.written_code = read_code(section);
            cart_.source.line_ranges = {{.origin = {cart_.path, section.opener.number + 1}}};
        }
        if (section.kind == "meta") cart_.meta.push_back(read_meta(section));
        if (section.kind == "sprite") assets.sprites.push_back(read_sprite(section));
        if (section.kind == "sound") assets.sounds.push_back(read_sound(section));
        if (section.kind == "music") assets.songs.push_back(read_song(section, sounds_));
        if (section.kind == "sample") assets.samples.push_back(read_sample(section));
        if (section.kind == "map") {
            map_cells_ += assets.maps.emplace_back(read_map(section, sprites_)).cells.size();
            section.opener.check(section.written_name, limit::map_cells, map_cells_);
            check_base(section);
        }
        if (section.kind == "objects") {
            Word{section.opener, section.written_name}.choice("map", maps_);
            assets.objects.push_back(read_objects(section));
        }
        for (const Region& region : regions) {
            if (section.kind != region.cart_name) continue;
            const Options none(section, {});
            check_last_row(region, section.body, document_.text());
            read_rows(region, section.body, Surplus::refuse, cart_);
        }
    }

private:
    void check_base(const Section& layer) const {
        const std::optional<Word> over = over_option(layer);
        if (!over) return;
        const std::string& base = maps_.names()[over->choice("map", maps_)];
        if (over_option(*document_.find("map", base)))
            over->fail(quote(base) + " is a layer itself; name the map at the bottom");
    }

    const Document& document_;
    Cart& cart_;
    // A section may use a name that a later one defines.
    NameIndex sprites_;
    NameIndex sounds_;
    NameIndex maps_;
    size_t map_cells_ = 0;
};

}  // namespace

Cart read_document(const Document& document) {
    Cart cart{.path = document.path(), .dialect = Dialect::mote};
    Lines header = document.header();
    // A last line with no line end was cut off, so it is not reported as the author's mistake.
    if (document.sections().empty() && !header.empty() && !document.text().ends_with('\n'))
        header = header.first(header.size() - 1);
    read_lines(header, [&] { read_header(header, cart); });
    if (document.sections().empty())
        throw CartError::unreadable(cart.path, "the cart is cut off: it ends before its first section");
    check_openers(document, cart.dialect);

    SectionReader reader(document, cart);
    for (const Section& section : document.sections())
        read_lines(section.body, [&] { reader.read(section); });
    return cart;
}

std::string write_document(const Cart& cart, std::string_view code) {
    std::string text = fmt::format("{} {}\n", Document::signature, Document::version);
    if (!cart.title.empty()) text += fmt::format("title: {}\n", cart.title);
    if (!cart.author.empty()) text += fmt::format("author: {}\n", cart.author);
    if (!cart.id.empty()) text += fmt::format("id: {}\n", cart.id);
    if (cart.cpu != 1) text += fmt::format("cpu: {}\n", cart.cpu);
    if (cart.dialect == Dialect::pico8) text += "profile: pico-8\n";

    append_section(text, write_code(code));
    const Assets& assets = cart.assets;
    const std::vector<std::string> sprites = names_of(assets.sprites), sounds = names_of(assets.sounds);
    for (const Sprite& sprite : assets.sprites) append_section(text, write_sprite(sprite));
    for (const TileMap& map : assets.maps) append_section(text, write_map(map, sprites));
    for (const ObjectList& list : assets.objects) append_section(text, write_objects(list));
    for (const Sound& sound : assets.sounds) append_section(text, write_sound(sound));
    for (const Song& song : assets.songs) append_section(text, write_song(song, sounds));
    for (const Sample& sample : assets.samples) append_section(text, write_sample(sample));
    for (const Region& region : regions)
        if (const std::string rows = write_rows(region, cart); !rows.empty())
            append_section(text, fmt::format("== {} ==\n{}", region.cart_name, rows));
    for (const Meta& meta : cart.meta) append_section(text, write_meta(meta));
    return text;
}

}  // namespace mote
