// The `key=value` words of a .cart.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/document.hpp"
#include "runtime/cart/names.hpp"

namespace mote {

// A word of a line, to be parsed as a value. If it is not valid, its functions throw a CartError that points
// at the word.
struct Word {
    Line line;
    std::string_view text;

    [[noreturn]] void fail(const std::string& cause) const { line.fail(text, cause); }

    // `what` is the value's name in a message.
    int number(std::string_view what, int least, int most) const;
    // The index of the word in `choices`, whatever its letter case.
    int choice(std::string_view what, const std::vector<std::string>& choices) const;
    int choice(std::string_view what, const NameIndex& choices) const;
    // Checks the word as the name of an asset or a tag, and returns it. `in_capitals` is
    // Section::in_capitals.
    std::string name(bool in_capitals) const;
};

struct Option {
    Word key;
    Word value;

    // Throws unless the word is `key=value`.
    static Option parse(const Line& line, std::string_view word);
};

// The options of a section's opener, without the x- ones.
class Options {
public:
    // Throws for a key that is not one of `keys`, or is given twice.
    Options(const Section& section, std::vector<std::string> keys);

    const std::optional<Word>& operator[](std::string_view key) const;
    int number(std::string_view key, int least, int most, int if_missing) const;

private:
    std::vector<std::string> keys_;
    std::vector<std::optional<Word>> values_;
};

}  // namespace mote
