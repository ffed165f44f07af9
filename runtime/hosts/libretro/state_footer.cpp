// A footer is the names and texts of the saves, and then three words: their size, a mark and the signature.
#include "runtime/hosts/libretro/state_footer.hpp"

#include <cstring>

#include "runtime/base/bytes.hpp"

namespace mote {
namespace {

struct FooterEnd {
    uint64_t size_of_saves;
    uint64_t mark;  // In a state of the player's own game, anything but the two below.
    uint64_t signature;
};

constexpr uint64_t hosts_game_mark = 0x7473'6575'6774'6f6d;
constexpr uint64_t netplay_mark = 0x7465'6e20'6574'6f6d;

}  // namespace

std::string write_footer(const StateFooter& footer) {
    using enum StateFooter::Kind;
    ByteWriter out;
    for (const auto& [name, text] : footer.saves) {
        out.text(name);
        out.text(text);
    }
    const uint64_t mark = footer.kind == netplay      ? netplay_mark
                          : footer.kind == hosts_game ? hosts_game_mark
                                                      : 0;
    const FooterEnd end{out.bytes().size(), mark, footer.signature};
    out.append({reinterpret_cast<const char*>(&end), sizeof end});
    return std::string(out.bytes());
}

StateFooter read_footer(std::string_view bytes, size_t size) try {
    using enum StateFooter::Kind;
    FooterEnd end{};
    if (bytes.size() < size || size < sizeof end) return {};
    std::string_view buffer = bytes.substr(0, size);
    std::memcpy(&end, &buffer[buffer.size() - sizeof end], sizeof end);
    buffer.remove_suffix(sizeof end);
    if (end.mark != netplay_mark) return {end.mark == hosts_game_mark ? hosts_game : own_game, end.signature};

    StateFooter footer{netplay, end.signature};
    expect_data(end.size_of_saves <= buffer.size(), "its saves are too large");
    for (ByteReader in{buffer.substr(buffer.size() - end.size_of_saves)}; !in.rest.empty();) {
        const std::string name(in.text());
        footer.saves[name] = in.text();
    }
    return footer;
} catch (const BadData&) {
    return {};
}

}  // namespace mote
