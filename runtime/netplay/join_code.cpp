#include "runtime/netplay/join_code.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"

namespace mote {

std::string make_join_code(uint64_t random) {
    constexpr std::string_view letters = "34679acefhjkmnprtuxy";
    std::string code;
    for (; code.size() < 9; random /= letters.size()) code += letters[random % letters.size()];
    return code;
}

CodeCheck::CodeCheck(std::string_view code) : code_(lower_case(trim(code))) {}

bool CodeCheck::may_try(const std::string& address, Netplay::Time now) const {
    const auto slips = slips_.find(address);
    return slips == slips_.end() || now >= slips->second.next_try;
}

bool CodeCheck::is_right(std::string_view code, const std::string& address, Netplay::Time now) {
    using namespace std::chrono_literals;
    if (lower_case(trim(code)) == code_) return true;
    std::erase_if(slips_, [&](const auto& entry) { return now > entry.second.next_try + 1min; });
    Slips& slips = slips_[address];
    slips.count = std::min(slips.count + 1, 8);
    slips.next_try = now + 500ms * slips.count;
    return false;
}

}  // namespace mote
