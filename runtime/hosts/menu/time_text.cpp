#include "runtime/hosts/menu/time_text.hpp"

#include <fmt/format.h>

#include <utility>

#include "runtime/machine/picture.hpp"

namespace mote {

std::string time_played(int64_t frames) {
    const int64_t seconds = frames / frames_per_second;
    if (seconds < 3600) return fmt::format("played {}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("played {}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string time_ago(std::chrono::seconds age) {
    for (const auto& [unit, seconds] : {std::pair{"day", 86400}, {"hour", 3600}, {"minute", 60}}) {
        const int64_t count = age.count() / seconds;
        if (count > 0) return fmt::format("{} {}{} ago", count, unit, count > 1 ? "s" : "");
    }
    return "just now";
}

}  // namespace mote
