#include <filesystem>
#include <set>

#include "runtime/console/program.hpp"
#include "tools/check/game_files.hpp"

namespace mote {

std::map<std::string, std::set<int>> lines_of_code(const GameFiles& game) {
    std::map<std::string, std::set<int>> files;  // Several may include the same one.
    const auto add = [&](const Source& source) {
        Coverage coverage;
        Script script({}, lua_bytes);
        script.open({});
        script.compile({with_prologue(source), 0, &coverage});
        const int last_line = source.line_count();
        for (const auto& [line, hits] : coverage.by_line()) {
            if (line > last_line) break;
            const Place place = source.place_of(line);
            files[std::filesystem::path(place.file).lexically_normal().string()].insert(place.line);
        }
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
    return files;
}

}  // namespace mote
