#include "api/families.hpp"

namespace mote {

void refuse_unless_pico8(const Call& call, int index, std::string_view advice) {
    if (call[index].to_number() || !call.host<ConsoleContext>().is_mote_cart()) return;
    call.refuse(index,
                "number expected, got " + std::string(call[index].type_name()) + "; " + std::string(advice));
}

const std::vector<Family>& families() {
    static const std::vector<Family> all = {
        loop_family(),       dialect_family(),
        basics_family(),  // Before the rest, since builtins that are written in Lua use them.
        tables_family(),     strings_family(),    maths_family(),       random_family(),
        draw_family(),       sprites_family(),    text_family(),        sound_family(),
        input_family(),      memory_family(),     system_family(),      stat_family(),
        carts_family(),      outside_family(),    building_family(),    named_sprites_family(),
        named_maps_family(), mote_text_family(),  mote_input_family(),  mote_sound_family(),
        modules_family(),    lua_family(),        lua_string_family(),  lua_table_family(),
        lua_math_family(),   lua_random_family(), lua_globals_family(),
        saved_data_family(),  // New builtins go last, where they least disturb the order of pairs.
    };
    return all;
}

const Builtins& builtins() {
    static const Builtins all = [] {
        Builtins lists;
        for (const Family& family : families()) {
            for (const Builtin& builtin : family.builtins) {
                if (family.dialect == Dialect::pico8) lists.pico8.push_back(&builtin);
                lists.mote.push_back(&builtin);
            }
            lists.made.insert(lists.made.end(), family.made.begin(), family.made.end());
        }
        return lists;
    }();
    return all;
}

}  // namespace mote
