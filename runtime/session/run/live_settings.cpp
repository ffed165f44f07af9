#include "runtime/session/run/live_settings.hpp"

#include <ctime>
#include <random>

namespace mote {

Settings live_settings() {
    const std::time_t now = std::time(nullptr);
    std::tm utc = *std::gmtime(&now);
    utc.tm_isdst = std::localtime(&now)->tm_isdst;
    return {
        .seed = std::random_device()(), .date = now, .utc_offset = static_cast<int>(now - std::mktime(&utc))};
}

}  // namespace mote
