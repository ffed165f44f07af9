#include "runtime/hosts/libretro/states.hpp"

#include <algorithm>
#include <cstring>
#include <random>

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

}  // namespace

States::States(Driver& driver, CartSource& carts)
    : driver_(driver),
      carts_(carts),
      snapshots_(driver, random_signature()),
      first_state_(driver.save_state()),
      size_(buffer_size_for(first_state_)),
      run_(random_signature()) {
    driver.console().save(start_.emplace());
}

void States::save(std::span<char> buffer, bool stays_here) {
    if (buffer.size() < size_) throw StateError("the front end's buffer is too small");
    driver_.hold_effects_for(longest_run_ahead);  // A front end that takes a state may come back to it.
    if (stays_here && snapshots_.save(buffer)) return;

    const size_t room = size_ - sizeof run_;
    ByteWriter out(buffer.first(room));
    driver_.catch_up();
    save_state(driver_.console(), out);
    if (const bool has_outgrown_it = out.bytes().data() != buffer.data(); has_outgrown_it) {
        const std::string packed = pack_state(out.bytes());
        if (packed.size() > room) throw StateError("the carts that this game has loaded are too large");
        std::ranges::copy(packed, buffer.data());
    }
    std::memcpy(&buffer[room], &run_, sizeof run_);
}

void States::load(std::string_view bytes) {
    if (snapshots_.restore(bytes)) return;
    const bool is_ours =
        bytes.size() >= size_ && std::memcmp(&bytes[size_ - sizeof run_], &run_, sizeof run_) == 0;
    const std::string plain = unpack_state(bytes);
    auto state = std::make_shared<const SavedState>(read_state(plain, driver_.first_cart(), carts_));
    if (!is_ours) return load_from_elsewhere(std::move(state));
    driver_.load_state(std::move(state), Driver::StateOrigin::this_run);
}

void States::load_from_elsewhere(std::shared_ptr<const SavedState> state) {
    // RetroArch starts the game while its auto-load reads the file. What those frames save must be taken
    // back.
    const auto present = std::make_unique<Console::Snapshot>();
    driver_.console().save(*present);
    if (start_ && driver_.console().frame() < longest_auto_load) driver_.restore(*start_);
    try {
        driver_.load_state(std::move(state), Driver::StateOrigin::elsewhere);
    } catch (const StateError&) {
        driver_.restore(*present);
        throw;
    }
    start_.reset();

    // This is now another play, whose saves may be older than those in the states that were taken so far.
    run_ = random_signature();
    // A front end saves a state as it closes. If the cart had closed it, auto-load would do so for ever.
    if (driver_.console().status() == Status::shut_down) reset();
}

void States::reset() {
    if (start_) return driver_.console().reset(driver_.first_cart());
    const int cpu = driver_.console().state().settings.cpu;
    load_from_elsewhere(
        std::make_shared<const SavedState>(read_state(first_state_, driver_.first_cart(), carts_)));
    driver_.console().set_cpu(cpu);
}

}  // namespace mote
