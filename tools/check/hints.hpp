#pragma once

#include <set>
#include <string>
#include <string_view>

namespace mote {

// Tells from the strings in a game's code which files a name that it computes may mean.
class Hints {
public:
    void read(std::string_view code);

    // Whether a string has the name, without its extension; or its start, up to a number, "_" or "-".
    bool suggest(std::string_view file) const;

    // Whether a string ends where a name in this folder would start, as "levels/" and "levels." do.
    bool suggest_all_in(std::string_view folder) const;

private:
    std::set<std::string> words_;
    std::set<std::string> folders_;
};

}  // namespace mote
