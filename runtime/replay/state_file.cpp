#include "runtime/replay/state_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/replay/state_bytes.hpp"
#include "runtime/replay/state_checks.hpp"

namespace mote {
namespace {

constexpr int state_version = 1;

// It follows the first line. Its first byte is 0, which that of a zlib stream never is.
struct Seal {
    uint32_t zero = 0;
    uint32_t size = 0;  // Of the body, which is all that follows.
    uint64_t checksum = 0;
};

// A libretro front end may ask for a state in every frame, so this takes four words at a time.
uint64_t checksum_of(std::string_view body) {
    const auto mix = [](uint64_t sum, uint64_t word) {
        return std::rotl((sum ^ word) * 0x9e3779b97f4a7c15, 29);
    };
    constexpr size_t block = 4 * sizeof(uint64_t);
    std::array<uint64_t, 4> sums{};
    const auto add = [&](const char* words) {
        for (uint64_t& sum : sums) {
            uint64_t word = 0;
            std::memcpy(&word, std::exchange(words, words + sizeof word), sizeof word);
            sum = mix(sum, word);
        }
    };
    const size_t whole = body.size() - body.size() % block;
    for (size_t start = 0; start < whole; start += block) add(&body[start]);
    std::array<char, block> last{};
    std::ranges::copy(body.substr(whole), last.begin());
    add(last.data());
    return std::accumulate(sums.begin(), sums.end(), uint64_t{body.size()}, mix);
}

// Turns what the readers throw into the causes that a player sees.
template <class Read>
auto explaining(Read read) {
    try {
        return read();
    } catch (const NewerData& error) {
        throw StateError(
            fmt::format("this state was saved by a newer Mote, since {}; update Mote", error.what()));
    } catch (const BadData& error) {
        throw StateError(fmt::format("the state is damaged: {}", error.what()));
    }
}

// Takes the seal off the front of what follows the first line.
Seal take_seal(std::string_view& rest) {
    Seal seal;
    if (rest.size() < sizeof seal) throw StateError("the state is cut off");
    std::memcpy(&seal, rest.data(), sizeof seal);
    rest.remove_prefix(sizeof seal);
    if (seal.zero != 0) throw StateError("the state is damaged: it does not start as one does");
    if (!limit::state_size.allows(seal.size))
        throw StateError("the state is too large: " + limit::state_size.excess(seal.size));
    return seal;
}

StateSummary read_summary(ByteReader& in) {
    StateSummary summary;
    summary.title = decode_text(in.text());
    summary.cart = decode_text(in.text());
    summary.frame = static_cast<int64_t>(in.number(INT64_MAX));
    std::ranges::copy(in.take(summary.picture.size()), summary.picture.begin());
    expect_data(std::ranges::max(summary.picture) < palette.size(), "its picture has an unknown colour");
    return summary;
}

void write_summary(Console& console, ByteWriter& out) {
    constexpr size_t longest_text = 1024;
    const Cart& game = *console.state().game.first_cart;
    out.text(game.title.substr(0, longest_text));
    out.text(without_folder(game.path).substr(0, longest_text));
    out.number(console.frame());
    out.append({reinterpret_cast<const char*>(console.picture().data()), console.picture().size()});
}

bool has_same_data(const Cart& a, const Cart& b) {
    return a.dialect == b.dialect && a.cpu == b.cpu && a.rom == b.rom && a.assets == b.assets;
}

// Labels and titles may differ, as they may for a recording.
bool plays_alike(const Cart& a, const Cart& b) {
    const auto code = [](const Cart& cart) {
        return std::string_view(cart.source.text).substr(0, cart.source.text.find_last_not_of('\n') + 1);
    };
    return has_same_data(a, b) && code(a) == code(b);
}

// `game` takes the place of the state's own first cart, if it is given.
SavedState read_with(std::string_view bytes, const std::string& folder,
                     const std::shared_ptr<const Cart>& game) {
    std::string_view body = StateStart::after_first_line(bytes);
    const Seal seal = take_seal(body);
    if (body.size() < seal.size) throw StateError("the state is cut off");
    body = body.substr(0, seal.size);
    if (checksum_of(body) != seal.checksum) throw StateError("the state is damaged: its checksum is wrong");

    return explaining([&] {
        ByteReader in{body};
        SavedState state{.bytes = std::string(bytes.data(), body.data() + body.size()),
                         .summary = read_summary(in)};
        const auto from_folder = [&](const std::string& path) {
            expect_data(!path.starts_with('/'), "a path does not start in the game's folder");
            return path.empty() ? path : folder + path;
        };
        const auto check_game = [&](const Cart& saved) {
            expect_data(saved.path.find_first_of("/\\", folder.size()) == std::string::npos,
                        "the game has a folder");
            if (!game || plays_alike(saved, *game)) return game;
            const bool has_same_name = without_folder(saved.path) == without_folder(game->path);
            throw StateError(has_same_name
                                 ? "the cart has changed since this state was saved"
                                 : fmt::format("this state is of another cart, {}, or this one has changed",
                                               quote(state.summary.cart)));
        };
        read_portable(in, state.console, from_folder, check_game);
        check_state(state.console);
        state.heap = in.rest;
        return state;
    });
}

}  // namespace

std::string_view StateStart::after_first_line(std::string_view bytes) {
    constexpr size_t longest_line = 32;
    const size_t end = bytes.substr(0, longest_line).find('\n');
    if (!bytes.starts_with(signature) || end == std::string_view::npos) {
        const bool is_cut_off = !bytes.empty() && bytes.size() < signature.size() + 2 &&
                                signature.starts_with(bytes.substr(0, signature.size()));
        throw StateError(is_cut_off ? "the state is cut off" : "this is not a state of Mote's");
    }
    const auto version = parse_count(bytes.substr(signature.size(), end - signature.size()));
    if (!version || *version < 1) throw StateError("the state is damaged: its first line has no version");
    if (*version > state_version) {
        throw StateError(
            fmt::format("this is a state of version {}, and this Mote reads up to version {}; update Mote",
                        *version, state_version));
    }
    return bytes.substr(end + 1);
}

size_t StateStart::size(std::string_view start) {
    std::string_view body = after_first_line(start);
    return take_seal(body).size + (body.data() - start.data());
}

StateSummary StateStart::summary(std::string_view start) {
    ByteReader in{after_first_line(start)};
    take_seal(in.rest);
    return explaining([&] { return read_summary(in); });
}

std::vector<std::shared_ptr<const Cart>> SavedState::carts() const {
    KnownCarts carts;
    add_carts_of(console, carts);
    return carts;
}

void save_state(Console& console, ByteWriter& out) {
    out.append(fmt::format("{}{}\n", StateStart::signature, state_version));
    out.append(std::string(sizeof(Seal), '\0'));
    write_summary(console, out);
    std::unique_ptr<ConsoleState> failed;
    if (console.failure()) {
        failed = std::make_unique<ConsoleState>(console.state());
        failed->running.failure = console.with_paths_in_game(*console.failure());
    }
    write_portable(failed ? *failed : console.state(), out,
                   [&](const std::string& path) { return console.path_in_game(path); });
    console.save_heap(out);
    seal_state(out.changeable_bytes());
}

std::string save_state(Console& console) {
    ByteWriter out;
    out.make_room(256 << 10);
    save_state(console, out);
    return std::string(out.bytes());
}

void seal_state(std::span<char> plain) {
    const std::string_view text(plain.data(), plain.size());
    const size_t seal_at = text.find('\n') + 1;
    const std::string_view body = text.substr(seal_at + sizeof(Seal));
    if (!limit::state_size.allows(body.size()))
        throw StateError("the state is too large: " + limit::state_size.excess(body.size()));
    const Seal seal{.size = static_cast<uint32_t>(body.size()), .checksum = checksum_of(body)};
    std::memcpy(&plain[seal_at], &seal, sizeof seal);
}

SavedState read_state(std::string_view bytes, const std::string& folder) {
    return read_with(bytes, folder, nullptr);
}

SavedState read_state(std::string_view bytes, const std::shared_ptr<const Cart>& game, CartSource& carts) {
    const std::string folder = folder_of(game->path);
    SavedState state = read_with(bytes, folder, game);
    const auto& modules = state.console.running.modules;
    for (const auto& carried : state.carts()) {
        if (carried == game) continue;
        const std::string path = carried->path.substr(std::min(folder.size(), carried->path.size()));
        bool has_changed = false;
        try {
            const bool is_module = std::ranges::count(modules, carried) > 0;
            const auto file = is_module ? carts.find_module(*game, path) : carts.find_cart(*game, path);
            // A page leaves out the code of a cart that the game uses only for its data.
            const bool is_data = file && !is_module && carried != state.console.running.cart &&
                                 (file->source.text.empty() || carried->source.text.empty());
            has_changed = file && !(is_data ? has_same_data(*file, *carried) : plays_alike(*file, *carried));
        } catch (const std::runtime_error&) {
            has_changed = true;  // It could be read when the state was saved.
        }
        if (has_changed)
            throw StateError(fmt::format("{} has changed since this state was saved", quote(path)));
    }
    return state;
}

void load_state(Console& console, const SavedState& state) {
    explaining([&] { console.load(state.console, state.heap); });
}

void check_playable(const Builtins& builtins, const SavedState& state) {
    const auto& game = state.console.game.first_cart;
    if (without_folder(game->path).empty()) throw StateError("the state is damaged: its cart has no name");
    Console scratch(builtins, empty_storage(), game);
    load_state(scratch, state);
}

}  // namespace mote
