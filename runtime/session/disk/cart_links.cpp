// The part of game_parts.hpp that reads one cart's code.
#include <algorithm>
#include <array>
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

// A string may be a list for split(). One with a space between its words is taken for a sentence.
std::vector<std::string> hints_in(std::span<const Token> tokens) {
    std::set<std::string> words;
    for (const Token& token : tokens) {
        if (token.kind != Token::Kind::string) continue;
        std::string text = text_of_string(token);
        std::ranges::replace_if(
            text, [](char c) { return c == '\n' || c == '|' || c == ';' || c == '#'; }, ',');
        for (const std::string_view word : split_at(text, ',')) {
            if (word.size() > longest_name || trim(word).empty()) continue;
            words.insert(stem_of(trim(word)));
        }
    }
    return {words.begin(), words.end()};
}

// Notes the name that an argument gives. Returns whether that is computed.
bool take_name(std::span<const Token> argument, std::vector<std::string>& names) {
    if (argument.size() != 1 || argument[0].kind != Token::Kind::string)
        return !argument.empty() && argument[0].text != "nil";
    if (std::string name = text_of_string(argument[0]); !name.empty() && name.size() <= longest_name)
        names.push_back(std::move(name));
    return false;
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
    bool computes_load = false, computes_data = false;
    std::vector<std::string> modules;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view word = tokens[i].text, before = i > 0 ? tokens[i - 1].text : "";
        if (tokens[i].kind != Token::Kind::word || before == "." || before == ":") continue;
        if (word == "_draw" || word == "_update" || word == "_update60" || word == "flip")
            links.has_game_loop = true;
        if (before == "function") continue;
        const auto rest = std::span(tokens).subspan(i + 1);
        if (word == "load") computes_load |= take_name(argument_of(rest, 0), links.loads);
        if (word == "reload" || word == "cstore")
            computes_data |= take_name(argument_of(rest, 3), links.data);
        if (word == "require") take_name(argument_of(rest, 0), modules);
    }
    if (computes_load) links.load_hints = hints_in(tokens);
    if (computes_data) links.data_hints = hints_in(tokens);

    for (const std::string& module : modules) links.includes.push_back(module_file(module));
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
