#include "tools/check/vocabulary.hpp"

#include "api/families.hpp"
#include "runtime/cart/names.hpp"
#include "tools/test_runner/test_run.hpp"

namespace mote {
namespace {

void learn(std::span<const Builtin> builtins, Names& names) {
    for (const Builtin& builtin : builtins) {
        if (builtin.doc.empty()) continue;
        names.emplace(builtin.name);
        names.emplace(builtin.name.substr(0, builtin.name.find('.')));
    }
}

}  // namespace

Names cart_vocabulary(Dialect dialect) {
    Names names;
    for (const Family& family : families()) {
        if (dialect == Dialect::mote || family.dialect == Dialect::pico8) learn(family.builtins, names);
    }
    return names;
}

Names test_vocabulary() {
    Names names;
    for (const Family& family : families()) {
        if (!family.needs_console) learn(family.builtins, names);
    }
    for (const auto more : {test_builtins(), game_builtins(), lua_random_family().builtins})
        learn(more, names);
    return names;
}

std::optional<std::string> near_name(std::string_view name, std::vector<std::string> candidates,
                                     int most_edits) {
    // A made-up candidate that is one edit too far sets the limit. It wins a tie by coming first.
    const std::string too_far = std::string(name).append(most_edits + 1, ' ');
    candidates.insert(candidates.begin(), too_far);
    const std::optional<std::string> nearest = nearest_name(name, candidates);
    return nearest == too_far ? std::nullopt : nearest;
}

}  // namespace mote
