#include "runtime/cart/source.hpp"

#include <algorithm>

namespace mote {

int Source::line_count() const {
    return 1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

Place Source::place_of(int line) const {
    line = std::clamp(line, 1, line_count());
    Place place{"", line};
    for (const auto& [first_line, origin] : line_ranges)
        if (first_line <= line) place = {origin.file, origin.line + line - first_line};
    return place;
}

std::string Source::line_text(int line) const {
    size_t start = 0;
    for (int before = std::clamp(line, 1, line_count()) - 1; before > 0; --before)
        start = text.find('\n', start) + 1;
    return text.substr(start, text.find('\n', start) - start);
}

}  // namespace mote
