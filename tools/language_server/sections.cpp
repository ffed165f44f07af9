#include "tools/language_server/sections.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/cart/document.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/cart/pasted.hpp"

namespace mote::lsp {
namespace {

std::optional<CartSection> opened_by(std::string_view line, bool is_p8_file) {
    if (line.find(is_p8_file ? "__" : "==") == std::string_view::npos) return std::nullopt;
    const std::string text = lower_case(trim_end(tidy_text(line)));
    if (is_p8_file) {
        if (text.size() < 5 || !text.starts_with("__") || !text.ends_with("__")) return std::nullopt;
        const std::string kind = text.substr(2, text.size() - 4);
        if (!is_valid_name(kind) && !kind.starts_with("meta:")) return std::nullopt;
        return CartSection{kind};
    }
    if (!is_opener(text)) return std::nullopt;
    std::vector<std::string_view> words;
    const std::string spaced = replace_all(text, "\t", " ");
    for (const std::string_view word : split_at(spaced, ' ')) {
        if (!word.empty()) words.push_back(word);
    }
    const bool has_name = words.size() > 3 && is_valid_name(words[2]);
    return CartSection{std::string(words.at(1)), has_name ? std::string(words[2]) : ""};
}

}  // namespace

bool is_cart_path(std::string_view path) {
    const std::string lower = lower_case(path);
    return lower.ends_with(".cart") || lower.ends_with(".p8");
}

bool is_test_path(std::string_view path) {
    return lower_case(path).ends_with(".test.lua");
}

std::vector<CartSection> sections_in(const TextFile& file) {
    std::vector<CartSection> sections;
    if (!is_cart_path(file.path())) return sections;
    const bool is_p8_file = lower_case(file.path()).ends_with(".p8");
    for (size_t line = 0; line < file.line_count(); ++line) {
        if (auto section = opened_by(file.line(line), is_p8_file))
            sections.emplace_back(*section).opener = line;
        if (!sections.empty()) sections.back().end = line + 1;
    }
    return sections;
}

FileCode code_in(const TextFile& file) {
    const std::vector<CartSection> sections = sections_in(file);
    const auto code = std::ranges::find_if(sections, &CartSection::is_code);
    if (code == sections.end() && is_cart_path(file.path())) return {"", {file.path(), 1}};
    const size_t first = code != sections.end() ? code->opener + 1 : 0;
    const size_t end = code != sections.end() ? code->end : file.line_count();
    std::string text;
    for (size_t line = first; line < end; ++line)
        text.append(line > first ? "\n" : "").append(file.line(line));
    return {text, {file.path(), static_cast<int>(first) + 1}};
}

}  // namespace mote::lsp
