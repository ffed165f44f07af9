// The names that may be typed at the cursor. The editor narrows them down by what has been typed.
#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <utility>

#include "tools/language_server/descriptions.hpp"
#include "tools/language_server/requests.hpp"

namespace mote::lsp {
namespace {

// The protocol's numbers.
enum class ItemKind {
    method = 2,
    function = 3,
    field = 5,
    variable = 6,
    module = 9,
    value = 12,
    keyword = 14,
    constant = 21
};

// Offers each name once. Those that are added first are listed first.
class Completions {
public:
    Completions(const Request& request, Cursor cursor) : request_(request), cursor_(std::move(cursor)) {}

    void add_assets(const AssetKind& kind);
    void add_fields(size_t dot);
    void add_variables();

    Json items = Json::array();

private:
    Json* add(const std::string& name, ItemKind kind);
    void add_builtins(const std::string& prefix);
    void add_mention(const Unit& unit, const Unit::Mention& mention);
    void add_globals(const Game& game, Symbol::Kind kind);
    template <class Test>
    void add_definitions(const Game& game, Test is_wanted);

    const Request& request_;
    Cursor cursor_;
    std::set<std::string> names_;
    char group_ = 'a';
};

Json* Completions::add(const std::string& name, ItemKind kind) {
    if (!names_.insert(name).second) return nullptr;
    items.push_back({{"label", name}, {"kind", kind}, {"sortText", group_ + name}});
    return &items.back();
}

void Completions::add_builtins(const std::string& prefix) {
    // The buttons' glyphs are on no keyboard.
    static const std::map<std::string, std::string> spoken = {{"⬅️", "left"}, {"➡️", "right"}, {"⬆️", "up"},
                                                              {"⬇️", "down"}, {"🅾️", "o"},     {"❎", "x"}};
    ++group_;
    for (const auto& [name, forms] : builtins_of(*cursor_.game)) {
        if (!name.starts_with(prefix) || name.find('.', prefix.size()) != nowhere) continue;
        Json* item = add(name.substr(prefix.size()), forms.empty()            ? ItemKind::module
                                                     : forms[0].is_function() ? ItemKind::function
                                                                              : ItemKind::constant);
        if (item == nullptr || forms.empty()) continue;
        (*item)["detail"] = forms[0].heading();
        Description description = describe_builtin(forms);
        if (forms.size() == 1) description.code.clear();
        (*item)["documentation"] = markup_of(description, request_.client.markdown_in_completions);
        if (spoken.contains(name)) (*item)["filterText"] = spoken.at(name);
    }
}

void Completions::add_mention(const Unit& unit, const Unit::Mention& mention) {
    const bool is_function = mention.function != nullptr;
    Json* item =
        add(mention.name, mention.is_field ? (is_function ? ItemKind::method : ItemKind::field)
                                           : (is_function ? ItemKind::function : ItemKind::variable));
    if (item == nullptr) return;
    const Description description = describe_definition(unit, mention);
    (*item)["detail"] = description.code;
    if (!description.comment.empty())
        (*item)["documentation"] =
            markup_of({.comment = description.comment}, request_.client.markdown_in_completions);
}

template <class Test>
void Completions::add_definitions(const Game& game, Test is_wanted) {
    ++group_;
    for (const bool wants_functions : {true, false}) {
        for (const auto& unit : game.units()) {
            for (const Unit::Mention& mention : unit->mentions()) {
                const bool is_being_typed =
                    unit.get() == cursor_.unit && mention.span.touches(cursor_.offset);
                if (mention.is_definition() && (mention.function != nullptr) == wants_functions &&
                    !is_being_typed && is_wanted(*unit, mention))
                    add_mention(*unit, mention);
            }
        }
    }
}

void Completions::add_globals(const Game& game, Symbol::Kind kind) {
    add_definitions(game, [&](const Unit& unit, const Unit::Mention& mention) {
        return kind_of(game, unit, mention) == kind && mention.use != Unit::Use::declared;
    });
}

void Completions::add_assets(const AssetKind& kind) {
    const LexedText& code = cursor_.unit->code();
    const Span typed{code.inside_of_string(code.string_around(cursor_.offset)).start, cursor_.offset};
    const Range range = cursor_.unit->location_of(typed).value().range;
    if (range.start.line != range.end.line) return;
    for (const std::string& name : kind.assets.names()) {
        if (Json* item = add(name, ItemKind::value))
            item->update({{"detail", kind.noun}, {"textEdit", {{"range", range}, {"newText", name}}}});
    }
}

void Completions::add_fields(size_t dot) {
    const LexedText& code = cursor_.unit->code();
    const Game& game = *cursor_.game;
    const bool is_method = code.token(dot) == ":";
    const Unit::Mention* table =
        is_name(code.token(dot - 1)) ? cursor_.unit->mention_at(code.span(dot - 1).start) : nullptr;
    const std::string name = table != nullptr ? cursor_.unit->table_name(*table) : "";
    const bool is_global = table != nullptr && !table->is_field && table->local == nullptr;

    Games games{cursor_.game};
    if (!game.tested_cart().empty())
        games.insert(games.begin(), request_.project.game_at(game.tested_cart()));
    if (is_global && name == (game.is_test() ? "game" : "_G"))
        return add_globals(*games.front(), Symbol::Kind::global);

    if (is_global) add_builtins(name + ".");
    const bool is_library = !items.empty();
    // What is known to be in this table comes first. Any other field may be in it too.
    for (const bool wants_own : {true, false}) {
        for (const auto& each : games) {
            add_definitions(*each, [&](const Unit& unit, const Unit::Mention& mention) {
                if (!mention.is_field && !mention.has_own_env) return false;
                const Unit::Mention* owner = unit.table_of(mention);
                if (owner != nullptr && unit.table_name(*owner) == name)
                    return !is_method || mention.function != nullptr;
                return !wants_own && !is_library && (!is_method || mention.function != nullptr);
            });
        }
    }
    if (is_method) add_builtins("string.");
}

void Completions::add_variables() {
    const Unit& unit = *cursor_.unit;
    const std::vector<Syntax::Local>& locals = unit.syntax().locals;
    for (size_t index = locals.size(); index-- > 0;) {  // The innermost hides the rest.
        if (!locals[index].scope.touches(cursor_.offset) || locals[index].name.end == cursor_.offset)
            continue;
        const Unit::Mention* declaration = unit.mention_at(locals[index].name.start);
        if (declaration != nullptr && declaration->local == &locals[index]) {
            add_mention(unit, *declaration);
        } else {
            add(unit.name_of(locals[index]), ItemKind::variable);
        }
    }
    const Game& game = *cursor_.game;
    add_globals(game, game.is_test() ? Symbol::Kind::test_global : Symbol::Kind::global);
    add_builtins("");
    for (const auto& [name, about] : callbacks()) {
        if (Json* item = game.is_test() ? nullptr : add(name, ItemKind::function))
            (*item)["documentation"] =
                markup_of({.markdown = about}, request_.client.markdown_in_completions);
    }
    for (const std::string_view keyword : keywords()) add(std::string(keyword), ItemKind::keyword);
}

}  // namespace

Json complete(const Request& request) {
    const auto cursor = request.cursor();
    if (!cursor) return Json::array();
    const LexedText& code = cursor->unit->code();
    Completions completions(request, *cursor);

    // The token before the word that is being typed, if one is.
    size_t before = code.index_before(cursor->offset);
    const std::string_view last = code.token(before);
    const bool is_in_token = before != nowhere && cursor->offset <= code.span(before).end;
    const bool is_in_number = is_in_token && std::isdigit(static_cast<uint8_t>(last[0])) != 0;
    if (is_in_token && (is_name(last) || std::ranges::binary_search(keywords(), last))) --before;
    const bool is_typed_sign =
        request.params.contains("context") && request.params["context"].contains("triggerCharacter");

    if (code.string_around(cursor->offset) != nowhere) {
        if (const AssetKind* kind = asset_kind_at(*cursor)) completions.add_assets(*kind);
    } else if (code.is_in_comment(cursor->offset) || is_in_number) {
        return Json::array();
    } else if (code.token(before) == "." || code.token(before) == ":") {
        completions.add_fields(before);
    } else if (!is_typed_sign) {
        completions.add_variables();
    }
    return std::move(completions.items);
}

}  // namespace mote::lsp
