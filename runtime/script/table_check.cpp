#include "runtime/script/table_check.hpp"

#include <algorithm>
#include <utility>

#include "runtime/script/lua.hpp"

namespace mote {

bool TableCheck::is_sound(const void* table) {
    const auto* checked = static_cast<const ::Table*>(table);
    const std::span nodes(checked->node, mote_node_count(checked));
    const auto next_of = [&](int i) { return nodes[i].i_key.nk.next != 0 ? i + nodes[i].i_key.nk.next : -1; };
    const auto is_live = [&](int i) { return !ttisnil(gkey(&nodes[i])) && !ttisdeadkey(gkey(&nodes[i])); };
    const auto home_of = [&](int i) {
        return static_cast<int>(luaH_mainposition(checked, gkey(&nodes[i])) - nodes.data());
    };
    const auto count = static_cast<int>(nodes.size());
    places_.assign(count, {});

    // Chains never join, and never lead to a free node.
    for (int i = 0; i < count; ++i) {
        const int next = next_of(i);
        if (next >= 0 && (ttisnil(gkey(&nodes[next])) || std::exchange(places_[next].is_led_to, true)))
            return false;
    }
    for (int start = 0; start < count; ++start) {
        if (places_[start].is_led_to) continue;
        for (int i = start, depth = 0; i >= 0; i = next_of(i)) {
            places_[i].chain = start;
            places_[i].depth = depth++;
        }
    }
    for (int i = 0; i < count; ++i) {
        if (places_[i].chain < 0) return false;  // It is on a ring.
        if (!is_live(i)) {
            if (!ttisnil(gval(&nodes[i]))) return false;
            continue;
        }
        // A key is found from its home, and a home never holds a key from elsewhere, which could be moved
        // out.
        const int home = home_of(i);
        if (places_[home].chain != places_[i].chain || places_[home].depth > places_[i].depth) return false;
        if (is_live(home) && home_of(home) != home) return false;
    }
    return true;
}

}  // namespace mote
