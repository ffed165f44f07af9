#include "tools/dev/benchmark/carts.hpp"

#include <algorithm>

namespace mote {

namespace fs = std::filesystem;

std::vector<fs::path> carts_in(const std::vector<std::string>& paths) {
    std::vector<fs::path> carts;
    for (const std::string& path : paths) {
        if (!fs::is_directory(path)) {
            carts.emplace_back(path);
            continue;
        }
        for (const auto& entry : fs::recursive_directory_iterator(path)) {
            const std::string name = entry.path().string();
            if (name.ends_with(".cart") || name.ends_with(".p8") || name.ends_with(".p8.png"))
                carts.push_back(entry.path());
        }
    }
    std::ranges::sort(carts);
    return carts;
}

}  // namespace mote
