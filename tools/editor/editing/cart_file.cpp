#include "tools/editor/editing/cart_file.hpp"

#include "runtime/base/cart_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/cart/mote_format.hpp"
#include "runtime/cart/p8.hpp"
#include "runtime/cart/replace_rom.hpp"
#include "runtime/cart/sections.hpp"

namespace mote::editor {
namespace {

// The kinds of section that hold assets. Each comes after those whose names it uses.
constexpr std::string_view section_kinds[] = {"sprite", "map", "objects", "sound", "music"};

// The assets of one kind as the text of their sections, so that they compare by name and not by index.
struct Written {
    Written(const Content& content, std::string_view kind) {
        const Assets& assets = content.assets;
        const auto sprites = names_of(assets.sprites), sounds = names_of(assets.sounds);
        const auto add = [&](const auto& list, auto write) {
            names = names_of(list);
            for (const auto& asset : list) texts[asset.name] = write(asset);
        };
        if (kind == "sprite") add(assets.sprites, write_sprite);
        if (kind == "map") add(assets.maps, [&](const TileMap& map) { return write_map(map, sprites); });
        if (kind == "map")
            for (const TileMap& map : assets.maps)
                if (!map.over.empty()) bases[map.name] = map.over;
        if (kind == "objects") add(assets.objects, write_objects);
        if (kind == "sound") add(assets.sounds, write_sound);
        if (kind == "music") add(assets.songs, [&](const Song& song) { return write_song(song, sounds); });
    }

    std::string text(const std::string& name) const { return texts.contains(name) ? texts.at(name) : ""; }

    std::vector<std::string> names_not_in(const Written& other) const {
        std::vector<std::string> missing = names;
        std::erase_if(missing, [&](const std::string& name) { return other.texts.contains(name); });
        return missing;
    }

    std::vector<std::string> names;
    std::map<std::string, std::string> texts;
    std::map<std::string, std::string> bases;  // Of the maps that are layers.
};

// A new name that stands where an old one has gone is taken for a renaming, so the section keeps its place
// and its comments.
Renamings renamings(const Written& before, const Written& after) {
    Renamings result;
    const NameIndex places(after.names);
    auto next = after.names.begin();
    for (const std::string& name : before.names) {
        if (const auto place = places.find(name)) {
            next = after.names.begin() + *place + 1;
        } else if (next != after.names.end() && !before.texts.contains(*next)) {
            result[name] = *next++;
        }
    }
    // A layer may have been moved as well, so one that has gone is matched with any new one over its base.
    std::map<std::string, std::string> unmatched = after.bases;
    for (const std::string& name : before.names) unmatched.erase(result.contains(name) ? result[name] : name);
    for (const auto& [name, base] : before.bases) {
        if (after.texts.contains(name) || result.contains(name)) continue;
        const std::string& base_now = result.contains(base) ? result[base] : base;
        const auto match =
            std::ranges::find(unmatched, base_now, [](const auto& each) { return each.second; });
        if (match != unmatched.end()) result[name] = unmatched.extract(match).key();
    }
    return result;
}

// The names of the layers over each map that has any, from the bottom up.
using Stack = std::vector<std::string>;
std::map<std::string, Stack> stacks_of(const Content& content) {
    std::map<std::string, Stack> stacks;
    for (const TileMap& map : content.assets.maps)
        if (!map.over.empty()) stacks[map.over].push_back(map.name);
    return stacks;
}

void put_assets(Document& document, const Content& before, const Content& after) {
    const Assets& assets = after.assets;
    const NameIndex sprites(names_of(assets.sprites));
    const std::vector<std::string> sounds = names_of(assets.sounds);
    Renamings renamed_sprites, renamed_maps;
    const auto revised = [&](const Section& section, std::string_view kind, size_t index) {
        if (kind == "sprite") return revise_sprite(section, assets.sprites[index]);
        if (kind == "objects") return revise_objects(section, assets.objects[index]);
        if (kind == "sound") return revise_sound(section, assets.sounds[index]);
        if (kind == "music") return revise_song(section, assets.songs[index], sounds);
        return revise_map(section, assets.maps[index], sprites, renamed_sprites);
    };

    for (const std::string_view kind : section_kinds) {
        const Written old(before, kind), fresh(after, kind);
        Renamings renamed = kind == "objects" ? renamed_maps : renamings(old, fresh);
        std::erase_if(renamed, [&](const auto& each) { return !fresh.texts.contains(each.second); });
        if (kind == "map") renamed_maps = renamed;
        if (kind == "sprite") renamed_sprites = renamed;
        document.rename_all(kind, renamed);

        std::map<const Section*, std::string> revisions;
        std::vector<std::string> added;
        for (size_t index = 0; index < fresh.names.size(); ++index) {
            const std::string& name = fresh.names[index];
            // Maps are always revised: a legend may have a key for a removed sprite, even if no cell used it.
            if (kind != "map" && fresh.text(name) == old.text(name)) continue;
            if (const Section* const section = document.find(kind, name)) {
                revisions[section] = revised(*section, kind, index);
            } else {
                added.push_back(fresh.text(name));
            }
        }
        std::vector<std::string> removed = old.names_not_in(fresh);
        // When a map loses its last object, the section stays for the sake of its comments.
        std::erase_if(removed, [&](const std::string& name) {
            const Section* const section = document.find(kind, name);
            if (kind != "objects" || !section || !find_named(assets.maps, name) ||
                std::ranges::none_of(section->body, &Line::is_comment))
                return false;
            revisions[section] = revise_objects(*section, {name});
            return true;
        });
        document.replace_sections(revisions);
        document.put_all(added);
        document.remove_all(kind, removed);
    }
    for (const auto& [base, names] : stacks_of(after)) document.reorder("map", names);
}

// Looks up the user's choice for each conflict, and notes the first conflict that has none yet.
struct ConflictResolver {
    const Choices& choices;
    std::string conflict;

