#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace mote {

// Why a cart could not be read or written. what() is the whole report: "file:line:column: cause".
class CartError : public std::runtime_error {
public:
    enum class Kind {
        unreadable,  // The file is missing, cut off, not a cart, or of a newer format.
        mistake,     // The file is a cart, but something in it is wrong.
    };

    // A line or column of 0 is left out of the report.
    CartError(Kind of_kind, const std::string& in_file, int at_line, int at_column, const std::string& why)
        : std::runtime_error(in_file + position(at_line) + position(at_column) + ": " + why),
          kind(of_kind),
          file(in_file),
          line(at_line),
          column(at_column),
          cause(why) {}

    // An error about a file as a whole, with no line or column.
    static CartError unreadable(std::string_view in_file, const std::string& why) {
        return {Kind::unreadable, std::string(in_file), 0, 0, why};
    }
    static CartError mistake(std::string_view in_file, const std::string& why) {
        return {Kind::mistake, std::string(in_file), 0, 0, why};
    }

    Kind kind;
    std::string file;
    int line;
    int column;
    std::string cause;

private:
    static std::string position(int n) { return n > 0 ? std::string(":").append(std::to_string(n)) : ""; }
};

}  // namespace mote
