// A page's side of a game that is played online. While it lasts, its ticks take the place of the Player's
// steps.
//
// A host's true game is the page's own, which goes on from where it is. A guest's is another console, with no
// saves and none of the page's files, so the page's own game stands as it was until the guest comes back to
// it.
#pragma once

#include "runtime/hosts/web/player.hpp"
#include "runtime/hosts/web/queued_transport.hpp"
#include "runtime/netplay/guest.hpp"

namespace mote {

class OnlinePlayer final : TrueGame {
public:
    enum class Role { host, player, spectator };

    // `player` must outlive it.
    OnlinePlayer(Player& player, Role role, const std::string& code);
    OnlinePlayer(const OnlinePlayer&) = delete;
    ~OnlinePlayer();

    // Takes the player's input, and gives it a picture, sound and effects.
    void tick(Netplay::Time now);
    // A guest has none until the host has sent it.
    bool has_game() const { return true_game_ != nullptr; }
    Netplay& netplay() { return *netplay_; }

    TransportQueues queues;

private:
    Console& console() override { return true_game_->console(); }
    void step(const Input& input) override;
    void load(std::shared_ptr<const SavedState> state) override;

    Player& player_;
    std::unique_ptr<Netplay> netplay_;
    NetplayGuest* guest_ = nullptr;
    std::optional<Driver> hosts_game_;  // As a guest has it.
    Driver* true_game_ = nullptr;
    Driver::Effects effects_;
};

}  // namespace mote
