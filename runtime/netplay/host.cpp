#include "runtime/netplay/host.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mote {

using namespace std::chrono_literals;

NetplayHost::NetplayHost(const Builtins& builtins, std::unique_ptr<Transport> transport,
                         const Options& options, const Console& game, Storage& own_files)
    : NetplaySide(builtins, std::move(transport)),
      lobby_(*transport_, options.code),
      sharing_(own_files, game.state(), files_),
      players_to_start_(options.players) {
    present_ = final_frame_ = game.frame();
    inputs_ = InputTable(final_frame_);
}

void NetplayHost::tick(Time now, TrueGame& game, const Input& live) try {
    slowdown_.forget_samples();
    if (end_) return;
    receive(now);
    admit(game);
    for (Member& member : members_) look_after(member, game);
    std::erase_if(members_, [](const Member& member) { return member.has_gone; });

    if (status().players >= players_to_start_) players_to_start_ = 0;
    if (players_to_start_ == 0) {
        own_input_.note(live);
        play(game);
    }
    int64_t oldest_needed = final_frame_;
    for (Member& member : members_) {
        send_update(member);
        oldest_needed = std::min(oldest_needed, std::ranges::min(member.heard.needs));
    }
    inputs_.forget_before(oldest_needed);
    end_if_all_have_finished(game);
    transport_->flush();
} catch (const StateError& error) {
    leave();
    end_ = {std::string("the game cannot be shared: ") + error.what(), true};
}

void NetplayHost::take(const Transport::Arrival& arrival) {
    const auto member = std::ranges::find(members_, arrival.peer, &Member::peer);
    if (member == members_.end()) return lobby_.take(arrival, now_);
    if (member->has_gone) return;
    if (arrival.kind != Transport::Arrival::Kind::datagram) return drop(*member, std::nullopt, "has left");
    try {
        auto said = member->link.take(arrival.bytes, now_, present_);
        expect_data(!std::holds_alternative<Link::Message>(said), "a guest has only one message");
        auto* update = std::get_if<Update>(&said);
        if (update == nullptr) return;
        // Whatever else it has sent, only its own seat is looked at.
        if (member->has_seat() && players_to_start_ == 0)
            add_span(inputs_, member->seat, update->spans[member->seat], present_ + frames_per_second);
        update->spans = {};
        for (int seat = 0; seat < seat_count; ++seat)
            update->needs[seat] = std::max(update->needs[seat], member->heard.needs[seat]);
        member->heard = std::move(*update);
    } catch (const BadData&) {
        drop(*member, Farewell::Reason::bad_data, "has sent bad data, and is out");
    }
}

void NetplayHost::admit(TrueGame& game) {
    // A newcomer may be a player whose link has died unnoticed, and who should have the same seat again. So
    // it waits until all the players have been heard since it came, or have been dropped.
    Time came_before = now_ + 1ms;
    for (const Member& member : members_) {
        if (member.has_seat()) came_before = std::min(came_before, member.link.last_heard() - 100ms);
    }
    for (Lobby::Visitor& visitor : lobby_.admit(now_, came_before)) {
        const bool watches = visitor.hello->only_watches;
        const auto alike = std::ranges::count_if(members_, [&](const Member& member) {
            return !member.has_gone && member.only_watches == watches;
        });
        if (alike >= (watches ? most_spectators : seat_count - 1)) {
            send_away(visitor.link,
                      {watches ? Farewell::Reason::no_room_to_watch : Farewell::Reason::no_seat});
            continue;
        }
        Member& member =
            members_.emplace_back(Member{visitor.peer, visitor.address, visitor.link, watches, now_});
        member.heard.needs.fill(final_frame_);
        send_state(member, game);
        if (watches) news_.emplace_back("a spectator has joined");
    }
    for (std::string& line : lobby_.take_news()) news_.push_back(std::move(line));
}

void NetplayHost::send_state(Member& member, TrueGame& game) {
    member.link.send(MessageKind::state, save_state(game.console()));
    member.state_frame = final_frame_;
    member.next_state_at = now_ + std::exchange(member.pause_between_states, 2 * member.pause_between_states);
}

void NetplayHost::look_after(Member& member, TrueGame& game) {
    if (member.has_gone) return;
    if (now_ - std::max(member.link.last_heard(), member.came_at) > Link::patience)
        return drop(member, std::nullopt, "has lost the link");

    // A guest may hold the game up for 20 seconds, or for two minutes while it takes a file. Each tick in
    // which the game runs makes up for four of the first kind.
    constexpr int full_tick = 6, most_delay = 20 * frames_per_second * full_tick;
    const bool has_all_messages = member.heard.messages >= member.link.messages_sent();
    const bool holds_up = member.has_seat() && ticks_waited_ > 0 && member.seat == inputs_.slowest_seat();
    const int delay = has_all_messages ? full_tick : 1;
    member.delay_caused = std::max(member.delay_caused + (holds_up ? delay : -4 * full_tick), 0);
    if (member.delay_caused > most_delay ||
        std::ranges::min(member.heard.needs) < final_frame_ - most_frames_behind)
        return drop(member, Farewell::Reason::too_slow, "could not keep up, and is out");

    if (!member.has_seat() && !member.only_watches && member.heard.guest.has_caught_up) give_seat(member);
    if (member.heard.guest.mismatch_at > member.state_frame && has_all_messages &&
        now_ >= member.next_state_at) {
        news_.emplace_back("a guest's game had come to differ, and has been sent this one");
        send_state(member, game);
    }
}

