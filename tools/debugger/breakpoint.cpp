#include "tools/debugger/breakpoint.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/inspect/value_text.hpp"

namespace mote {
namespace {

std::string filled_in(std::string_view message, Console* console, const Scope& scope) {
    std::string text;
    while (console != nullptr && message.find('{') != std::string_view::npos) {
        const size_t start = message.find('{');
        size_t end = start + 1;
        for (int depth = 1; end < message.size(); ++end) {
            depth += (message[end] == '{') - (message[end] == '}');
            if (depth == 0) break;
        }
        if (end == message.size()) break;
        text += message.substr(0, start);
        const Trial trial(*console);
        const Evaluation result = evaluate(*console, message.substr(start + 1, end - start - 1), scope);
        const Value value = result.values.empty() ? Value() : result.values.front();
        text += result.error        ? "<" + *result.error + ">"
                : value.is_string() ? to_utf8(value.string())
                                    : brief_text(value, 200);
        message.remove_prefix(end + 1);
    }
    return text.append(message) + "\n";
}

}  // namespace

std::optional<HitRule> HitRule::parse(std::string_view text) {
    text = trim(text);
    HitRule rule;
    if (text.empty()) return rule;
    const size_t digits = std::min(text.find_first_of("0123456789"), text.size());
    const std::string_view sign = trim(text.substr(0, digits));
    const auto number = parse_count(text.substr(digits));
    rule.sign_ = sign.empty() || sign == "=" ? "==" : sign;
    rule.number_ = number.value_or(0);
    constexpr std::string_view signs[] = {"==", ">", ">=", "<", "<=", "%"};
    if (!number || std::ranges::count(signs, rule.sign_) == 0 || (sign == "%" && rule.number_ == 0))
        return std::nullopt;
    return rule;
}

bool HitRule::allows(int64_t hit) const {
    if (sign_ == "%") return hit % number_ == 0;
    return !counts() || (hit == number_ && sign_.ends_with('=')) ||
           (hit > number_ && sign_.starts_with('>')) || (hit < number_ && sign_.starts_with('<'));
}

Breakpoint::Outcome Breakpoint::reach(Position position, bool is_going_back, Console* console,
                                      const Scope& scope) {
    if (is_going_back && !log_message.empty()) return {};
    if (!condition.empty() && console != nullptr) {
        const Trial trial(*console);
        const Evaluation result = evaluate(*console, condition, scope);
        if (result.error)
            return {true, "the condition " + quote(condition) + " failed: " + *result.error + "\n"};
        if (result.values.empty() || !result.values.front().truthy()) return {};
    }
    if (hit_rule.counts()) {
        auto hit = std::ranges::lower_bound(hits, position);
        if (hit == hits.end() || *hit != position) {
            if (is_going_back) return {};
            hit = hits.insert(hit, position);
        }
        if (!hit_rule.allows(hit - hits.begin() + 1)) return {};
    }
    if (log_message.empty()) return {true};
    if (position <= logged) return {};
    logged = position;
    return {false, filled_in(log_message, console, scope)};
}

}  // namespace mote
