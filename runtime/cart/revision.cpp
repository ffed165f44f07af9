#include "runtime/cart/revision.hpp"

#include <algorithm>

namespace mote {
namespace {

const char* end_of(std::string_view text) {
    return text.data() + text.size();
}

size_t leading_blanks(std::string_view text) {
    return std::min(text.find_first_not_of(blanks), text.size());
}

}  // namespace

Revision::Edit& Revision::edit(std::string_view part) {
    return edits_.try_emplace(part.data(), Edit{part.size(), std::string(part)}).first->second;
}

void Revision::add_line_after(const Line& line, std::string_view text) {
    added_[line.number].emplace_back(text);
}

void Revision::set_option(std::string_view key, std::string_view value) {
    const std::string start = std::string(key) + "=";
    const std::string option = value.empty() ? "" : spelt_for(section_, start + std::string(value));
    const auto& options = section_.options;
    const auto old = std::ranges::find_if(
        options, [&](std::string_view word) { return lower_case(word).starts_with(start); });
    if (old != options.end()) {
        (*this)[*old] = option;
    } else if (!option.empty()) {
        edit(section_.opener.words().back()).lead += option + " ";
    }
}

void Revision::keep_columns() {
    has_columns_ = std::ranges::any_of(section_.content(), [](const Line& line) {
        return trim(line.text).find("  ") != std::string_view::npos;
    });
}

std::string Revision::text_of(const Line& line) const {
    const bool has_columns = has_columns_ && line.number != section_.opener.number;
    std::string text;
    std::string_view rest = line.text, gap = indent_of(line);
    auto next = edits_.lower_bound(rest.data());
    const auto is_next_at = [&](const char* place) { return next != edits_.end() && next->first == place; };
    const auto put = [&](std::string_view lead, std::string_view word) {
        const size_t column = rest.data() - line.text.data();
        if (has_columns && (text.empty() || !gap.empty()) && gap.find('\t') == gap.npos) {
            text.resize(std::max(column - std::min(column, lead.size()), text.size() + !text.empty()), ' ');
        } else {
            text += gap;
        }
        text.append(lead).append(word);
        gap = {};
    };

    if (is_next_at(rest.data())) gap = {};
    for (rest.remove_prefix(gap.size()); !rest.empty() || is_next_at(rest.data());) {
        size_t size = 0;
        if (is_next_at(rest.data())) {
            const Edit& change = next++->second;
            if (!change.text.empty()) put(change.lead, change.text);
            if (change.text.empty() && !text.empty() && gap.empty()) gap = " ";
            size = change.size;
        } else {
            while (size < rest.size() && blanks.find(rest[size]) == blanks.npos && !is_next_at(&rest[size]))
                ++size;
            put("", rest.substr(0, size));
        }
        rest.remove_prefix(size);
        // A removed part has spacing on both sides, and only one side's is kept.
        const std::string_view after = rest.substr(0, leading_blanks(rest));
        if (!text.empty() && (gap.empty() || after.size() == rest.size())) gap = after;
        rest.remove_prefix(after.size());
    }
    return text.append(gap);
}

std::string Revision::text() const {
    const std::string_view line_end = line_end_of(section_.text);
    std::string text;
    const char* done = section_.text.data();
    const auto put = [&](const Line& line) {
        const auto first = edits_.lower_bound(line.text.data());
        const bool is_edited = first != edits_.end() && first->first <= end_of(line.text);
        const std::string revised = is_edited ? text_of(line) : std::string(line.text);
        if (!is_edited || !trim(revised).empty()) text.append(done, line.text.data()).append(revised);
        done = end_of(line.text);
        if (const auto added = added_.find(line.number); added != added_.end())
            for (const std::string& fresh : added->second) text.append(line_end).append(fresh);
    };
    put(section_.opener);
    std::ranges::for_each(section_.body, put);
    return text.append(done, end_of(section_.text));
}

std::string_view indent_of(const Line& line) {
    return line.text.substr(0, leading_blanks(line.text));
}

}  // namespace mote
