#include <set>

#include "runtime/console/program.hpp"
#include "runtime/inspect/line_coverage.hpp"
#include "tools/check/game_files.hpp"

namespace mote {

std::map<std::string, std::set<int>> lines_of_code(const GameFiles& game) {
    LineCoverage counts;
    const auto add = [&](const Source& source) {
        Coverage coverage;
        Script script({}, lua_bytes);
        script.open({});
        script.compile({with_prologue(source), 0, &coverage});
        add_coverage(source, coverage, counts);
    };

    std::set<const Cart*> counted;
    for (const auto& [path, file] : game.carts) {
        if (!file.has_code || !file.is_sure) continue;
        add(file.cart->source);
        counted.insert(file.cart.get());
    }
    for (const GameModule& module : game.modules) {
        if (counted.contains(module.owner.get())) add(module.cart->source);
    }
    std::map<std::string, std::set<int>> files;
    for (const auto& [file, lines] : counts)
        for (const auto& [line, hits] : lines) files[file].insert(line);
    return files;
}

}  // namespace mote
