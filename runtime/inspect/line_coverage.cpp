#include "runtime/inspect/line_coverage.hpp"

#include "runtime/base/file_names.hpp"
#include "runtime/cart/source_lines.hpp"

namespace mote {

void add_coverage(const Source& source, const Coverage& coverage, LineCoverage& total) {
    const SourceLines lines(source);
    std::map<std::string, std::string> normal_paths;
    for (const auto& [line, hits] : coverage.by_line()) {
        if (line > lines.count()) break;  // The console's own epilogue.
        const Place place = lines.place_of(line);
        const auto [path, is_new] = normal_paths.try_emplace(place.file);
        if (is_new) path->second = normal_path(place.file);
        total[path->second][place.line] += hits;
    }
}

}  // namespace mote
