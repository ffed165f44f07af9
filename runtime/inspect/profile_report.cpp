#include "runtime/inspect/profile_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/tokens.hpp"

namespace mote {
namespace {

constexpr size_t most_rows = 30;

// The name that a line such as `function a.b()` or `a.b = function()` gives its function. Lua's functions
// have no names of their own.
std::string name_in(std::string_view line) {
    std::string name;
    std::string assigned;
    bool is_past_keyword = false;
    while (const auto token = take_token(line)) {
        const bool is_word = token->kind == Token::Kind::word;
        if (is_past_keyword && token->text == "(") break;
        if (token->text == "function") {
            is_past_keyword = true;
            name.clear();
        } else if (token->text == "." || token->text == ":" ||
                   (is_word && (name.ends_with('.') || name.ends_with(':')))) {
            name += token->text;
        } else {
            assigned = token->text == "=" ? name : "";
            name = is_word ? token->text : "";
        }
    }
    if (!is_past_keyword || (name.empty() && assigned.empty())) return "function";
    return readable(name.empty() ? assigned : name);
}

// Calls `visit` with each node and the chain of names down to it.
template <class Visit>
void walk(const Profiler& profiler, size_t index, std::vector<std::string_view>& chain, Visit& visit) {
    for (const auto& [name, callee] : profiler.nodes()[index].callees) {
        chain.push_back(name);
        visit(profiler.nodes()[callee], chain);
        walk(profiler, callee, chain, visit);
        chain.pop_back();
    }
}

template <class Visit>
void walk(const Profiler& profiler, Visit visit) {
    std::vector<std::string_view> chain;
    walk(profiler, 0, chain, visit);
}

}  // namespace

std::string function_label(const SourceLines& source, int line) {
    if (line == 0) return "top-level code";
    const std::string_view text = source.text_of(line);
    if (line > source.count() || text.empty()) return "main loop";  // The console's own hidden code.
    const Place place = source.place_of(line);
    return fmt::format("{} ({}:{})", name_in(text), place.file.substr(place.file.find_last_of("/\\") + 1),
                       place.line);
}

std::string profile_table(const Profiler& profiler, int64_t passes) {
    struct Row {
        std::string_view name;
        int64_t own = 0;
        int64_t with_calls = 0;
    };
    std::map<std::string_view, Row> by_name;
    int64_t total = 0;
    walk(profiler, [&](const Profiler::Node& node, const std::vector<std::string_view>& chain) {
        total += node.cycles;
        by_name[node.name].name = node.name;
        by_name[node.name].own += node.cycles;
        for (auto name = chain.begin(); name != chain.end(); ++name) {
            if (std::find(chain.begin(), name, *name) == name) by_name[*name].with_calls += node.cycles;
        }
    });

    std::vector<Row> rows;
    rows.reserve(by_name.size());
    for (const auto& [name, row] : by_name) rows.push_back(row);
    std::ranges::stable_sort(rows, std::greater(), &Row::own);
    rows.resize(std::min(rows.size(), most_rows));

    const auto share = [&](int64_t cycles) {
        return 100.0 * static_cast<double>(cycles) / static_cast<double>(std::max<int64_t>(total, 1));
    };
    passes = std::max<int64_t>(passes, 1);
    std::string text = fmt::format("{} cycles, {} a frame drawn\n{:>12} {:>9} {:>6} {:>11}  function\n",
                                   total, total / passes, "own cycles", "a frame", "own", "with calls");
    for (const Row& row : rows) {
        text += fmt::format("{:12} {:9} {:5.1f}% {:10.1f}%  {}\n", row.own, row.own / passes, share(row.own),
                            share(row.with_calls), readable(row.name));
    }
    return text;
}

std::string folded_stacks(const Profiler& profiler) {
    std::string text;
    walk(profiler, [&](const Profiler::Node& node, const std::vector<std::string_view>& chain) {
        if (node.cycles == 0) return;
        for (const std::string_view name : chain)
            text += replace_all(replace_all(readable(name), ";", ","), "\n", " ") + ";";
        text.back() = ' ';
        text += std::to_string(node.cycles) + "\n";
    });
    return text;
}

}  // namespace mote
