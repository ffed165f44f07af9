#include "runtime/hosts/web/player.hpp"

#include "api/api.hpp"

namespace mote {
namespace {

Bundle with_id(Bundle bundle, const std::string& address) {
    Cart first = *bundle.carts.front();
    if (first.id.empty()) first.id = address;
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
    effects_ = driver_.step_live(now);
    effects_taken_ = 0;
}

const Event* Player::take_effect() {
    return effects_taken_ < effects_.size() ? &effects_[effects_taken_++] : nullptr;
}

std::span<const uint8_t> Player::pixels() {
    uint8_t* out = pixels_.data();
    for (const uint8_t colour : driver_.console().picture()) {
        for (const int shift : {16, 8, 0}) *out++ = palette[colour] >> shift;
        *out++ = 0xff;
    }
    return pixels_;
}

}  // namespace mote
