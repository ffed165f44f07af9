#include "runtime/hosts/web/player.hpp"

#include <algorithm>

#include "api/api.hpp"
#include "runtime/base/hash.hpp"

namespace mote {
namespace {

Bundle with_id(Bundle bundle, const std::string& address) {
    Cart first = *bundle.carts.front();
    // States hold the id, and may be shared, so it must not give the address away.
    if (first.id.empty()) first.id = "page " + std::to_string(hash_of(address));
    bundle.carts.front() = std::make_shared<const Cart>(std::move(first));
    return bundle;
}

}  // namespace

Player::Player(Bundle bundle, const Settings& settings, SaveStore& saves, const std::string& address)
    : carts_(with_id(std::move(bundle), address)),
      save_reader_(saves, carts_),
      driver_(builtins(), storage_, carts_.first_cart(),
              {.settings = settings, .saves = &saves, .on_conflict = SaveWriter::OnConflict::ask}) {}

void Player::step() {
    Input now = input;
    input.moment = {};
    keys.read(now);
    menu_pointer_.steer(console().state().menu, now);
    note_wish_to_play_again(now);
    effects_ = driver_.step_live(now);
    effects_taken_ = 0;
}

// Someone who is still hammering a button as the game ends must get to see how it ended.
void Player::note_wish_to_play_again(const Input& now) {
    const bool is_down = std::ranges::any_of(
        now.held.pads, [](uint8_t pad) { return (pad & (bit(Button::o) | bit(Button::x))) != 0; });
    const bool was_rested = rest_left_ == 0;
    rest_left_ = is_down ? frames_per_second / 2 : std::max(rest_left_ - 1, 0);
    is_asked_to_play_again_ = is_down && was_rested && console().status() != Status::running &&
                              !console().state().menu.is_open && !console().state().game.next;
}

void Player::play_again() {
    driver_.console().reset(driver_.first_cart());
}

const Event* Player::take_effect() {
    return effects_taken_ < effects_.size() ? &effects_[effects_taken_++] : nullptr;
}

void Player::load_state(std::string_view state) {
    driver_.load_state(std::make_shared<const SavedState>(read_state(state, carts_.first_cart(), carts_)));
    menu_pointer_ = {};
    effects_.clear();
    effects_taken_ = 0;
    if (const auto& failure = console().failure())
        effects_.push_back({.kind = Event::Kind::failure, .data = report(*failure)});
}

std::span<const uint8_t> Player::pixels_of_state(std::string_view state) {
    return pixels_of(read_state(state, carts_.first_cart(), carts_).summary.picture);
}

std::span<const uint8_t> Player::pixels() {
    return pixels_of(driver_.console().picture());
}

std::span<const uint8_t> Player::pixels_of(const Picture& picture) {
    uint8_t* out = pixels_.data();
    for (const uint8_t colour : picture) {
        for (const int shift : {16, 8, 0}) *out++ = palette[colour] >> shift;
        *out++ = 0xff;
    }
    return pixels_;
}

}  // namespace mote
