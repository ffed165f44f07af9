// Guesses which files a computed name, as in load("level" .. n), may mean, from the strings in a game's code.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace mote {

class Hints {
public:
    void read(std::string_view code);

    // Whether a string holds the file's name without its extension, or the part of that before a number, "_"
    // or "-".
    bool suggest(std::string_view file) const;

    // Whether a string ends where a name in this folder would start, as "levels/" and "levels." do.
    bool suggest_all_in(std::string_view folder) const;

private:
    std::set<std::string> words_;
    std::set<std::string> folders_;
};

}  // namespace mote
