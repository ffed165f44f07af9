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

Driver::Effects failure_effects(const Console& console) {
    if (!console.failure()) return {};
    return {{.kind = Event::Kind::failure, .data = report(*console.failure())}};
}

Player::Player(Bundle bundle, const Settings& settings, SaveStore& saves, const std::string& address)
    : carts_(with_id(std::move(bundle), address)),
      save_reader_(saves, carts_),
      driver_(builtins(), storage_, carts_.first_cart(),
              {.settings = settings, .saves = &saves, .on_conflict = SaveWriter::OnConflict::ask}) {}

void Player::step() {
    const Input now = take_input();
    note_wish_to_play_again(now);
    show(std::nullopt, driver_.step_live(now));
}

Input Player::take_input() {
    Input now = input;
    input.moment = {};
    keys.read(now);
    menu_pointer_.steer(shown().state().menu, now);
    return now;
}

void Player::show(std::optional<View> view, Driver::Effects effects) {
    view_ = view;
    effects_ = std::move(effects);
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
    if (view_) throw StateError("a state cannot be loaded while playing online");
    driver_.load_state(std::make_shared<const SavedState>(read_state(state, carts_.first_cart(), carts_)));
    menu_pointer_ = {};
    show(std::nullopt, failure_effects(console()));
}

std::span<const uint8_t> Player::pixels_of_state(std::string_view state) {
    return pixels_of(read_state(state, carts_.first_cart(), carts_).summary.picture);
}

std::span<const uint8_t> Player::pixels() {
    return pixels_of((view_ ? *view_->console : driver_.console()).picture());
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
