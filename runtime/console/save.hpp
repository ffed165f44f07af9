// A save: what a cart has stored, with cartdata, savedata or cstore. docs/reference/saves.md describes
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

// Identifies a save.
struct SaveId {
    static constexpr std::string_view cstore_prefix = "cstore/";
    static constexpr std::string_view cartdata_ending = ".p8d.txt";
    static constexpr std::string_view values_ending = ".data.txt";

    // For cartdata, "cdata/ID.p8d.txt", and for savedata, "cdata/ID.data.txt". For cstore, "cstore/" and then
    // the cart's path from the game's folder; that path is left out for the cart that the game starts with.
    // So the name does not change when the game is moved.
    std::string name;
    std::shared_ptr<const Cart> game;  // The cart that the console started with.
    std::shared_ptr<const Cart> cart;  // The cart that cstore stores into; null if it has no file.

    bool is_cstore() const { return name.starts_with(cstore_prefix); }
    bool is_of_values() const { return !is_cstore() && name.ends_with(values_ending); }
    bool is_of_first_cart() const { return name == cstore_prefix; }
    std::string cart_path() const;  // From the game's folder.
};

// The contents of a save. It is an overlay: ranges of stored bytes on top of an original, which is the cart's
// data for cstore and zeros for cartdata. Each range remembers the bytes under it, so that it can be dropped
// if a later version of the cart changes them. A save of savedata has no bytes, but values by their keys.
class Save {
public:
    struct Range {
        size_t start;
        size_t size;
    };

    enum class Mark : uint8_t { not_stored, starts_range, continues_range };

    Save() = default;
    explicit Save(const SaveId& id);  // Makes a save with nothing stored in it yet.

    // Ranges that overlap become one. Those that only touch stay apart.
    void store(size_t start, std::string_view stored);
    std::vector<Range> ranges() const;
    bool is_empty() const;

    // A key that has no value has an empty text.
    std::string_view value(const std::string& key) const;
    void set_value(const std::string& key, std::string_view text);
    size_t size_of_values() const;  // With their keys.

    // This save, moved onto the version of the cart in `id`. A range is dropped if that version has changed
    // the bytes under it.
    Save laid_over(const SaveId& id) const;

    bool operator==(const Save&) const = default;

    std::string bytes;  // The original with the stored ranges on top, which is what the cart sees.
    std::string original;
    std::vector<Mark> marks;                    // One for each byte.
    std::map<std::string, std::string> values;  // Each as the text of a SavedValue.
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

// The result of parsing a save's text.
struct ParsedSave {
    Save save;
    bool has_lost_ranges = false;  // Some ranges were left out, because the cart has changed under them.
};

// Returns nothing if the text is damaged. Throws std::runtime_error if it is of a newer format.
std::optional<ParsedSave> parse_save(const SaveId& id, std::string_view text);
std::string to_text(const SaveId& id, const Save& save);

// An id becomes part of a file's name, so it may hold only a few kinds of character.
bool is_cartdata_id(std::string_view id);
// The SaveId::name of an id's numbers, or of its values.
std::string cartdata_name(std::string_view id, std::string_view ending = SaveId::cartdata_ending);
bool is_cartdata_name(std::string_view name);

}  // namespace mote
