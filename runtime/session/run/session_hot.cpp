// The part of Session that serves --hot: it reloads, and falls back on a restart.
#include <fmt/format.h>

#include <utility>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/reload/hot_reload.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {
namespace {

// An update that is merely this slow loses nothing by being begun again.
constexpr int frames_of_a_hang = 8;

// Standard error gets the whole report, and the screen what this returns.
std::string tell_mistake(const std::string& whole, const Place& place, const std::string& cause) {
    write_error(whole);
    const std::string line = place.line > 0 ? fmt::format(":{}", place.line) : "";
    return fmt::format("not reloaded: {}{}: {}", without_folder(place.file), line, cause);
}

// Leaves the console as it was.
bool fails_before(int64_t frame, Console& console, const InputLog& inputs) {
    const auto present = std::make_unique<Console::Snapshot>();
    console.save(*present);
    while (console.frame() < frame && !console.failure()) console.step(inputs.at(console.frame()));
    const bool fails = console.failure().has_value();
    console.restore(*present);
    return fails;
}

}  // namespace

// A call that is under way would go on in the old code, so the moment stays at the start of a slow update. It
// stays before a reload for a second too, since a mistaken edit may have dropped what its fix will need.
void Session::keep_safe_moment() {
    const ConsoleState& state = console().state();
    if (state.game.next || (state.loop.stage <= Loop::Stage::lookup && !state.loop.has_flipped))
        return hot_.safe_moment.reset();
    if (state.running.status != Status::running) return;
    const bool is_reload_recent = state.frame < hot_.reload_on_trial_until;
    if (has_safe_moment() && (state.loop.frames_since_flip > 0 || is_reload_recent)) return;
    if (!hot_.safe_moment) hot_.safe_moment = std::make_unique<Console::Snapshot>();
    console().save(*hot_.safe_moment);
    hot_.safe_history = driver_->start_state();
}

bool Session::has_safe_moment() const {
    return hot_.safe_moment && hot_.safe_history == driver_->start_state() &&
           hot_.safe_moment->state.frame <= console().frame();
}

// A state holds old code, so a play that went on from one cannot be replayed. One of a reload's own can.
std::optional<InputLog> Session::inputs_from_start() const {
    if (driver_->start_state() != hot_.last_reload) return std::nullopt;
    InputLog inputs = hot_.earlier_inputs;
    const InputLog later = timeline().inputs();
    if (hot_.last_reload)
        inputs.note(hot_.last_reload->console.frame, later.at(hot_.last_reload->console.frame));
    for (const auto& [frame, input] : later.changes()) inputs.note(frame, input);
    return inputs;
}

std::string Session::reload_hot() try {
    catch_up();
    read_carts_afresh();
    const auto cart = load_cart(options_.cart, options_.root, watched_files());
    const bool has_failed = console().status() == Status::failed;
    const bool hangs = !has_failed && console().state().loop.frames_since_flip >= frames_of_a_hang;
    const bool had_safe_moment = has_safe_moment();
    const bool goes_back = (has_failed || hangs) && had_safe_moment;
    if (has_failed && !goes_back) return restart_hot(cart, "the cart had failed");
    if (!has_failed && console().status() != Status::running) return restart_hot(cart, "the cart had ended");

    auto inputs = inputs_from_start();
    const auto present = std::make_unique<Console::Snapshot>();
    console().save(*present);
    Reload reload;
    try {
        if (goes_back) console().restore(*hot_.safe_moment);
        ComposedStorage files(*sources_->carts, sources_->storage, empty_storage());
        reload = hot_reload(console(), builtins_, files, cart);
        // The mended code may have done its harm earlier. Only a play with no reload in it replays
        // faithfully.
        if (reload.outcome == Reload::Outcome::done && has_failed && inputs && !hot_.last_reload &&
            fails_before(frames_when_failed_, console(), *inputs))
            reload = Reload::impossible("it failed again from the frame before");
        if (reload.outcome == Reload::Outcome::done) driver_->start_new_history();
    } catch (const StateError& error) {
        reload = Reload::impossible(error.what());
    } catch (const std::runtime_error&) {
        console().restore(*present);
        throw;
    }
    if (reload.outcome != Reload::Outcome::done) console().restore(*present);
    if (reload.outcome == Reload::Outcome::impossible) return restart_hot(cart, reload.reason);
    if (reload.outcome == Reload::Outcome::mistake)
        return tell_mistake(report(reload.mistake), reload.mistake.place, reload.mistake.message);

    if (inputs) {
        hot_.last_reload = driver_->start_state();
        hot_.earlier_inputs = std::move(*inputs);
    } else {
        sources_->carried.carry(*driver_->start_state());
    }
    if (had_safe_moment) hot_.safe_history = driver_->start_state();
    hot_.reload_on_trial_until = console().frame() + frames_per_second;
    if (goes_back) files_.follow_jump(console(), timeline().history());
    unfinished_replay_.reset();
    replay_length_ = 0;
    std::string news = "reloaded";
    if (goes_back)
        news += has_failed ? ", and went on from before the error" : ", and began the update again";
    for (const std::string& note : reload.notes) news += "; " + note;
    return news;
} catch (const CartError& error) {
    return tell_mistake(error.what(), {error.file, error.line}, error.cause);
} catch (const std::runtime_error& error) {
    return tell_mistake(error.what(), {options_.cart}, error.what());
}

std::string Session::restart_hot(std::shared_ptr<const Cart> cart, const std::string& reason) {
    const auto inputs = inputs_from_start();
    hot_ = {};
    replay_length_ = 0;
    std::string news = "restarted, since " + reason;
    if (inputs) {
        replay_with(std::move(cart), *inputs);
        news = "restarted and replayed, since " + reason;
    } else {
        start(std::move(cart));
        news += "; the play went on from a state, so it cannot be replayed";
    }
    if (options_.has_player) write_error("mote: " + news);
    return news;
}

}  // namespace mote