bool NetplayHost::is_taken(int seat) const {
    return std::ranges::any_of(members_,
                               [&](const Member& member) { return member.seat == seat && !member.has_gone; });
}

// It is the first free seat, unless another was last had from the same address.
void NetplayHost::give_seat(Member& member) {
    std::vector<int> free;
    for (int seat = 1; seat < seat_count; ++seat) {
        if (!is_taken(seat)) free.push_back(seat);
    }
    const auto own = std::ranges::find(free, member.address, [&](int seat) { return last_addresses_[seat]; });
    const int chosen = own != free.end() ? *own : free.front();
    member.seat = chosen;
    member.seat_from = inputs_.end(chosen);
    member.link.forget_lead();
    last_addresses_[chosen] = member.address;
    news_.push_back(fmt::format("player {} has joined", chosen + 1));
}

void NetplayHost::drop(Member& member, std::optional<Farewell::Reason> reason, std::string_view how) {
    reason ? send_away(member.link, {*reason}) : member.link.disconnect();
    member.has_gone = true;
    const std::string who = member.has_seat()     ? fmt::format("player {}", member.seat + 1)
                            : member.only_watches ? "a spectator"
                                                  : "a guest";
    news_.push_back(fmt::format("{} {}", who, how));
}

void NetplayHost::play(TrueGame& game) {
    double lead = 0;
    for (const Member& member : members_) {
        if (member.has_seat()) lead = std::max(lead, member.link.lead());
    }
    const auto fill_empty_seats = [&] {
        for (int seat = 1; seat < seat_count; ++seat) {
            while (!is_taken(seat) && inputs_.end(seat) < inputs_.end(0)) inputs_.add(seat, {});
        }
    };
    fill_empty_seats();  // For one that has just been left.
    const int64_t target = plan_frame(game, 0, lead, Time(status().ping));
    fill_empty_seats();
    run_true_game(game, target);
    show_frame(game, target);
    if (sharing_.has_overflowed() && !std::exchange(has_told_of_overflow_, true))
        news_.emplace_back("the game has opened more than can be shared, and has been denied a file");
}

void NetplayHost::follow_true_frame(TrueGame& game) {
    if (final_frame_ % check_period == 0 && !members_.empty()) check_ = check_of(game.console());
}

void NetplayHost::send_update(Member& member) {
    for (; member.files_sent < files_.files().size(); ++member.files_sent)
        member.link.send(MessageKind::file, files_.files()[member.files_sent]);

    const NetplayStatus now = status();
    Update update{.messages = member.link.messages_sent(),
                  .host = {member.seat, member.seat_from, now.players, now.players_to_start, now.spectators,
                           awaited_seat(), check_}};
    fill_in(update);
    for (int seat = 0; seat < seat_count; ++seat)
        update.spans[seat] = span_of(inputs_, seat, member.heard.needs[seat]);
    member.link.send(std::move(update), now_);
}

void NetplayHost::end_if_all_have_finished(TrueGame& game) {
    if (players_to_start_ > 0 || final_frame_ < game.last_frame()) return;
    if (!finished_at_) finished_at_ = now_;
    const auto has_finished = [&](const Member& member) { return member.heard.final_frame >= final_frame_; };
    if (std::ranges::all_of(members_, has_finished) || now_ - *finished_at_ > 30s) leave();
}

int NetplayHost::awaited_seat() const {
    return is_waiting() ? inputs_.slowest_seat() : 0;
}

NetplayStatus NetplayHost::status() const {
    NetplayStatus status{.seat = 0, .players = 1, .players_to_start = players_to_start_};
    for (const Member& member : members_) {
        if (member.only_watches) ++status.spectators;
        if (!member.has_seat()) continue;
        ++status.players;
        status.ping = std::max(status.ping, static_cast<int>(member.link.ping().count()));
    }
    if (awaited_seat() != 0) status.awaited = awaited_seat();
    return status;
}

void NetplayHost::leave() {
    if (end_) return;
    end_.emplace();
    for (Member& member : members_) send_away(member.link, {Farewell::Reason::game_over});
    members_.clear();
    transport_->flush();
}

}  // namespace mote
