#include "runtime/reload/counterparts.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "runtime/inspect/variables.hpp"

#include "runtime/script/lua.hpp"

namespace mote::reload {
namespace {

// Only the first entries of a table are compared, since one table may be proposed for many others.
constexpr size_t most_compared = 64;

std::vector<Heap::Entry> first_entries(const Heap& heap, Value table) {
    std::vector<Heap::Entry> entries;
    for (auto entry = heap.next(Table(table), {}); entry && entries.size() < most_compared;
         entry = heap.next(Table(table), entry->key))
        entries.push_back(*entry);
    return entries;
}

}  // namespace

Counterparts::Counterparts(HeapView& from, HeapView& to, int file_count, bool needs_same_length)
    : from_(from), to_(to), needs_same_length_(needs_same_length) {
    follow({from.heap.globals(), to.heap.globals()});
    follow({from.heap.registry(), to.heap.registry()});
    for (const auto& [name, cell] : from.top_level) {
        const auto other = to.top_level.find(name);
        if (other != to.top_level.end()) propose({*cell.value, *other->second.value});
    }
    for (int file = 0; file < file_count; ++file) propose({from.module_result(file), to.module_result(file)});

    while (!candidates_.empty()) {
        const Pair pair = candidates_.top().pair;
        candidates_.pop();
        if (!forward_.contains(object_of(pair.from)) && !taken_.contains(object_of(pair.to))) follow(pair);
    }
}

std::optional<Value> Counterparts::of(Value value) const {
    if (value.is_string()) return to_.heap.find_string(value.string());
    if (object_of(value) == nullptr) return value;
    const auto known = forward_.find(object_of(value));
    return known != forward_.end() ? std::optional(known->second) : std::nullopt;
}

bool Counterparts::are_same(Value from, Value to) const {
    if (from.is_string()) return to.is_string() && from.string() == to.string();
    return of(from) == to;
}

bool Counterparts::is_same_function(Value from, Value to) {
    const TValue *one = to_lua(&from), *other = to_lua(&to);
    if (ttisCclosure(one) && ttisCclosure(other))
        return clCvalue(one)->builtin == clCvalue(other)->builtin && clCvalue(one)->f == clCvalue(other)->f;
    if (!ttisLclosure(one) || !ttisLclosure(other)) return false;
    const Proto &was = *getproto(one), &is = *getproto(other);
    const Version *old = from_.version_of(was), *now = to_.version_of(is);
    if (old == nullptr || now == nullptr)
        return old == now && was.number == is.number && was.sizecode == is.sizecode;
    const int number = old->match.functions[was.number];
    if (old->file != now->file || number != now->match.functions[is.number]) return false;
    return number != none || (old == now && was.number == is.number);
}

// From 0 to 1 by how much two tables have in common, with more if they were made at the same point of a run.
// That only breaks a tie in a list that an edit may have shifted.
double Counterparts::likeness(const Pair& pair) {
    const Value from = pair.from, to = pair.to;
    const double for_same_serial = pair.is_in_list && !needs_same_length_ ? 0.001 : 0.25;
    const double bonus = from.serial() == to.serial() ? for_same_serial : 0;
    if (!from.is_table()) return 1 + bonus;
    const std::vector<Heap::Entry> entries = first_entries(from_.heap, from);
    size_t points = 1;
    for (const auto& [key, value] : entries) {
        const auto other_key = of(key);
        const Value other = other_key ? Table(to).get(*other_key) : Value();
        if (other.is_nil()) continue;
        const bool is_alike = value.is_function() ? is_same_function(value, other)
                              : value.is_table()  ? other.is_table()
                                                  : are_same(value, other);
        points += is_alike ? 2 : 1;
    }
    const size_t most = 1 + 2 * std::max(entries.size(), first_entries(to_.heap, to).size());
    return static_cast<double>(points) / static_cast<double>(most) + bonus;
}

void Counterparts::propose(const Pair& pair) {
    GCObject *from = object_of(pair.from), *to = object_of(pair.to);
    if (from == nullptr || pair.from.type() != pair.to.type() || forward_.contains(from)) return;
    if (pair.from.is_function() && !is_same_function(pair.from, pair.to)) return;
    if (proposed_.emplace(from, to).second) candidates_.push({likeness(pair), -std::ssize(proposed_), pair});
}

// An edit that adds to a list, or takes from it, moves the objects after that place.
void Counterparts::propose_moved_elements(Table from, Table to) {
    constexpr int most_shifts = 8;
    const int growth = static_cast<int>(to.length()) - static_cast<int>(from.length());
    const int direction = growth > 0 ? 1 : -1;
    for (int shift = std::abs(growth); shift > std::max(0, std::abs(growth) - most_shifts); --shift) {
        for (int index = 1; index <= static_cast<int>(from.length()); ++index) {
            const Value element = from.get(index);
            if (element.is_table()) propose({element, to.get(index + direction * shift), true});
        }
    }
}

void Counterparts::follow(const Pair& pair) {
    forward_[object_of(pair.from)] = pair.to;
    taken_.insert(object_of(pair.to));
    pairs_.push_back(pair);
    if (pair.from.is_table()) {
        const Table from(pair.from), to(pair.to);
        const bool pairs_elements = !needs_same_length_ || from.length() == to.length();
        propose({value_for(object_of(from)->h.metatable), value_for(object_of(to)->h.metatable),
                 pair.is_in_list});
        for (const auto& [key, value] : entries_of(from)) {
            if (object_of(value) == nullptr || (key.is_number() && !pairs_elements)) continue;
            if (const auto other_key = of(key))
                propose({value, to.get(*other_key), pair.is_in_list || key.is_number()});
        }
        if (!needs_same_length_) propose_moved_elements(from, to);
    } else if (ttisLclosure(to_lua(&pair.from))) {
        const auto others = to_.upvalues_of(*clLvalue(to_lua(&pair.to)));
        for (const auto& [name, upvalue] : from_.upvalues_of(*clLvalue(to_lua(&pair.from)))) {
            for (const auto& [other_name, other] : others) {
                if (!name.is_top_level && other_name == name)
                    propose({value_of(upvalue->v), value_of(other->v), pair.is_in_list});
            }
        }
    }
}

}  // namespace mote::reload
