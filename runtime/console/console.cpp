#include "runtime/console/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/base/hash.hpp"
#include "runtime/base/text.hpp"
#include "runtime/console/program.hpp"
#include "runtime/console/saves.hpp"
#include "runtime/inspect/profile_report.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/script/saved_heap.hpp"

namespace mote {
namespace {

constexpr size_t longest_typed_queue = 256;
constexpr size_t most_typed_at_once = 1 << 19;

int32_t peek(void* state, int address, int size) {
    return static_cast<ConsoleContext*>(state)->machine.memory.peek_number(address, size).raw;
}

uint64_t hash_with(const Input& input, uint64_t hash) {
    const auto& [held, moment] = input;
    hash = hash_of({reinterpret_cast<const char*>(held.pads.data()), held.pads.size()}, hash);
    if (moment.clock)
        hash = hash_of(fmt::format("{} {}", moment.clock->date, moment.clock->utc_offset), hash);
    if (input == Input{.held = {.pads = held.pads}}) return hash;  // Most frames have only buttons.
    return hash_of(
        fmt::format("{} {} {} {} {} {} {} {}|{}|{}|{}|{}", held.mouse.x, held.mouse.y, held.mouse.buttons,
                    held.keys.to_string(), held.controllers, moment.wheel, moment.motion_x, moment.motion_y,
                    moment.typed, moment.pasted, moment.dropped_file, moment.dropped_image),
        hash);
}

void take_drop(Devkit::Stream& stream, const std::string& bytes) {
    if (!bytes.empty()) stream = {std::make_shared<const std::string>(bytes)};
}

void gather(Devkit& devkit, const Input& input, bool is_keyboard_on) {
    const Input::Moment& moment = input.moment;
    const auto add = [](int& total, int more) {
        total = static_cast<int16_t>(total + static_cast<int16_t>(more));
    };
    devkit.coming = input.held;
    add(devkit.coming_motion.wheel, moment.wheel);
    add(devkit.coming_motion.x, moment.motion_x);
    add(devkit.coming_motion.y, moment.motion_y);
    if (is_keyboard_on && devkit.typed.size() < longest_typed_queue)
        devkit.typed.append(moment.typed, 0, most_typed_at_once);
    if (!moment.pasted.empty()) devkit.clipboard = moment.pasted;
    take_drop(devkit.dropped_file, moment.dropped_file);
    take_drop(devkit.dropped_image, moment.dropped_image);
}

Profiler::Namer function_namer(const ConsoleState& state) {
    return [&state, source = SourceLines(state.whole_source()), modules = size_t{0}](int line) mutable {
        if (std::exchange(modules, state.running.modules.size()) != state.running.modules.size())
            source = SourceLines(state.whole_source());
        return function_label(source, line);
    };
}

}  // namespace

Console::Console(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
                 const Settings& settings)
    : builtins_(builtins), script_({&state_, peek}, lua_bytes) {
    state_.settings = settings;
    state_.running.parameter = settings.parameter;
    state_.storage = &storage;
    state_.game.first_cart = cart;
    state_.running.cart = std::move(cart);
    state_.restart();
}

void Console::step(const Input& input) {
    step_until(input, {});
}

bool Console::step_until(const Input& input, StopPoint stop) {
    state_.events.clear();
    instructions_run_ = cycles_run_ = 0;
    if (state_.game.next) launch();
    take_input(input);
    if (state_.loop.phase != Loop::Phase::between_frames) return go_on(stop);

    if (state_.menu.is_open) {
        run_menu();
        if (state_.loop.phase == Loop::Phase::between_frames) {
            end_frame();
            return true;
        }
    } else if (status() == Status::running && --state_.loop.frames_to_wait <= 0) {
        begin_period(Loop::Phase::in_cart);
    }
    return go_on(stop);
}

bool Console::resume(StopPoint stop) {
    state_.events.clear();
    instructions_run_ = cycles_run_ = 0;
    return state_.loop.phase == Loop::Phase::between_frames || go_on(stop);
}

bool Console::go_on(StopPoint stop) {
    Loop& loop = state_.loop;
    if (loop.phase != Loop::Phase::between_frames && status() == Status::running && !run_period(stop))
        return false;
    const bool was_in_menu =
        std::exchange(loop.phase, Loop::Phase::between_frames) == Loop::Phase::in_menu_item;
    if (!was_in_menu &&
        state_.input.pause_button.opens_menu(status() == Status::running, loop.frames_since_flip == 0,
                                             state_.machine.memory[at::suppress_pause])) {
        state_.open_menu();
    }
    end_frame();
    return true;
}

void Console::end_frame() {
    save_cartdata_if_changed(state_);
    make_sound();
    ++state_.frame;
    is_picture_stale_ = true;
}

void Console::reset(std::shared_ptr<const Cart> cart) {
    save_cartdata_if_changed(state_);
    state_.saves.cartdata_id.clear();
    state_.machine = {};
    state_.game.trail.clear();
    state_.input.hash = hash_of("reset", state_.input.hash);
    state_.game.next = Launch{std::move(cart), state_.settings.parameter};
}

void Console::take_input(const Input& input) {
    state_.input.hash = hash_with(input, state_.input.hash);
    if (const auto& clock = input.moment.clock) {
        state_.settings.date = clock->date - state_.frame / frames_per_second;
        state_.settings.utc_offset = clock->utc_offset;
    }
    const int devkit_flags = state_.machine.memory[at::devkit];
    Pads pads = input.held.pads;
    if ((devkit_flags & 0x3) == 0x3)
        pads[0] |= (input.held.mouse.buttons & 0x7) << static_cast<int>(Button::o);
    state_.input.buttons.feed(pads);
    gather(state_.input.devkit, input, (devkit_flags & 0x1) != 0);

    const bool is_down =
        std::ranges::any_of(pads, [](uint8_t pad) { return (pad & bit(Button::pause)) != 0; });
    state_.input.pause_button.feed(is_down, state_.menu.is_open);
}

void Console::run_menu() {
    PauseMenu& menu = state_.menu;
    Memory& memory = state_.machine.memory;
    state_.input.buttons.read(memory, frames_per_second);
    uint8_t pressed = 0;
    for (int player = 0; player < player_count; ++player) pressed |= state_.input.buttons.pressed(player);
    const auto choice = menu.press(pressed);
    if (!choice) return;

    menu.is_open = false;
    state_.input.buttons.ignore_held();
    state_.input.devkit.typed.clear();
    using Kind = PauseMenu::Choice::Kind;
    if (choice->kind == Kind::reset) state_.restart();
    if (choice->kind == Kind::go_back) state_.go_back();
    if (choice->kind != Kind::item) return;

    menu.reopens = choice->buttons <= (bit(Button::left) | bit(Button::right));
    const Heap heap = script_.heap();
    const Value callback = heap.field(heap.registry(), PauseMenu::callback_key(choice->slot));
    if (!callback.is_function()) {
        menu.is_open = menu.reopens;
        return;
    }
    const Value buttons = choice->buttons;
    script_.start(Script::Task::side, callback, {&buttons, 1});
    menu.calling_slot = choice->slot;
    begin_period(Loop::Phase::in_menu_item);
}

void Console::launch() {
    ConsoleContext& s = state_;
    save_cartdata_if_changed(s);
    s.running.cart = s.game.next->cart;
    s.running.parameter = s.game.next->parameter;
    const bool keeps_screen = s.game.next->keeps_screen;
    s.game.next.reset();
    ++s.game.launches;

    s.running.rom = stored_rom(s, cstore_id(s, s.running.cart));
    s.running.modules.clear();
    s.running.maps = s.running.cart->assets.maps;
    s.running.painted = {};
    Memory& memory = s.machine.memory;
    std::ranges::copy(s.running.rom, &memory[0]);
    std::fill(&memory[at::cartdata], &memory[keeps_screen ? at::draw_palette : at::gpio], 0);
    if (!keeps_screen) std::fill(&memory[at::screen], &memory[at::upper], 0);
    s.reset_registers();
    reset_audio(s.machine);

    s.loop = {};
    s.menu = {};
    if (!s.game.trail.empty()) s.menu.breadcrumb = s.game.trail.back().breadcrumb;
    s.input.buttons.ignore_held();
    s.running.waiting_prints = {};
    s.saves.cartdata_id.clear();
    s.saves.cartdata_ids.clear();
    s.running.failure.reset();
    s.running.label.reset();
    s.running.missing_cart.clear();
    s.running.status = Status::running;

    script_.open(s.is_mote_cart() ? builtins_.mote : builtins_.pico8);
    if (profiler_ != nullptr) {
        profiler_->begin_program(function_namer(s));
        script_.observe(*profiler_);
    }
    if (const auto fault = start_program(script_, *s.running.cart, s.coverage_of(s.running.cart)))
        fail(state_.explain(*fault));
}

void Console::finish(Status status) {
    state_.running.status = status;
    state_.shown = capture_screen(state_.machine.memory);
    state_.menu.items = {};

    // A cart that only loads another would leave the player with nothing to look at.
    const CartState& running = state_.running;
    const auto& pixels = state_.shown.pixels;
    if (status == Status::ended && !running.missing_cart.empty() &&
        std::ranges::count(pixels, pixels[0]) == std::ssize(pixels)) {
        Failure message;
        message.place.file = running.cart->path;
        message.message = "this game needs the cart " + running.missing_cart;
        message.source_line = "put it beside " + without_folder(running.cart->path);
        state_.shown = failure_screen(message);
    }
}

void Console::fail(Failure failure) {
    finish(Status::failed);
    state_.running.failure = std::move(failure);
    state_.events.push_back({.kind = Event::Kind::failure, .data = report(*state_.running.failure)});
    state_.shown = failure_screen(with_paths_in_game(*state_.running.failure));
    reset_audio(state_.machine);
}

void Console::make_sound() {
    const auto count = static_cast<int>(samples_before(state_.frame + 1) - samples_before(state_.frame));
    has_sound_ |= std::ranges::count(state_.events, Event::Kind::start_audio, &Event::kind) > 0;
    samples_.resize(has_sound_ ? count : 0);
    constexpr int plays_under_menu = 2;
    if (state_.menu.is_open && state_.machine.memory[at::audio_pause] != plays_under_menu) {
        std::ranges::fill(samples_, 0);
    } else if (has_sound_) {
        render_audio(state_.machine, state_.running.cart->assets, samples_);
    } else {
        skip_audio(state_.machine, state_.running.cart->assets, count);
    }
}

const Picture& Console::picture() {
    if (is_picture_stale_) {
        render(state_.shown, picture_);
        if (state_.menu.is_open) state_.menu.draw(picture_);
        is_picture_stale_ = false;
    }
    return picture_;
}

Picture Console::unfinished_picture() const {
    Picture picture;
    render(capture_screen(state_.machine.memory), picture);
    return picture;
}

void Console::save(Snapshot& snapshot) {
    snapshot.state = state_;
    script_.save(snapshot.heap);
}

HeapContext Console::heap_context(const ConsoleState& state) const {
    HeapContext context{builtins_.mote};
    context.builtins.insert(context.builtins.end(), builtins_.made.begin(), builtins_.made.end());
    context.code.push_back({state.running.cart->source.text, state_.coverage_of(state.running.cart)});
    for (const auto& module : state.running.modules)
        context.code.push_back({module->source.text, state_.coverage_of(module)});
    return context;
}

// When another cart is about to start, nothing in the heap will be used again.
void Console::save_heap(ByteWriter& out) {
    if (!state_.game.next) script_.write(heap_context(state_), out);
}

void Console::load(const ConsoleState& state, std::string_view heap) {
    if (!state.game.next) script_.load(heap, heap_context(state), profiler_);
    replace_state(state);
}

void Console::replace_state(const ConsoleState& state) {
    static_cast<ConsoleState&>(state_) = state;
    if (profiler_ != nullptr) profiler_->begin_program(function_namer(state_));
    state_.events.clear();
    samples_.clear();
    is_picture_stale_ = true;
}

std::string Console::path_in_game(const std::string& path) const {
    return portable_path(*state_.storage, *state_.game.first_cart, path);
}

Failure Console::with_paths_in_game(Failure failure) const {
    std::set<std::string> files;
    const Source source = state_.whole_source();
    for (const auto& range : source.line_ranges) files.insert(range.origin.file);
    files.erase("");
    for (const std::string& file : files)
        failure.message = replace_all(failure.message, file, path_in_game(file));
    return failure;
}

void Console::restore(const Snapshot& snapshot) {
    static_cast<ConsoleState&>(state_) = snapshot.state;
    state_.events.clear();
    script_.restore(snapshot.heap);
    samples_.clear();
    is_picture_stale_ = true;
}

}  // namespace mote
