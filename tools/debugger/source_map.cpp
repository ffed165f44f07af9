#include "tools/debugger/source_map.hpp"

#include <filesystem>
#include <map>

#include "runtime/base/text.hpp"
#include "runtime/console/program.hpp"
#include "runtime/inspect/statements.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/session/disk/disk_carts.hpp"

namespace mote {

std::string file_id(const std::string& path) {
    const std::string full = path.empty() ? "" : canonical_path(path);
    return full.empty() ? path : full;
}

bool can_be_opened(const std::string& file) {
    std::error_code ignored;
    const std::string name = lower_case(file);
    return !name.ends_with(".png") && !name.ends_with(".rom") &&
           std::filesystem::is_regular_file(to_path(file), ignored);
}

std::set<int> stopping_lines(const std::string& file) try {
    if (!can_be_opened(file)) return {};
    const auto cart = load_cart(file);
    const SourceLines source(cart->source);
    std::set<int> lines;
    for (const int line : statement_lines(with_prologue(cart->source), 0)) {
        if (const Place place = source.place_of(std::max(line, 1)); line > 0 && place.file == file)
            lines.insert(place.line);
    }
    return lines;
} catch (const std::runtime_error&) {
    return {};
}

bool SourceMap::follow(const ConsoleState& state) {
    const CartState& running = state.running;
    if (running.cart == cart_ && running.modules.size() == modules_) return false;
    cart_ = running.cart;
    modules_ = running.modules.size();
    lines_.emplace(state.whole_source());

    // Each file has a hidden line before it, and one after.
    places_.assign(1, {});
    std::map<std::string, std::string> ids;
    const auto add = [&](const Cart& file) {
        for (int left = file.source.line_count(); left > 0; --left) {
            Place place = lines_->place_of(line_count());
            std::string& id = ids[place.file];
            if (id.empty()) id = file_id(place.file);
            places_.push_back({id, place.line});
        }
        places_.resize(places_.size() + 2);
    };
    add(*cart_);
    for (const auto& module : running.modules) add(*module);
    return true;
}

std::string SourceMap::text_of(const std::string& file) const {
    std::vector<std::string> lines;
    for (int line = 1; lines_ && line < line_count(); ++line) {
        const Place* place = place_of(line);
        if (place == nullptr || place->file != file) continue;
        lines.resize(std::max<size_t>(lines.size(), place->line));
        lines[place->line - 1] = to_utf8(lines_->text_of(line));
    }
    std::string text;
    for (const std::string& line : lines) text += line + "\n";
    return text;
}

}  // namespace mote
