#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/cart/source.hpp"

namespace mote {

// A Source with an index of its lines, for asking about many of them. Each of Source's own functions goes
// through the whole text.
class SourceLines {
public:
    explicit SourceLines(Source source);

    int count() const { return static_cast<int>(starts_.size()); }

    // Lines count from 1, and one past the end means the last.
    Place place_of(int line) const;
    std::string_view text_of(int line) const;

private:
    Source source_;
    std::vector<size_t> starts_{0};
};

}  // namespace mote
