// The part of game_parts.hpp that reads one cart's code.
#include <algorithm>
#include <set>
#include <span>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/session/disk/game_parts.hpp"

namespace mote {
namespace {

constexpr size_t longest_call = 200;  // In tokens. It keeps calls within calls from taking quadratic time.
constexpr size_t longest_name = 255;

std::string text_of_string(const Token& token) {
    const std::string_view text = token.text;
    const size_t bracket = text[0] == '[' ? text.find('[', 1) + 1 : 1;
    if (text.size() < 2 * bracket) return "";
    return replace_all(readable(text.substr(bracket, text.size() - 2 * bracket)), "\\\\", "\\");
}

// The tokens of one argument, counted from 0, of the call whose callee `rest` follows.
std::span<const Token> argument_of(std::span<const Token> rest, int wanted) {
    if (rest.empty()) return {};
    if (rest[0].kind == Token::Kind::string) return rest.first(wanted == 0 ? 1 : 0);
    if (rest[0].text != "(") return {};
    int depth = 0, position = 0;
    for (size_t i = 1, start = 1; i < std::min(rest.size(), longest_call); ++i) {
        if (rest[i].kind != Token::Kind::symbol) continue;
        const char symbol = rest[i].text[0];
        if (depth == 0 && (symbol == ',' || symbol == ')')) {
            if (position++ == wanted) return rest.subspan(start, i - start);
            if (symbol == ')') break;
            start = i + 1;
        }
        if (symbol == '(' || symbol == '{' || symbol == '[') ++depth;
        if (symbol == ')' || symbol == '}' || symbol == ']') --depth;
    }
    return {};
}

// The names that one kind of call is given.
struct Names {
    std::vector<std::string> written;
    std::vector<std::string> starts;  // Such as "level", from "level"..n.
    bool may_be_any_string = false;

    void add(std::span<const Token> argument) {
        if (argument.empty() || argument[0].text == "nil") return;
        const bool has_text = argument[0].kind == Token::Kind::string;
        const std::string text = has_text ? text_of_string(argument[0]) : "";
        if (text.size() > longest_name) return;
        const std::string start = stem_of(replace_all(text, "#", ""));
        if (has_text && argument.size() == 1) {
            if (!text.empty()) written.push_back(text);
        } else if (!start.empty() && argument[1].text == "..") {
            starts.push_back(start);
        } else {
            may_be_any_string = true;
        }
    }
};

// The words in the code's strings, which may be lists for split(), but for those whose use is known.
std::vector<std::string> hints_for(const Names& names, std::span<const Token> tokens,
                                   const std::set<std::string>& known) {
    std::set<std::string> words(names.starts.begin(), names.starts.end());
    const auto is_separator = [](char c) { return c == '\n' || c == '|' || c == ';' || c == '#'; };
    for (const Token& token : tokens) {
        if (!names.may_be_any_string || token.kind != Token::Kind::string) continue;
        std::string text = text_of_string(token);
        if (known.contains(text)) continue;
        std::ranges::replace_if(text, is_separator, ',');
        for (const std::string_view word : split_at(text, ',')) {
            if (word.size() <= longest_name && !trim(word).empty()) words.insert(stem_of(trim(word)));
        }
    }
    return {words.begin(), words.end()};
}

void sort_without_repeats(std::vector<std::string>& names) {
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
}

}  // namespace

CartLinks links_of(const Cart& cart) {
    std::vector<Token> tokens;
    for (std::string_view code = cart.source.text; const auto token = take_token(code);)
        tokens.push_back(*token);

    CartLinks links{.path = cart.path, .has_code = !tokens.empty(), .code_size = tokens.size()};
    Names loads, data, modules, save_ids;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view word = tokens[i].text, before = i > 0 ? tokens[i - 1].text : "";
        if (tokens[i].kind != Token::Kind::word || before == "." || before == ":") continue;
        if (word == "_draw" || word == "_update" || word == "_update60" || word == "flip")
            links.has_game_loop = true;
        if (before == "function") continue;
        const auto rest = std::span(tokens).subspan(i + 1);
        if (word == "load") loads.add(argument_of(rest, 0));
        if (word == "reload" || word == "cstore") data.add(argument_of(rest, 3));
        if (word == "require") modules.add(argument_of(rest, 0));
        if (word == "cartdata") save_ids.add(argument_of(rest, 0));
    }
    std::set<std::string> known;
    for (const Names* names : {&loads, &data, &modules, &save_ids})
        known.insert(names->written.begin(), names->written.end());
    links.loads = loads.written;
    links.data = data.written;
    links.load_hints = hints_for(loads, tokens, known);
    links.data_hints = hints_for(data, tokens, known);

    for (const std::string& module : modules.written) links.includes.push_back(module_file(module));
    for (const Source::LineRange& range : cart.source.line_ranges) {
        if (range.origin.file != cart.path)
            links.includes.push_back(relative_path(folder_of(cart.path), range.origin.file));
    }
    for (auto* names : {&links.loads, &links.data, &links.includes}) sort_without_repeats(*names);
    return links;
}

std::vector<std::string> carts_named_by(const Cart& cart) {
    const CartLinks links = links_of(cart);
    std::vector<std::string> names = links.loads;
    names.insert(names.end(), links.data.begin(), links.data.end());
    for (const std::string& file : links.includes) {
        if (CartName(file).rank(without_folder(file))) names.push_back(file);
    }
    sort_without_repeats(names);
    return names;
}

}  // namespace mote
