// TOML as a flat list of values, and as a text in which one value can be changed.
//
// toml++ forgets comments and layout, and people keep both in their settings. So a change is made in the
// text, at the place that the parser gives.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace mote {

using TomlPath = std::vector<std::string>;
// A kind of value that no setting has, such as a date, is the monostate.
using TomlValue = std::variant<std::monostate, bool, int64_t, std::string, std::vector<std::string>>;

struct TomlEntry {
    TomlPath path;
    TomlValue value;
    int line = 0;
};

class TomlError : public std::runtime_error {
public:
    TomlError(int at_line, const std::string& cause) : std::runtime_error(cause), line(at_line) {}

    int line;
};

// These take UTF-8 with \n between lines, and throw TomlError.

// In the order of the text.
std::vector<TomlEntry> read_toml(const std::string& text);
// With no value, the entry is taken out.
std::string with_toml_value(const std::string& text, const TomlPath& path,
                            const std::optional<TomlValue>& value);

std::string toml_name(const TomlPath& path);

}  // namespace mote
