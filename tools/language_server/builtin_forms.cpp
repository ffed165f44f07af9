#include "tools/language_server/builtin_forms.hpp"

#include <algorithm>

#include "runtime/cart/p8scii.hpp"
#include "tools/check/vocabulary.hpp"

namespace mote::lsp {
namespace {

BuiltinForms forms_for(Dialect dialect, bool is_test) {
    BuiltinForms forms;
    for (const std::string& name : is_test ? test_vocabulary() : cart_vocabulary(dialect))
        forms[to_utf8(name)];
    std::vector<Topic> all = topics();
    const Topic tests = all.back();
    all.pop_back();
    for (const Topic& topic : all) {
        for (const Form& form : topic.forms) {
            const bool is_replaced = is_test && std::ranges::count(tests.forms, form.name, &Form::name) > 0;
            if (forms.contains(form.name) && !is_replaced && (dialect == Dialect::mote || !form.is_mote_only))
                forms[form.name].push_back(form);
        }
    }
    for (const Form& form : tests.forms) {
        if (is_test) forms[form.name].push_back(form);
    }
    return forms;
}

}  // namespace

const BuiltinForms& builtins_of(const Game& game) {
    static const BuiltinForms tests = forms_for(Dialect::mote, true);
    static const BuiltinForms mote = forms_for(Dialect::mote, false);
    static const BuiltinForms pico8 = forms_for(Dialect::pico8, false);
    return game.is_test() ? tests : game.dialect() == Dialect::mote ? mote : pico8;
}

const std::map<std::string, std::string>& callbacks() {
    static const std::map<std::string, std::string> all = {
        {"_init", "The console calls this once, at the start."},
        {"_update", "The console calls this 30 times a second."},
        {"_update60", "The console calls this 60 times a second, in place of `_update`."},
        {"_draw", "The console calls this after each update."}};
    return all;
}

}  // namespace mote::lsp
