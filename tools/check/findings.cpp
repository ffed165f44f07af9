#include "tools/check/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/limits.hpp"

namespace mote {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array severity_names = {"error", "warning"};
constexpr std::array rule_names = {"unreadable", "cart",     "syntax", "global", "mote-only", "asset",
                                   "module",     "callback", "limit",  "pasted", "number"};

std::string name_of(Severity severity) {
    return severity_names[static_cast<int>(severity)];
}

std::string verdict(const Findings& findings) {
    std::vector<std::string> parts;
    for (const Severity severity : {Severity::error, Severity::warning}) {
        if (const int count = findings.count(severity); count > 0)
            parts.push_back(fmt::format("{} {}{}", count, name_of(severity), count == 1 ? "" : "s"));
    }
    if (findings.left_out() > 0) parts.push_back(fmt::format("{} not shown", findings.left_out()));
    return parts.empty() ? "ok" : fmt::format("{}", fmt::join(parts, ", "));
}

Json or_null(bool is_known, size_t number) {
    return is_known ? Json(number) : Json();
}

Json json_of(const Finding& finding) {
    return {{"file", finding.place.file},
            {"line", or_null(finding.place.line > 0, finding.place.line)},
            {"column", or_null(finding.column > 0, finding.column)},
            {"severity", name_of(finding.severity)},
            {"rule", mote::name_of(finding.rule)},
            {"message", finding.message}};
}

Json json_of(const Findings& findings) {
    Json file = {{"path", findings.path},
                 {"errors", findings.count(Severity::error)},
                 {"warnings", findings.count(Severity::warning)},
                 {"findings", Json::array()}};
    for (const Finding& finding : findings.kept()) file["findings"].push_back(json_of(finding));
    if (const auto& size = findings.size) {
        file["profile"] = size->dialect == Dialect::pico8 ? "pico-8" : "mote";
        file["tokens"] = size->tokens;
        file["characters"] = size->characters;
        file["compressed"] = or_null(size->compressed.has_value(), size->compressed.value_or(0));
    }
    return file;
}

}  // namespace

std::optional<Rule> rule_named(std::string_view name) {
    const auto* const found = std::ranges::find(rule_names, name);
    if (found == rule_names.end()) return std::nullopt;
    return static_cast<Rule>(found - rule_names.begin());
}

std::string_view name_of(Rule rule) {
    return rule_names[static_cast<int>(rule)];
}

std::vector<std::string_view> optional_rule_names() {
    std::vector<std::string_view> names(rule_names.begin(), rule_names.end());
    // After a finding of these three, the code goes unchecked. To hide one would be to pass any file.
    for (const Rule rule : {Rule::unreadable, Rule::cart, Rule::syntax})
        std::erase(names, mote::name_of(rule));
    return names;
}

void Findings::add(Severity severity, Rule rule, const std::function<Remark()>& describe) {
    if (wanted_ && !wanted_(severity, rule)) return;
    if (++counts_[static_cast<int>(severity)] > most_kept) return;
    const Finding finding{describe(), severity, rule};
    const auto order = [](const Finding& each) {
        return std::tie(each.place.file, each.place.line, each.column);
    };
    kept_.insert(std::ranges::upper_bound(kept_, order(finding), {}, order), finding);
}

int Findings::left_out() const {
    return count(Severity::error) + count(Severity::warning) - static_cast<int>(kept_.size());
}

std::string as_text(const Finding& finding) {
    const CartError placed(CartError::Kind::mistake, finding.place.file, finding.place.line, finding.column,
                           name_of(finding.severity) + ": " + finding.message);
    return placed.what() + std::string("\n");
}

std::string as_text(const CodeSize& size) {
    const auto measure = [&](size_t count, const Limit& limit) {
        return size.dialect == Dialect::pico8 ? fmt::format("{}/{}", count, limit.most)
                                              : std::to_string(count);
    };
    std::string text = fmt::format("{} tokens, {} characters", measure(size.tokens, limit::pico8_tokens),
                                   measure(size.characters, limit::pico8_characters));
    if (size.compressed)
        text += ", " + measure(*size.compressed, limit::pico8_compressed) + " bytes compressed";
    return text;
}

std::string as_text(const Findings& findings) {
    std::string text;
    for (const Finding& finding : findings.kept()) text += as_text(finding);
    return fmt::format("{}{}: {}{}\n", text, findings.path, verdict(findings),
                       findings.size ? "; " + as_text(*findings.size) : "");
}

std::string as_json(std::span<const Findings> files) {
    Json all = {{"files", Json::array()},
                {"limits",
                 {{"tokens", limit::pico8_tokens.most},
                  {"characters", limit::pico8_characters.most},
                  {"compressed", limit::pico8_compressed.most}}}};
    for (const Findings& findings : files) all["files"].push_back(json_of(findings));
    return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace mote
