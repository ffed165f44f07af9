#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

// Every text that a script has compiled, since a saved heap holds source and not bytecode. It lies outside
// the heap and only grows, so the numbers that functions have for their texts are good in any snapshot.
class ChunkTexts {
public:
    // The same text always gets the same number.
    int number_of(std::string_view text) {
        auto known = numbers_.find(text);
        if (known == numbers_.end()) {
            known = numbers_.emplace(text, static_cast<int>(texts_.size())).first;
            texts_.emplace_back(known->first);
        }
        return known->second;
    }

    std::string_view text(int number) const { return texts_[number]; }

private:
    std::map<std::string, int, std::less<>> numbers_;
    std::vector<std::string_view> texts_;
};

}  // namespace mote
