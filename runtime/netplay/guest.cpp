#include "runtime/netplay/guest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"

namespace mote {
namespace {

NetplayEnd end_for(const Farewell& farewell) {
    using enum Farewell::Reason;
    switch (farewell.reason) {
        case wrong_code: return {"that is not the game's code", true};
        case other_version:
            return {fmt::format("the host has another version of Mote: {}, where this is {}",
                                quote(farewell.version), quote(netplay_version())),
                    true};
        case too_many_tries: return {"too many are trying to join; try again in a moment", true};
        case no_seat: return {fmt::format("the game is full: it has {} players", seat_count), true};
        case no_room_to_watch:
            return {fmt::format("the game is full: it has {} spectators", most_spectators), true};
        case too_slow: return {"the host has gone on alone, since this side could not keep up", true};
        case bad_data: return {"the host could not understand this side", true};
        default: return {"the host has ended the game"};
    }
}

NetplayEnd end_for(const std::runtime_error& error) {
    return {std::string("the host has sent what cannot be played: ") + error.what(), true};
}

const char* const lost_link = "the link to the host is lost";
const char* const no_answer = "there is no answer from the host";

}  // namespace

std::shared_ptr<const SavedState> NetplayGuest::join(Time now) {
    if (end_) return nullptr;
    if (!first_tick_) first_tick_ = now;
    receive(now);
    end_tick();
    return end_ ? nullptr : std::exchange(state_, {});
}

void NetplayGuest::tick(Time now, TrueGame& game, const Input& live) {
    slowdown_.forget_samples();
    if (end_) return;
    receive(now);
    try {
        mend_if_due(game);
        if (!end_ && has_started()) {
            // A cart may well tell player 2 to use the second player's keys.
            const auto buttons = static_cast<uint8_t>(live.held.pads[0] | live.held.pads[1]);
            if (seat_ != 0) own_input_.note({.held = {.pads = {buttons}}});
            seat_ != 0 ? play(game) : watch(game);
        }
    } catch (const std::runtime_error& error) {
        stop(end_for(error));
    }
    inputs_.forget_before(final_frame_);
    if (has_started() && final_frame_ >= game.last_frame()) {
        stop({});
        end_ = NetplayEnd{};  // Whatever has become of the link, nothing is missing.
    }
    end_tick();
}

void NetplayGuest::take(const Transport::Arrival& arrival) try {
    using Kind = Transport::Arrival::Kind;
    if (arrival.kind == Kind::connection && !link_) {
        constexpr size_t room_for_packing = 1 << 20;
        link_.emplace(*transport_, arrival.peer, now_, limit::state_size.most + room_for_packing);
        link_->send(MessageKind::hello, to_bytes(hello_));
    }
    if (arrival.kind == Kind::disconnection) stop({link_ ? lost_link : no_answer, true});
    if (arrival.kind != Kind::datagram || !link_) return;

    auto said = link_->take(arrival.bytes, now_, present_);
    if (const auto* message = std::get_if<Link::Message>(&said)) take_message(*message);
    if (auto* update = std::get_if<Update>(&said)) take_update(std::move(*update));
} catch (const std::runtime_error& error) {
    stop(end_for(error));
}

void NetplayGuest::take_message(const Link::Message& message) {
    if (message.kind == MessageKind::farewell) return stop(end_for(read_farewell(message.body)));
    if (message.kind == MessageKind::file) return files_.add(message.body);
    expect_data(message.kind == MessageKind::state && std::exchange(awaits_state_, false),
                "a message was not asked for");
    auto state = std::make_shared<const SavedState>(read_state(message.body));
    check_playable(builtins_, *state);
    state_ = std::move(state);
    if (!std::exchange(has_game_, true)) {
        present_ = final_frame_ = hosts_final_frame_ = state_->console.frame;
        inputs_ = InputTable(final_frame_);
    }
    expect_data(state_->console.frame >= final_frame_, "a state is from the past");
}

void NetplayGuest::take_update(Update update) {
    if (has_game_) {
        for (int seat = 0; seat < seat_count; ++seat) {
            if (seat_ == 0 || seat != seat_)
                add_span(inputs_, seat, update.spans[seat], final_frame_ + 2 * most_frames_behind);
        }
        if (update.messages <= link_->messages_taken())
            hosts_final_frame_ = std::max(hosts_final_frame_, update.final_frame);

        const Update::FromHost& host = update.host;
        // Until the first frame of its own, the seat's input is the host's to give.
        if (seat_ == 0 && host.seat != 0 && inputs_.end(host.seat) >= host.seat_from) {
            seat_ = host.seat;
            // A late player leaps to where the host is by now, so that the host need not wait.
            const int64_t on_the_way = link_->ping().count() * frames_per_second / 2000;
            if (host.players_to_start == 0 && host.seat_from > present_)
                present_ = std::clamp(update.present + on_the_way, present_, present_ + frames_per_second);
            link_->forget_lead();
            news_.push_back(fmt::format("you are player {}", seat_ + 1));
        }
        // Before the start there is nothing to catch up with.
        has_caught_up_ = has_caught_up_ || host.players_to_start > 0;
    }
    update.spans = {};
    heard_ = std::move(update);
}

void NetplayGuest::follow_true_frame(TrueGame& game) {
    const StateCheck& check = heard_->host.check;
    if (check.frame == final_frame_ && !awaits_state_ && !state_ &&
        check_of(game.console()).hash != check.hash) {
        mismatch_at_ = final_frame_;
        awaits_state_ = true;
    }
    mend_if_due(game);
}

// The true game runs on until it is at the state's frame, so that no frame is left out or repeated.
void NetplayGuest::mend_if_due(TrueGame& game) {
    if (!state_ || state_->console.frame != final_frame_) return;
    game.load(std::exchange(state_, {}));
    rollback_.reset();
    news_.push_back(
        fmt::format("this game differed from the host's at frame {}, and has been mended", mismatch_at_));
}

// A few frames are kept in hand, so that a late update does not stop the picture.
void NetplayGuest::watch(TrueGame& game) {
    constexpr int least_in_hand = 3, most_in_hand = 12;
    const int64_t in_hand = std::min(hosts_final_frame_, inputs_.end()) - final_frame_;
    frames_in_hand_ += (static_cast<double>(in_hand) - frames_in_hand_) / 12;
    const int64_t behind = heard_->final_frame - final_frame_;
    has_caught_up_ = has_caught_up_ || behind <= most_in_hand;
    if (!slowdown_.begin_tick(least_in_hand - frames_in_hand_)) return;

    run_true_game(
        game, std::min(hosts_final_frame_, final_frame_ + std::max<int64_t>(behind - most_in_hand, 0) + 1));
    ++ticks_waited_;
    if (std::exchange(present_, final_frame_) == final_frame_) return;
    ticks_waited_ = 0;
    if (has_caught_up_) slowdown_.play(game.console().samples(), std::nullopt);
}

void NetplayGuest::play(TrueGame& game) {
    const int64_t target = plan_frame(game, seat_, link_->lead(), link_->ping());
    run_true_game(game, std::min(target, hosts_final_frame_));
    show_frame(game, target);
}

void NetplayGuest::end_tick() {
    using namespace std::chrono_literals;
    if (end_) return;
    // Someone who has connected may have to wait for their turn to be let in.
    if (!heard_ && now_ - *first_tick_ > (link_ ? 60s : 8s)) return stop({no_answer, true});
    if (heard_ && now_ - link_->last_heard() > Link::patience) return stop({lost_link, true});
    if (heard_) {
        Update update{.messages = link_->messages_taken(), .guest = {has_caught_up_, mismatch_at_}};
        fill_in(update);
        if (seat_ != 0) update.spans[seat_] = span_of(inputs_, seat_, heard_->needs[seat_]);
        link_->send(std::move(update), now_);
    }
    transport_->flush();
}

void NetplayGuest::stop(NetplayEnd end) {
    if (end_) return;
    end_ = std::move(end);
    if (link_) link_->disconnect();
    transport_->flush();
}

NetplayStatus NetplayGuest::status() const {
    using namespace std::chrono_literals;
    if (!heard_) return {.is_catching_up = true};
    const Update::FromHost& host = heard_->host;
    NetplayStatus status{.seat = seat_ != 0 ? std::optional(seat_) : std::nullopt,
                         .players = host.players,
                         .players_to_start = host.players_to_start,
                         .spectators = host.spectators,
                         .ping = static_cast<int>(link_->ping().count()),
                         .is_catching_up = !has_caught_up_ || (seat_ == 0 && !hello_.only_watches)};
    const bool is_silent = now_ - link_->last_heard() > 250ms;
    if (is_waiting() || (host.awaited != 0 && !is_silent)) status.awaited = is_silent ? 0 : host.awaited;
    return status;
}

}  // namespace mote
