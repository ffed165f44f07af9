// The part of Session that starts from states and keeps them.
#include <fmt/format.h>

#include <utility>

#include "runtime/base/hash.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/session.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote {

Session::State Session::read_state_of(const std::shared_ptr<const Cart>& game, const std::string& path,
                                      std::string_view plain) const {
    return naming_state_file(path, [&] {
        const auto carts = carts_beside(game ? game->path : path, options_);
        auto state = std::make_shared<const SavedState>(game ? read_state(plain, game, *carts)
                                                             : read_state(plain, folder_of(path)));
        check_playable(builtins_, *state);
        return state;
    });
}

Session::State Session::first_state(const std::shared_ptr<const Cart>& game) {
    if (!options_.load_state.empty())
        return read_state_of(game, options_.load_state, read_state_file(options_.load_state));
    if (options_.playback && options_.playback->has_state())
        return read_state_of(game, options_.playback_file, options_.playback->header->state);
    return options_.resumes ? state_to_resume(game) : nullptr;
}

Session::State Session::state_to_resume(const std::shared_ptr<const Cart>& game) {
    StateSlots kept(options_.save_folder, *game, *carts_beside(game->path, options_));
    const std::string path = kept.path_of(slot::resume);
    const auto& bytes = resumed_file_ = kept.read(slot::resume);
    if (!bytes) return nullptr;
    try {
        State state = read_state_of(game, path, read_state_file(path));
        news_ = "resumed";
        return state;
    } catch (const FileError& error) {
        const std::string copy = fmt::format("kept-{:08x}", static_cast<uint32_t>(hash_of(*bytes)));
        kept.write(copy, bytes);
        write_error(fmt::format("{}\nmote: starting afresh; that state is kept as {}", error.what(),
                                kept.path_of(copy)));
        news_ = "starting afresh: " + cause_of(error, path);
        return nullptr;
    }
}

std::optional<StateSlots> Session::slots() const {
    if (!has_slots()) return std::nullopt;
    return StateSlots(options_.save_folder, *driver_->first_cart(), *sources_->carts);
}

std::string Session::save_state() {
    catch_up();
    std::string plain = driver_->save_state();
    own_states_.insert(hash_of(plain));
    return plain;
}

Session::State Session::read_own_state(const std::string& path, std::string_view plain) const {
    return read_state_of(driver_->first_cart(), path, plain);
}

void Session::go_on_from(const State& state) {
    catch_up();
    keep_play();
    // A new driver reads the saves afresh, and its recording holds only what it has read.
    playback_ = {};
    replay_length_ = 0;
    resumed_file_.reset();
    start(driver_->first_cart(), state);
}

void Session::go_back_to(const State& state) {
    if (!own_states_.contains(hash_of(state->bytes))) return go_on_from(state);
    catch_up();
    keep_play();
    unfinished_replay_.reset();
    driver_->load_state(state, Driver::StateOrigin::this_run);
    sources_->carried.carry(*state);
    files_.follow_jump(console(), timeline().history());
}

void Session::open_alone(const std::string& state_path) {
    const State state = read_state_of(nullptr, state_path, read_state_file(state_path));
    leave_game();
    options_.cart = state->console.game.first_cart->path;
    options_.keeps_saves = true;
    options_.watch = Watch::off;
    is_alone_ = true;
    start(state->console.game.first_cart, state);
}

void Session::keep_moment() try {
    constexpr int64_t shortest_play = 5 * frames_per_second;
    const bool is_wanted = options_.resumes || (options_.has_player && options_.watch == Watch::off);
    if (!is_wanted || driver_->saves() == nullptr || frames_played_ == 0) return;
    if (console().status() != Status::running || console().is_stuck()) return;
    auto kept = slots();
    if (!kept) return;

    // Another window may have been closed since this one resumed, so it is the file that is compared.
    const auto last = kept->read(slot::resume);
    const bool continues_it = last == resumed_file_;
    if (last && !continues_it && frames_played_ < shortest_play) return;
    const std::string bytes = pack_state(driver_->save_state());
    if (last && !continues_it) kept->write(slot::earlier, last);
    kept->write(slot::resume, bytes);
} catch (const std::runtime_error& error) {
    write_error(std::string("mote: cannot keep this moment for --resume: ") + error.what());
}

}  // namespace mote
