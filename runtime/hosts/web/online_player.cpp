#include "runtime/hosts/web/online_player.hpp"

#include <utility>

#include "api/api.hpp"
#include "runtime/netplay/host.hpp"

namespace mote {

OnlinePlayer::OnlinePlayer(Player& player, Role role, const std::string& code) : player_(player) {
    auto transport = std::make_unique<QueuedTransport>(queues);
    if (role == Role::host) {
        netplay_ = std::make_unique<NetplayHost>(builtins(), std::move(transport),
                                                 NetplayHost::Options{.code = code, .players = 1},
                                                 player.console(), player.own_files());
        player.read_through(netplay_->storage());
        true_game_ = &player.driver();
    } else {
        auto guest = std::make_unique<NetplayGuest>(
            builtins(), std::move(transport), Hello{.code = code, .only_watches = role == Role::spectator});
        guest_ = guest.get();
        netplay_ = std::move(guest);
    }
    player.show(Player::View{&player.driver().console(), {}}, {});
}

OnlinePlayer::~OnlinePlayer() {
    player_.read_through(player_.own_files());
    player_.show(std::nullopt, {});
}

void OnlinePlayer::tick(Netplay::Time now) {
    const Input live = player_.take_input();
    if (has_game()) {
        netplay_->tick(now, *this, live);
    } else if (auto state = guest_->join(now)) {
        true_game_ = &hosts_game_.emplace(builtins(), guest_->storage(), state->console.game.first_cart);
        load(std::move(state));
    } else {
        return;
    }
    Console* shown = netplay_->shown();
    player_.show(Player::View{shown != nullptr ? shown : &console(), netplay_->samples()},
                 std::exchange(effects_, {}));
}

void OnlinePlayer::step(const Input& input) {
    for (Event& effect : true_game_->step(input)) {
        // A stranger's game may not write to the guest's clipboard, or rename the page.
        const bool is_for_host = effect.kind == Event::Kind::clipboard || effect.kind == Event::Kind::title;
        if (guest_ == nullptr || !is_for_host) effects_.push_back(std::move(effect));
    }
}

void OnlinePlayer::load(std::shared_ptr<const SavedState> state) {
    true_game_->load_state(std::move(state));
    for (Event& effect : failure_effects(console())) effects_.push_back(std::move(effect));
}

}  // namespace mote
