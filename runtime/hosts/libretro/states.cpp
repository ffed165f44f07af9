#include "runtime/hosts/libretro/states.hpp"

#include <algorithm>
#include <random>

#include "runtime/base/file_names.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote {
namespace {

constexpr int longest_run_ahead = 16;  // RetroArch allows 12.
constexpr int longest_auto_load = 5 * frames_per_second;

uint64_t random_signature() {
    std::random_device random;
    return uint64_t{random()} << 32 | random();
}

// There is room for a full heap and more carts, and for a copy of the first cart's maps. There is no more
// than that, since a front end's rewind compares the whole buffer in every frame.
size_t buffer_size_for(const std::string& first_state) {
    constexpr size_t mebibyte = 1 << 20;
    return (4 + 2 * first_state.size() / mebibyte) * mebibyte;
}

std::shared_ptr<const SavedState> shared(SavedState state) {
    return std::make_shared<const SavedState>(std::move(state));
}

}  // namespace

States::States(Driver& driver, NetplayCarts& carts, NetplaySaves& saves)
    : driver_(driver),
      carts_(carts),
      saves_(saves),
      snapshots_(driver, random_signature()),
      own_cart_(driver.first_cart()),
      first_state_(driver.save_state()),
      size_(buffer_size_for(first_state_)),
      run_(random_signature()) {
    driver.console().save(start_.emplace());
}

void States::save(std::span<char> buffer, retro_savestate_context context) {
    using enum StateFooter::Kind;
    if (buffer.size() < size_) throw StateError("the front end's buffer is too small");
    const bool is_for_netplay = context == RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY;
    if (is_for_netplay) keep_netplay_on();
    // A front end that takes a state may come back to it.
    driver_.hold_effects_for(netplay_ ? longest_rollback : longest_run_ahead);
    // In every other context, the state may go to another instance, a disk or the network.
    if (context == RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_INSTANCE && snapshots_.save(buffer)) return;

    const std::string footer = is_for_netplay && netplay_
                                   ? write_footer({netplay, netplay_->hosts_signature, saves_.shared()})
                                   : write_footer({saves_.is_guest() ? hosts_game : own_game, run_});
    if (footer.size() > size_) throw StateError("the saves that this game has read are too large");
    const std::span<char> room = buffer.first(size_ - footer.size());
    ByteWriter out(room);
    driver_.catch_up();
    save_state(driver_.console(), out);
    size_t used = out.bytes().size();
    if (const bool has_outgrown_it = out.bytes().data() != room.data(); has_outgrown_it) {
        const std::string packed = pack_state(out.bytes());
        if (packed.size() > room.size())
            throw StateError("the carts that this game has loaded are too large");
        used = packed.copy(room.data(), room.size());
    }
    if (is_for_netplay) std::ranges::fill(room.subspan(used), '\0');  // The checksum covers all the buffer.
    std::ranges::copy(footer, buffer.subspan(room.size()).begin());
}

void States::load(std::string_view bytes, retro_savestate_context context) {
    if (snapshots_.restore(bytes)) return;
    if (context == RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY) return load_for_netplay(bytes);

    const StateFooter footer = read_footer(bytes, size_);
    SavedState state = read_state(unpack_state(bytes), netplay_ ? driver_.first_cart() : own_cart_, carts_);
    if (footer.signature == run_)
        return driver_.load_state(shared(std::move(state)), Driver::StateOrigin::this_run);
    if (footer.kind == StateFooter::Kind::own_game) {
        load_own_game(std::move(state));
    } else {
        load_from_elsewhere(std::move(state));
        saves_.become_guest(saves_.shared());
    }
    start_again_if_shut_down();
}

// A front end saves a state as it closes. If the cart had closed it, auto-load would do so for ever.
void States::start_again_if_shut_down() {
    if (driver_.console().status() == Status::shut_down) reset();
}

void States::load_from_elsewhere(SavedState state) {
    // RetroArch starts the game while its auto-load reads the file, or while it connects to a host. What
    // those frames save must be taken back.
    const auto present = std::make_unique<Console::Snapshot>();
    driver_.console().save(*present);
    if (start_ && driver_.console().frame() < longest_auto_load) driver_.restore(*start_);
    try {
        driver_.load_state(shared(std::move(state)), Driver::StateOrigin::elsewhere);
    } catch (const StateError&) {
        driver_.restore(*present);
        throw;
    }
    start_.reset();

    // This is now another play, whose saves may be older than those in the states that were taken so far.
    run_ = random_signature();
}

void States::load_own_game(SavedState state) {
    load_from_elsewhere(std::move(state));
    if (netplay_) return;                     // The front end gives a guest each state that its host loads.
    if (saves_.is_guest()) driver_.finish();  // This drops the last effects of the host's game.
    saves_.use_own_again();
}

void States::reset() {
    if (netplay_) return reset_for_netplay();
    if (start_ && !saves_.are_withheld()) return driver_.console().reset(driver_.first_cart());
    start_.reset();
    const int cpu = driver_.console().state().settings.cpu;
    load_own_game(read_state(first_state_, own_cart_, carts_));
    driver_.console().set_cpu(cpu);
}

void States::pass_frame() {
    if (!netplay_ || ++netplay_->frames_since_state <= longest_rollback) return;
    netplay_.reset();
    carts_.follow(nullptr);
    saves_.stop_sharing();
}

States::Netplay& States::keep_netplay_on() {
    if (!netplay_) {
        saves_.start_sharing(driver_.console().state());
        carts_.follow(&driver_.console());
        netplay_ = Netplay{random_signature()};
    }
    netplay_->frames_since_state = 0;
    return *netplay_;
}

void States::load_for_netplay(std::string_view bytes) {
    Netplay& netplay = keep_netplay_on();
    // The state's own first cart is kept, since its name and label are in the bytes that the sides compare.
    const auto read = [&] { return read_state(unpack_state(bytes), folder_of(own_cart_->path)); };
    StateFooter footer = read_footer(bytes, size_);
    if (footer.signature == netplay.hosts_signature)
        return driver_.load_state(shared(read()), Driver::StateOrigin::this_run);

    // Even if the state is refused, the front end goes on, and gives this game the host's buttons.
    const auto hosts_saves = saves_.is_guest() ? saves_.shared() : NetplaySaves::Texts{};
    try {
        // This refuses another game, or another version of it.
        SavedState checked = read_state(unpack_state(bytes), driver_.first_cart(), carts_);
        load_from_elsewhere(footer.kind == StateFooter::Kind::netplay ? read() : std::move(checked));
    } catch (const StateError&) {
        saves_.become_guest(hosts_saves);
        throw;
    }
    if (footer.kind == StateFooter::Kind::netplay) {
        saves_.become_guest(std::move(footer.saves));
        netplay.hosts_signature = footer.signature;
    } else {  // The host has loaded it from a file.
        saves_.become_guest(hosts_saves);
        start_again_if_shut_down();
    }
}

// A guest is reset when it hears of it, which may be some frames after the host. So of the game that was
// running, only what seldom changes is kept.
void States::reset_for_netplay() {
    const ConsoleState& now = driver_.console().state();
    SavedState state = read_state(first_state_, driver_.first_cart(), carts_);
    state.console.settings = now.settings;
    state.console.game.seeds_used = now.game.seeds_used;
    state.console.saves = {.open = now.saves.open, .found_missing = now.saves.found_missing};
    start_.reset();
    load_from_elsewhere(std::move(state));
}

}  // namespace mote
