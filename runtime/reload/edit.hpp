// An edit of a cart and its modules. It gives the functions and variables of any version, in any heap, the
// names that they have in the new version, so that they can be compared.
#pragma once

#include <compare>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "runtime/cart/source.hpp"
#include "runtime/reload/matching.hpp"

struct Proto;

namespace mote::reload {

// The edit cannot go into the running game. what() says why.
class Impossible : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct EditedFile {
    std::string path;
    const Source* source = nullptr;  // The new one.
    std::string old_code;            // With the prologue. It is empty for a module that is new to the game.
    std::string new_code;            // Likewise.
    std::string new_text;            // What is compiled, which may have an epilogue too.
    Outline outline;                 // Of that.
    int first_line = 0;              // That it is to have.
    Coverage* coverage = nullptr;
};

// One text of a file that some heap has compiled: the new one, the last, or one from before an earlier
// reload.
struct Version {
    int file = none;
    std::string text;
    Outline outline;
    Match match;
    bool is_up_to_date = false;  // It differs from the new text at most in comments and layout.
};

struct VariableName {
    int file = none;
    int owner = none;  // The function that declares it.
    int local = none;  // Only for a top-level one. The others go by their names.
    std::string name;
    // There is just one of it, as there is not of a local in a loop. The file's own _ENV counts as such.
    bool is_top_level = false;
    bool is_gone = false;  // The new version does not have it.

    auto operator<=>(const VariableName&) const = default;
};

class Edit {
public:
    std::vector<EditedFile> files;  // The cart, and then its modules.

    // Null if the text is not one of that file's.
    const Version* version_of(int file, std::string_view text);

    // These take numbers of the version's own functions and locals.
    VariableName name_of_local(const Version& version, int owner, int local) const;
    VariableName name_of_upvalue(const Version& version, int function, int upvalue) const;
    // Such as "'jump' (game.p8:12)", in UTF-8.
    std::string describe(const Version& version, int function) const;

private:
    std::map<std::pair<int, std::string>, Version> versions_;
};

}  // namespace mote::reload