    bool keeps_mine(const std::string& what, bool is_conflict = true) {
        if (is_conflict && !choices.contains(what) && conflict.empty()) conflict = what;
        return !is_conflict || (choices.contains(what) && choices.at(what) == Side::mine);
    }
};

void merge_kind(Document& document, std::string_view kind, const Written& old, const Written& own,
                const Written& other, ConflictResolver& resolver) {
    Renamings renamed = renamings(old, own);
    std::erase_if(renamed, [&](const auto& each) {
        return other.text(each.first) != old.text(each.first) || !other.text(each.second).empty();
    });
    document.rename_all(kind, renamed);

    std::vector<std::string> names = own.names, sections, removed;
    std::ranges::copy(old.names_not_in(own), std::back_inserter(names));
    for (const std::string& name : names) {
        const std::string text = own.text(name);
        if (text == old.text(name) || text == other.text(name)) continue;
        if (!resolver.keeps_mine(std::string(kind) + " " + name, other.text(name) != old.text(name)))
            continue;
        text.empty() ? removed.push_back(name) : sections.push_back(text);
    }
    document.put_all(sections);
    document.remove_all(kind, removed);
}

// Those of `names` that are maps in `content`, in its order.
Stack in_order_of(const Content& content, const Stack& names) {
    const NameIndex wanted(names);
    Stack found = names_of(content.assets.maps);
    std::erase_if(found, [&](const std::string& name) { return !wanted.find(name); });
    return found;
}

// The merged layers are in the file's order, with my new ones on top. This gives them my order, unless the
// file has changed that too.
void merge_order(Content& merged, const Content& base, const Content& mine, const Content& theirs,
                 ConflictResolver& resolver) {
    for (const auto& [name, own] : stacks_of(mine)) {
        const auto has_moved = [&, &names = own](const Content& side) {
            return in_order_of(side, in_order_of(base, names)) != in_order_of(base, in_order_of(side, names));
        };
        const Stack now = in_order_of(merged, own), wanted = in_order_of(mine, now);
        if (now == wanted) continue;
        if (has_moved(theirs) &&
            (!has_moved(mine) || !resolver.keeps_mine("the order of layers over " + name)))
            continue;
        const std::vector<TileMap> old = merged.assets.maps;
        for (size_t i = 0; i < now.size(); ++i)
            merged.assets.maps[index_of(old, now[i]).value_or(0)] = *find_named(old, wanted[i]);
    }
}

Content merge_assets(const Content& base, const Content& mine, const CartFile& theirs,
                     ConflictResolver& resolver) {
    // One side may have started to use an asset that the other has removed. So removed sprites, maps and
    // sounds are put back for now, and removed at the end if nothing uses them.
    struct Removed {
        Kind kind;
        std::string name;
        bool is_by_me;
    };
    std::vector<Removed> removed;
    Document document(theirs.path, theirs.bytes);
    for (const std::string_view kind : section_kinds) {
        const Written old(base, kind), own(mine, kind), other(theirs.content, kind);
        merge_kind(document, kind, old, own, other, resolver);
        if (kind == "objects" || kind == "music") continue;
        std::vector<std::string> put_back;
        for (const std::string& name : old.names) {
            const bool is_by_me = own.text(name).empty();
            const std::string text = (is_by_me ? other : own).text(name);
            if (text.empty() || document.find(kind, name)) continue;
            put_back.push_back(text);
            removed.push_back({*std::ranges::find(kinds, kind, name_of), name, is_by_me});
        }
        document.put_all(put_back);
    }
    Content content = CartFile(theirs.path, document.bytes()).content;
    // What has only been put back is no use of another asset, so layers go first, and then their bases.
    std::ranges::stable_sort(removed, {}, [&](const Removed& each) {
        return each.kind != Kind::map ? 2 : find_named(content.assets.maps, each.name)->over.empty() ? 1 : 0;
    });
    for (const auto& [kind, name, is_by_me] : removed) {
        const int index = content.find(kind, name).value_or(0);
        if (!content.is_used(kind, index) || resolver.keeps_mine(name_of(kind) + " " + name) == is_by_me)
            content.remove(kind, index);
    }
    merge_order(content, base, mine, theirs.content, resolver);
    return content;
}

}  // namespace

CartFile::CartFile(std::string file_path, std::string file_bytes)
    : path(std::move(file_path)), bytes(std::move(file_bytes)) {
    if (!limit::file_size.allows(bytes.size()))
        throw CartError::unreadable(path, limit::file_size.excess(bytes.size()));
    const std::string text = from_encoding(bytes);
    if (!is_document(text) && !is_p8(text))
        throw CartError::unreadable(path, "only a .cart or a .p8 can be edited; mote convert makes one");
    Cart cart = is_document(text) ? read_document(Document(path, bytes)) : read_p8(path, text);
    samples.samples.swap(cart.assets.samples);
    content = {cart.dialect == Dialect::pico8, cart.rom, std::move(cart.assets), names_of(samples.samples)};
}

CartFile CartFile::blank(const std::string& path) {
    constexpr std::string_view code = "function _draw()\n  cls(1)\nend";
    if (lower_case(path).ends_with(".p8")) return {path, write_p8({}, code)};
    if (!lower_case(path).ends_with(".cart"))
        throw CartError::unreadable(path,
                                    "there is no such file, and a new cart's name ends in .cart or .p8");
    return {path, write_document({.dialect = Dialect::mote, .title = stem_of(path)}, code)};
}

std::string CartFile::with(const Content& changed) const {
    std::string text = from_encoding(bytes);
    if (!is_document(text))
        return to_encoding(with_p8_rom(path, std::move(text), changed.rom), encoding_of(bytes));
    Document document(path, bytes);
    put_assets(document, content, changed);
    put_rom(document, content.rom, changed.rom);
    return document.bytes();
}

Merge merge(const Content& base, const Content& mine, const CartFile& theirs, const Choices& choices) {
    if (theirs.content == base) return {mine};
    if (mine == base) return {theirs.content};

    Content content = theirs.content;
    ConflictResolver resolver{choices};
    try {
        if (is_document(from_encoding(theirs.bytes))) content = merge_assets(base, mine, theirs, resolver);
    } catch (const CartError&) {
        // The two do not fit in one cart, as when a new sound has the name of a new sample.
        if (resolver.keeps_mine("the set of assets")) content.assets = mine.assets;
    }

    const Rom& other = theirs.content.rom;
    for (const Region& region : regions) {
        if (!differ(base.rom, mine.rom, region)) continue;
        // A sound is merged whole, and anything else byte by byte.
        const bool is_sound = region.layout == Region::Layout::sfx;
        const int unit = is_sound ? region.row_size : 1;
        for (int offset = 0; offset < region.rows * region.row_size; offset += unit) {
            const int address = region.address + offset;
            if (!differ(mine.rom, base.rom, address, unit) || !differ(mine.rom, other, address, unit))
                continue;
            const std::string what = is_sound ? "sound " + std::to_string(offset / unit)
                                              : "the " + std::string(region.cart_name.substr(4));
            if (resolver.keeps_mine(what, differ(other, base.rom, address, unit)))
                std::copy_n(&mine.rom[address], unit, &content.rom[address]);
        }
    }
    return {std::move(content), resolver.conflict};
}

}  // namespace mote::editor
