// A save: the bytes that a cart has stored, with cartdata or with cstore. docs/reference/saves.md describes
// the text.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/cart.hpp"

namespace mote {

// Which save is meant.
struct SaveId {
    static constexpr std::string_view cstore_prefix = "cstore/";

    // "cdata/ID.p8d.txt", or "cstore/" and the path of a cart from the game's folder. For the cart that the
    // game starts with, that path is empty. So the name stays the same wherever the game lies.
    std::string name;
    std::shared_ptr<const Cart> game;  // The cart that the console started with.
    std::shared_ptr<const Cart> cart;  // The one that cstore stores into; null if it has no file.

    bool is_cstore() const { return name.starts_with(cstore_prefix); }
    bool is_of_first_cart() const { return name == cstore_prefix; }
    std::string cart_path() const;  // From the game's folder.
};

// The stored bytes lie in ranges over an original: a cart's data, or zeros for cartdata.
class Save {
public:
    struct Range {
        size_t start;
        size_t size;
    };

    enum class Mark : uint8_t { not_stored, starts_range, continues_range };

    Save() = default;
    explicit Save(const SaveId& id);  // With nothing stored yet.

    // Ranges that overlap become one. Those that only touch stay apart.
    void store(size_t start, std::string_view stored);
    std::vector<Range> ranges() const;
    bool is_empty() const;

    // This save for another version of its cart, without the ranges whose original that version has changed.
    Save laid_over(const SaveId& id) const;

    bool operator==(const Save&) const = default;

    std::string bytes;  // As the cart sees them.
    std::string original;
    std::vector<Mark> marks;  // One for each byte.
};

// A save that a console has read or changed, as it is now.
struct OpenSave {
    SaveId id;
    std::shared_ptr<const Save> save;

    bool operator==(const OpenSave& other) const {
        return id.name == other.id.name && (save && other.save ? *save == *other.save : save == other.save);
    }
};

using OpenSaves = std::map<std::string, OpenSave>;  // By name.

// What a save's text holds.
struct ParsedSave {
    Save save;
    bool has_lost_ranges = false;  // The cart has changed under some, and they are left out.
};

// Nothing if the text is damaged. Throws std::runtime_error if it is of a newer format.
std::optional<ParsedSave> parse_save(const SaveId& id, std::string_view text);
std::string to_text(const SaveId& id, const Save& save);

}  // namespace mote
