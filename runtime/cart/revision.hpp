// Makes small edits to a section, and leaves the rest of it as its author laid it out. The editors save
// through this, so that changing one note changes one word of the file.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/document.hpp"

namespace mote {

// Collects edits to one section, and then gives its new text. An edit names a `part`, which is a string view
// into one of the section's lines. Parts must not overlap.
class Revision {
public:
    explicit Revision(const Section& section) : section_(section) {}

    // The text that will replace `part`, which starts as a copy of it. Emptying it also removes its spacing,
    // and the whole line if nothing else is left there.
    std::string& operator[](std::string_view part) { return edit(part).text; }
    void precede(std::string_view part, std::string_view lead) { edit(part).lead = lead; }
    void add_line_after(const Line& line, std::string_view text);
    // An empty value removes the option.
    void set_option(std::string_view key, std::string_view value);
    // If the author has lined words up, they stay in their columns as far as there is room.
    void keep_columns();

    std::string text_of(const Line& line) const;
    std::string text() const;  // The revised section, for Document::replace.

private:
    struct Edit {
        size_t size;
        std::string text;
        std::string lead;
    };

    Edit& edit(std::string_view part);

    const Section& section_;
    std::map<const char*, Edit> edits_;
    std::map<int, std::vector<std::string>> added_;  // By the number of the line before.
    bool has_columns_ = false;
};

std::string_view indent_of(const Line& line);

// Matches a changed list to the old one. For each item of `fresh`, it gives the index of the old item that it
// replaces, or `no_place` if it was added. It assumes that items were added or removed at only one spot, and
// picks the spot that leaves the most items unchanged. The first item never counts as added, unless `old` is
// empty.
constexpr int no_place = -1;
template <class Item>
std::vector<int> places_among(const std::vector<Item>& old, const std::vector<Item>& fresh) {
    const size_t paired = std::min(old.size(), fresh.size());
    const size_t removed = old.size() - paired, added = fresh.size() - paired;
    size_t spot = paired;
    int gain = 0, best_gain = 0;
    for (size_t i = paired; i-- > (added > 0 ? 1 : 0);) {
        gain += (old[i + removed] == fresh[i + added]) - (old[i] == fresh[i]);
        if (gain <= best_gain) continue;
        best_gain = gain;
        spot = i;
    }
    std::vector<int> places(fresh.size(), no_place);
    for (size_t i = 0; i < paired; ++i)
        places[i < spot ? i : i + added] = static_cast<int>(i < spot ? i : i + removed);
    return places;
}

}  // namespace mote
