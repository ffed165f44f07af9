#include "runtime/reload/edit.hpp"

#include <fmt/format.h>

#include "runtime/base/file_names.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/script/line_map.hpp"

namespace mote::reload {

const Version* Edit::version_of(int file, std::string_view text) {
    const EditedFile& edited = files[file];
    const bool is_old = !edited.old_code.empty() && text.starts_with(edited.old_code);
    if (text != edited.new_text && !is_old && !LineMap::heading(text)) return nullptr;

    const auto [entry, is_new] = versions_.try_emplace({file, std::string(text)});
    Version& version = entry->second;
    if (!is_new) return &version;
    auto outline = text == edited.new_text ? edited.outline : outline_of(text);
    if (!std::holds_alternative<Outline>(outline)) throw Impossible("the old code no longer compiles");
    version = {file, std::string(text), std::get<Outline>(std::move(outline))};
    version.match = match_of(version.outline, edited.outline);
    version.is_up_to_date = version.outline.top_level().exact == edited.outline.top_level().exact;
    return &version;
}

VariableName Edit::name_of_local(const Version& version, int owner, int local) const {
    if (owner == none || local == none) return {.file = version.file, .is_top_level = true};
    const Outline::Local& declared = version.outline.functions[owner].locals[local];
    VariableName name{.file = version.file, .owner = version.match.functions[owner], .name = declared.name};
    name.is_top_level = owner == 0 && !declared.is_in_loop;
    if (name.is_top_level) name.local = version.match.top_level_locals[local];
    name.is_gone = name.owner == none || (name.is_top_level && name.local == none);
    return name;
}

VariableName Edit::name_of_upvalue(const Version& version, int function, int upvalue) const {
    const auto [owner, local] = version.outline.functions[function].upvalues[upvalue];
    return name_of_local(version, owner, local);
}

std::string Edit::describe(const Version& version, int function) const {
    if (function == 0) return "the top-level code";
    const std::string name = readable(version.outline.functions[function].name);
    std::string what = name.empty() || name.ends_with(')') ? "a function" : "'" + name + "'";
    const int number = version.match.functions[function];
    if (number == none) return what;
    const EditedFile& file = files[version.file];
    const Place place = file.source->place_of(file.outline.functions[number].first_line);
    return fmt::format("{} ({}:{})", what, without_folder(place.file), place.line);
}

}  // namespace mote::reload
