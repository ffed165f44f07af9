#include "runtime/session/run/session.hpp"

#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/bundle_carts.hpp"
#include "runtime/session/evaluate.hpp"
#include "runtime/session/run/cartdata_folder.hpp"
#include "runtime/session/run/pico8_output.hpp"
#include "runtime/session/run/print_effects.hpp"

namespace mote {
namespace {

bool may_replay(const RunOptions& options) {
    return options.watch == Watch::replay || options.watch == Watch::hot;
}

bool can_go_back(const RunOptions& options) {
    return options.has_player || may_replay(options);
}

DriverOptions driver_options(const RunOptions& options) {
    using Keeps = Timeline::Keeps;
    using Repeats = EffectQueue::Repeats;
    DriverOptions chosen{.settings = options.settings, .traps_overflow = options.traps_overflow};
    if (may_replay(options) || !options.record.empty()) chosen.keeps = Keeps::inputs;
    if (options.has_player) {
        chosen.keeps = Keeps::history;
        chosen.repeats = Repeats::exactly;
        chosen.on_conflict = SaveWriter::OnConflict::ask;
    }
    if (options.has_player && options.next_settings) {
        chosen.real_time = [settings = options.next_settings] {
            const Settings now = settings();
            return ClockTime{now.date, now.utc_offset};
        };
    }
    if (may_replay(options)) chosen.repeats = Repeats::with_edits;
    // With a save folder, the cart may ask for a capture of its sound. A state holds where the sound has got
    // to, and a host sends states.
    chosen.has_sound = options.has_player || !options.captures.wav.empty() || !options.save_folder.empty() ||
                       !options.save_state.empty() || options.hosts_at_start || options.join;
    return chosen;
}

// Where cstore changes the cart itself, a save of it would only be in the way.
std::unique_ptr<SaveStore> save_store_for(const RunOptions& options) {
    if (options.files.place == FilePlace::in_place)
        return std::make_unique<CartdataFolder>(options.save_folder);
    return std::make_unique<SaveFolder>(options.save_folder);
}

Ending bad_usage_ending(const std::string& message) {
    Ending ending{Outcome::bad_usage};
    ending.error.emplace().message = message;
    return ending;
}

// A guest's recording holds the game's other files.
std::unique_ptr<CartSource> recorded_carts(const RunOptions& options, std::string_view bytes) try {
    auto files = std::make_unique<SharedFiles>(folder_of(options.cart));
    files->add_all(bytes);
    return files;
} catch (const BadData& error) {
    throw FileError(options.playback_file, std::string("the files in it are damaged: ") + error.what());
}

}  // namespace

// With a recording's readings, the cart gets those. With no save folder, it gets the empty ones as its saves.
Session::Sources::Sources(const RunOptions& options, SaveStore& folder, const Readings* readings)
    : carts(readings != nullptr && readings->shared_files ? recorded_carts(options, *readings->shared_files)
                                                          : carts_beside(options.cart, options)),
      carried(*carts, options.root),
      saves(folder, *carts),
      input(can_go_back(options),
            options.serial_input.empty() ? "" : read_file(options.serial_input, limit::input_file_size)),
      recorded(readings != nullptr ? *readings : Readings{}),
      own(readings != nullptr && readings->shared_files ? *carts : carried,
          readings != nullptr || options.save_folder.empty() ? recorded : static_cast<SaveSource&>(saves),
          readings != nullptr || options.is_debugged ? recorded : static_cast<InputSource&>(input)) {}

Session::Session(const Builtins& builtins, RunOptions options)
    : builtins_(builtins),
      options_(std::move(options)),
      save_store_(save_store_for(options_)),
      files_(options_.save_folder, options_.scale, write_error, options_.files),
      playback_(options_.playback) {
    if (options_.join) {
        capture_.emplace(builtins_, options_);
        start_as_guest(options_.join());
        return;
    }
    const bool goes_on_alone = options_.cart.empty() && options_.is_given_state();
    auto cart = goes_on_alone ? nullptr : load_first_cart();
    const State state = first_state(cart);
    if (goes_on_alone) {
        cart = state->console.game.first_cart;
        options_.cart = cart->path;
        is_alone_ = true;
    }
    capture_.emplace(builtins_, options_);
    if (!options_.serial_output.empty()) serial_output_.emplace(options_.serial_output);
    start(std::move(cart), state);
    if (const auto recording = std::exchange(options_.playback, {}))
        check_playback(*recording, goes_on_alone);
    if (options_.hosts_at_start) host();
}

Session::~Session() {
    stop();
}

std::unique_ptr<CartSource> Session::carts_beside(const std::string& cart_path, const RunOptions& options) {
    if (options.shipped) return std::make_unique<BundleCarts>(options.shipped->bundle);
    return std::make_unique<DiskCarts>(cart_path, options.root);
}

void Session::read_carts_afresh() {
    if (DiskCarts* carts = disk_carts()) carts->forget(watched_files());
}

std::shared_ptr<const Cart> Session::load_first_cart() {
    if (options_.shipped) return options_.shipped->bundle.carts.front();
    returns_to_library_ = !has_game();
    if (!has_game()) return std::make_shared<const Cart>();
    if (options_.watch == Watch::off) return load_cart(options_.cart, options_.root);
    read_game_file(options_.cart);  // A wrong name is no mistake to wait out.
    news_ = import_again(options_.cart);
    const auto cart = watcher_.load(options_.cart, options_.root);
    return cart ? cart : std::make_shared<const Cart>(Cart{.path = options_.cart});
}

std::string Session::import_again(const std::string& cart_path) {
    if (options_.watch == Watch::off || !options_.import_again) return "";
    return options_.import_again(cart_path, options_.root, import_sources_);
}

void Session::check_playback(const Recording& recording, bool goes_on_alone) {
    std::vector<std::string> changed = changed_files(recording, *driver_->first_cart(), sources_->carried);
    // A recording's hash of a cart takes in its code, which a bundle may have left out.
    if (options_.shipped) {
        for (const auto& cart : options_.shipped->bundle.carts) {
            if (cart->source.text.empty())
                std::erase_if(changed,
                              [&](const std::string& file) { return normal_path(file) == cart->path; });
        }
    }
    if (!changed.empty() && !has_game())
        throw FileError(options_.playback_file, "name the cart that this input was recorded with");
    for (const std::string& file : changed) {
        const bool is_module = lower_case(file).ends_with(".lua") && file != options_.cart;
        const bool is_there = file == options_.cart || options_.shipped || is_game_file(file);
        // Going on would play another game than the recorded one, and could pass for a repeat of it.
        if (!is_there && goes_on_alone)
            throw FileError(
                file, "the recording needs this file, which its state does not carry; name the game's cart");
        write_error(file + ": warning: the " + (is_module ? "module" : "cart") +
                    (is_there ? " has changed" : " has gone") + " since the input was recorded");
    }
    if (changed.empty() && recording.header) replay_length_ = recording.header->frames.value_or(0);
}

void Session::start(std::shared_ptr<const Cart> cart, const State& state) {
    stop();
    driver_.reset();
    online_.reset();
    sources_ = std::make_shared<Sources>(options_, *save_store_, playback_.readings());
    read_carts_afresh();

    DriverOptions options = driver_options(options_);
    options.profiler = capture_->profiler();
    if (options_.keeps_saves && !options_.save_folder.empty() && playback_.readings() == nullptr)
        options.saves = save_store_.get();
    driver_ = std::make_unique<Driver>(builtins_, sources_->storage, std::move(cart), options);
    own_states_.clear();
    if (state) {
        sources_->carried.carry(*state);
        driver_->load_state(state);
    }
    files_.follow_new_game(options_.cart, options_.root, disk_carts());
    unfinished_replay_.reset();
    hot_ = {};
}

// The game's name is a stranger's word, so nothing here looks for it on the disk.
void Session::start_as_guest(OnlineSide side) {
    const State state = side.state;
    sources_ = std::make_shared<Sources>(options_, *save_store_, nullptr);
    sources_->read_from(side.netplay->storage());
    online_ = std::make_unique<OnlinePlay>(*this, std::move(side));
    driver_ = std::make_unique<Driver>(builtins_, sources_->storage, state->console.game.first_cart,
                                       driver_options(options_));
    driver_->load_state(state);
    options_.cart = driver_->first_cart()->path;
    options_.keeps_saves = false;
    is_alone_ = true;
}

bool Session::may_host() const {
    return options_.host && has_game() && !online_ && options_.watch == Watch::off &&
           !options_.traps_overflow;
}

void Session::host() {
    catch_up();
    online_ = std::make_unique<OnlinePlay>(*this, options_.host(console(), sources_->own));
    sources_->read_from(online_->netplay().storage());
}

void Session::stop_hosting() {
    sources_->read_from(sources_->own);
    online_.reset();
    if (has_shut_down() && returns_to_library_) close_game();
}

void Session::stop() {
    if (online_) online_->netplay().leave();
    if (driver_) carry_out(driver_->finish());
    files_.flush();
}

void Session::keep_play() {
    if (!has_game()) return;
    // A guest's files are in its netplay, or in the recording that it is replayed from.
    const auto* files =
        is_guest() ? &online_->netplay().files() : dynamic_cast<SharedFiles*>(sources_->carts.get());
    capture_->keep_play(*driver_, {sources_, sources_->carts.get()}, files);
}

void Session::leave_game() {
    catch_up();
    keep_play();
    keep_moment();
    resumed_file_.reset();
    frames_played_ = frames_without_game_ = 0;
    ++games_left_;
    is_alone_ = false;
    playback_ = {};
    replay_length_ = 0;
    watcher_.forget_mistake();
    if (options_.next_settings) options_.settings = options_.next_settings();
}

void Session::open(const std::string& cart_path, bool resumes) {
    std::string failure = import_again(cart_path);
    auto cart = load_cart(cart_path, options_.root, watched_files());
    leave_game();
    news_ = std::move(failure);
    options_.cart = cart_path;
    options_.keeps_saves = true;
    const State state = resumes ? state_to_resume(cart) : nullptr;
    start(std::move(cart), state);
}

void Session::close_game() {
    if (!has_game()) return;
    leave_game();
    options_.cart.clear();
    start(load_first_cart());
}

Input Session::input_without_game(const Input& live) {
    return input_at(frames_without_game_, live);
}

void Session::pass_frame_without_game(const Picture& shown) {
    ++frames_without_game_;
    shown_without_game_ = shown;
    capture_->follow_silence(shown);
}

bool Session::has_reached_limit() const {
    if (is_playing_online()) return false;
    if (is_guest() && online_->fault()) return options_.frames.has_value();  // No more frames can come.
    if (has_game()) return options_.frames && timeline().frame() >= *options_.frames;
    // With no player, nothing more can happen once the input has run out.
    return frames_without_game_ >=
           options_.frames.value_or(options_.has_player ? INT64_MAX : playback_.length() + 1);
}

const Picture& Session::picture() {
    if (!has_game()) return shown_without_game_;
    if (online_) return shown_console().picture();
    return is_waiting() ? *watcher_.mistake() : timeline().picture();
}

Driver::Effects Session::step(const Input& live) {
    catch_up();
    if (options_.watch == Watch::hot) keep_safe_moment();
    const auto played = playback_.input_at(console().frame(), live);
    return follow_step(played ? driver_->step(*played) : driver_->step_live(live));
}

Input Session::input_for(const Input& live) {
    return playback_.input_at(console().frame(), live).value_or(visible_input(live, console().memory()));
}

Driver::Effects Session::step_with(const Input& input) {
    return follow_step(driver_->step(input));
}

Driver::Effects Session::follow_step(Driver::Effects effects) {
    ++frames_played_;
    if (is_guest()) std::erase_if(effects, std::not_fn(is_for_guests));
    files_.follow(console(), effects);
    capture_->follow(console());
    carry_out(effects);
    flush_if_due();
    if (has_shut_down() && returns_to_library_) close_game();
    return effects;
}

Driver::Effects Session::wait() {
    Driver::Effects effects = driver_->wait();
    carry_out(effects);
    flush_if_due();
    return effects;
}

void Session::carry_out(const Driver::Effects& effects) {
    if (!options_.is_debugged)
        options_.is_pico8_script ? print_as_pico8(effects, console()) : print_effects(effects);
    for (const Event& event : effects) {
        if (event.kind == Event::Kind::file_output && serial_output_) serial_output_->write(event.data);
    }
    if (has_failure(effects)) frames_when_failed_ = console().frame();
}

// By the clock, since a host may be unable to keep the console's pace.
void Session::flush_if_due() {
    constexpr std::chrono::milliseconds delay{500};
    const auto now = std::chrono::steady_clock::now();
    if (now - last_flush_ < delay) return;
    last_flush_ = now;
    files_.flush();
    if (SaveWriter* saves = driver_->saves()) saves->flush();
}

void Session::catch_up() {
    if (driver_->catch_up()) files_.follow_jump(console(), timeline().history());
}

std::optional<std::string> Session::follow_files() {
    if (options_.watch == Watch::off || !has_game()) return std::nullopt;
    // An import changes the cart's file, which is then taken up as any save is.
    if (!import_sources_.poll().empty()) {
        if (std::string failure = import_again(options_.cart); !failure.empty()) return failure;
    }
    if (options_.watch == Watch::hot && !is_waiting()) {
        // A frame that has been stopped half way must end first.
        const bool is_between_frames = console().state().loop.phase == Loop::Phase::between_frames;
        return is_between_frames && watcher_.has_saved_file() ? std::optional(reload_hot()) : std::nullopt;
    }
    const auto change = watcher_.poll(*driver_->first_cart(), options_.root);
    if (!change) return std::nullopt;
    if (!change->cart) return "";

    catch_up();
    const bool is_playing_it =
        console().status() == Status::running && console().state().running.cart == driver_->first_cart();
    if (change->has_only_new_assets && is_playing_it) {
        driver_->replace_assets(change->cart);
        return "assets reloaded";
    }
    // A state holds the old code, so a play that went on from one cannot be replayed.
    if (options_.watch == Watch::replay && !driver_->start_state()) {
        replay_with(change->cart, timeline().inputs());
        return console().failure() ? "" : "reloaded and replayed";
    }
    replay_length_ = 0;
    start(change->cart);
    return "reloaded";
}

void Session::replay_with(std::shared_ptr<const Cart> cart, const InputLog& inputs) {
    Recording play = driver_->recording();
    play.inputs = inputs;
    if (console().failure() && unfinished_replay_) {
        play = *unfinished_replay_;
    } else if (console().failure()) {
        play.header->frames = std::min(play.length(), frames_when_failed_);
    }
    read_carts_afresh();
    const Driver::Effects effects = driver_->replay_with(std::move(cart), play.inputs, play.length());
    for (const Event& event : effects) files_.carry_out(event);
    carry_out(effects);
    unfinished_replay_ = console().failure() ? std::optional(std::move(play)) : std::nullopt;
}

Ending Session::console_ending() const {
    if (is_waiting()) return {Outcome::failed};
    if (const auto fault = online_ ? online_->fault() : std::nullopt) return bad_usage_ending(*fault);
    switch (console().status()) {
        case Status::failed: return {Outcome::failed, console().failure()};
        case Status::ended: return {Outcome::ended};
        case Status::shut_down: return {Outcome::shut_down};
        default: return {has_reached_limit() ? Outcome::frame_limit : Outcome::quit};
    }
}

// After a failure, the locals of the call that failed are in reach. Returns false if any could not be
// evaluated.
bool Session::print_expressions() {
    constexpr size_t width = 100;
    const bool is_in_menu = console().state().menu.calling_slot != 0;
    const Scope scope{is_in_menu ? Script::Task::side : Script::Task::main,
                      console().failure() ? std::optional<size_t>(0) : std::nullopt};
    bool are_all_right = true;
    for (const std::string& expression : options_.expressions) {
        const Answer answer = answer_expression(console(), expression, scope, width);
        write_output(answer.output + (answer.is_error ? "" : answer.text + "\n"));
        flush_output();
        if (answer.is_error) write_error("mote: --eval " + quote(expression) + ": " + answer.text);
        are_all_right = are_all_right && !answer.is_error;
    }
    return are_all_right;
}

Exit Session::finish(const std::optional<Ending>& given) {
    stop();
    if (serial_output_) serial_output_->commit();
    Ending ending = given.value_or(console_ending());
    // A build that could not write its files has not succeeded.
    if (const auto failure = files_.failure();
        failure && options_.files.place == FilePlace::in_place && exit_for(ending.outcome) == Exit::success)
        ending = bad_usage_ending(*failure);
    if (!print_expressions() && exit_for(ending.outcome) == Exit::success)
        ending = bad_usage_ending("an expression of --eval could not be evaluated");
    keep_play();
    keep_moment();
    capture_->finish(console(), picture(), ending);
    return exit_for(ending.outcome);
}

}  // namespace mote
