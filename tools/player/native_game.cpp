#include "tools/player/native_game.hpp"

#include <array>

#include "runtime/base/little_endian.hpp"
#include "runtime/media/deflate.hpp"

namespace mote {

std::string_view player_mark() {
    // It is put together as it is compiled, so that it is in the program's file.
    static constexpr auto mark = [] {
        auto text = std::to_array("Mote " MOTE_VERSION ", bundle 00");
        text[text.size() - 3] += bundle_version / 10;
        text[text.size() - 2] += bundle_version % 10;
        return text;
    }();
    return mark.data();
}

std::string with_game(std::string player, const NativeGame& game) {
    ByteWriter out;
    out.text(game.title);
    out.text(game.id);
    out.number(game.icon.width);
    out.append(std::string(game.icon.pixels.begin(), game.icon.pixels.end()));
    out.append(to_bytes(game.bundle));
    const std::string packed = deflate_bytes(out.bytes());
    player.append(packed).append(little_endian<4>({packed.size(), out.bytes().size()})).append(player_mark());
    player += little_endian<4>({crc32_of(player)});
    if (const size_t size = std::max(player.size(), out.bytes().size()); !native_game_size.allows(size))
        throw std::length_error(native_game_size.excess(size));
    return player;
}

NativeGame read_native_game(std::string_view file) {
    const auto take_last = [&](size_t size) {
        expect_data(size <= file.size(), "it has been cut off");
        const std::string_view end = file.substr(file.size() - size);
        file.remove_suffix(size);
        return end;
    };
    const uint32_t checksum = little_endian_at<4>(take_last(4), 0);
    expect_data(file.ends_with(player_mark()), "its end is missing or has changed");
    expect_data(checksum == crc32_of(file), "some of its bytes have changed");
    take_last(player_mark().size());
    const uint32_t size = little_endian_at<4>(take_last(4), 0);
    const uint32_t packed_size = little_endian_at<4>(take_last(4), 0);
    expect_data(native_game_size.allows(size), "it is too large");
    const std::string bytes = inflate_bytes(take_last(packed_size), size);

    ByteReader in{bytes};
    NativeGame game{.title = std::string(in.text()), .id = std::string(in.text())};
    const int side = in.integer(screen_side);
    const std::string_view pixels = in.take(static_cast<size_t>(side) * side);
    game.icon = {side, side, {pixels.begin(), pixels.end()}};
    game.bundle = read_bundle(in.rest);
    return game;
}

}  // namespace mote
