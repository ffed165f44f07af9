#include "tools/monkey/controls.hpp"

#include <optional>
#include <vector>

#include "runtime/base/text.hpp"
#include "runtime/cart/tokens.hpp"

namespace mote::monkey {
namespace {

// Each argument of a call: its value if it is written as a plain number, or else nothing.
using Arguments = std::vector<std::optional<int>>;

// `code` is what follows a function's name. If that is not a call, there are no arguments to tell from.
Arguments arguments_at(std::string_view code) {
    auto token = take_token(code);
    if (token && token->kind == Token::Kind::string)
        return {parse_count(token->text.substr(1, token->text.size() - 2))};
    if (!token || token->text != "(") return {};

    Arguments arguments;
    bool starts_argument = true;
    for (int depth = 1; (token = take_token(code));) {
        if (token->text == "(") ++depth;
        if (token->text == ")" && --depth == 0) break;
        if (starts_argument) {
            arguments.push_back(parse_count(token->text));
        } else if (depth > 1 || token->text != ",") {
            arguments.back().reset();
        }
        starts_argument = depth == 1 && token->text == ",";
    }
    return arguments;
}

}  // namespace

Controls controls_in(std::string_view code) {
    Controls controls;
    while (const auto token = take_token(code)) {
        if (token->text == "btn" || token->text == "btnp") {
            const Arguments arguments = arguments_at(code);
            controls.other_players |= arguments.empty() || (arguments.size() > 1 && arguments[1] != 0);
        } else if (token->text == "stat") {
            const Arguments arguments = arguments_at(code);
            const bool is_any = arguments.empty() || !arguments[0];
            const int number = is_any ? 0 : *arguments[0];
            controls.keyboard |= is_any || number == 28 || number == 30 || number == 31;
            controls.mouse |= is_any || (number >= 32 && number <= 39);
        }
    }
    return controls;
}

}  // namespace mote::monkey
