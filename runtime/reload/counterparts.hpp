// Says which objects of one heap are which objects of another.
//
// Both are followed from their roots, by the same keys. One object can often be reached by several paths that
// disagree: after `scene = menu`, the game may have set `scene` to another table. So the likeliest pairs are
// settled first, and an object is paired only once.
#pragma once

#include <optional>
#include <queue>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "runtime/reload/heap_view.hpp"

namespace mote::reload {

class Counterparts {
public:
    // With `needs_same_length`, the elements of two lists are paired only if the lists are equally long.
    // Without it, they may be paired though they have moved.
    Counterparts(HeapView& from, HeapView& to, int file_count, bool needs_same_length);

    // A value of the first heap as one of the second. It gives nothing for an object with no counterpart, and
    // for a string that the second does not have.
    std::optional<Value> of(Value value) const;
    bool are_same(Value from, Value to) const;

    struct Pair {
        Value from;
        Value to;
        bool is_in_list = false;  // The way to it leads through an element of a list.
    };
    const std::vector<Pair>& pairs() const { return pairs_; }

private:
    struct Candidate {
        double likeness = 0;
        int64_t age = 0;
        Pair pair;

        bool operator<(const Candidate& other) const {
            return std::tie(likeness, age) < std::tie(other.likeness, other.age);
        }
    };

    bool is_same_function(Value from, Value to);
    double likeness(const Pair& pair);
    void propose(const Pair& pair);
    void propose_moved_elements(Table from, Table to);
    void follow(const Pair& pair);

    HeapView& from_;
    HeapView& to_;
    bool needs_same_length_;
    std::priority_queue<Candidate> candidates_;
    std::set<std::pair<GCObject*, GCObject*>> proposed_;
    std::unordered_map<GCObject*, Value> forward_;
    std::unordered_set<GCObject*> taken_;
    std::vector<Pair> pairs_;
};

}  // namespace mote::reload
