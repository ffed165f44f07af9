// A value of savedata, and its text in a save. The text is one line that looks like Lua, such as
// {3, 5, name = "ann", [10] = true}, but it is only ever parsed, and never run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/limits.hpp"
#include "runtime/machine/fixed.hpp"

namespace mote {

// Plays that merge their values can together pass limit::saved_data, so a file may be larger than that.
constexpr size_t largest_values_file = 16 * limit::saved_data.most;

struct SavedValue {
    enum class Type { number, string, boolean, table };
    struct Entry;

    Type type = Type::table;
    Fixed number{};              // For a boolean, any number but 0 is true.
    std::string text{};          // P8SCII.
    std::vector<Entry> entries;  // No key is a table.
};

struct SavedValue::Entry {
    SavedValue key;
    SavedValue value;
};

// Equal values give equal texts, whatever the order of their entries.
std::string to_text(const SavedValue& value);
// A string as the key of an entry: name, or ["two words"].
std::string key_text(std::string_view key);

// Gives nothing if the text is damaged. It may have `outer_tables` more levels than limit::saved_depth.
std::optional<SavedValue> parse_saved_value(std::string_view text, int outer_tables = 0);

}  // namespace mote
