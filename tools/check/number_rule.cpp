// Literals that do not fit in a 16.16 number, and so wrap round.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/cart/tokens.hpp"
#include "tools/check/rules.hpp"

namespace mote {
namespace {

bool wraps(std::string_view literal, bool is_negated) {
    const std::string text = lower_case(literal);
    // 0x8000 to 0xffff are meant as addresses and as bits.
    if (text.starts_with("0x") || text.starts_with("0b")) {
        const std::string whole = text.substr(0, text.find('.'));
        const size_t length = whole.size() - std::min(whole.find_first_not_of('0', 2), whole.size());
        return length > (text[1] == 'x' ? 4U : 16U);
    }
    const double size = std::strtod(text.c_str(), nullptr);
    return is_negated ? size > 32768 : size >= 32768;
}

}  // namespace

void check_numbers(const Program& program, Findings& findings) {
    for (const Code& code : program.parts) {
        std::string_view rest = code.file->source.text, last;
        while (const std::optional<Token> token = take_token(rest)) {
            const bool is_negated = std::exchange(last, token->text) == "-";
            if (token->kind != Token::Kind::number) continue;
            const std::string_view literal = token->text;
            const std::optional<Fixed> value = parse_number(literal);
            if (!value || !wraps(literal, is_negated)) continue;
            findings.add(Severity::warning, Rule::number, [&] {
                return code.remark_at(
                    literal,
                    fmt::format("{} wraps round to {}, since numbers go from -32768 to just under 32768",
                                quote(literal), to_text(*value)));
            });
        }
    }
}

}  // namespace mote
