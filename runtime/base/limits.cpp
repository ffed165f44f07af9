#include "runtime/base/limits.hpp"

#include <fmt/format.h>

namespace mote {

std::string Limit::excess(std::size_t amount) const {
    return fmt::format("{} {}, which is {} over the limit of {}", amount, unit, amount - most, most);
}

}  // namespace mote
