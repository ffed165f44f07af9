#include "runtime/console/console.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/hash.hpp"
#include "runtime/inspect/profile_report.hpp"
#include "runtime/console/program.hpp"
#include "runtime/console/saves.hpp"
#include "runtime/machine/audio.hpp"

namespace mote {
namespace {

constexpr size_t longest_typed_queue = 256;

int32_t peek(void* system, int address, int size) {
    return static_cast<System*>(system)->machine.memory.peek_number(address, size).raw;
}

uint64_t hash_with(const Input& input, uint64_t hash) {
    const auto& [held, moment] = input;
    hash = hash_of({reinterpret_cast<const char*>(held.pads.data()), held.pads.size()}, hash);
    if (input == Input{.held = {.pads = held.pads}}) return hash;  // Most frames have only buttons.
    return hash_of(fmt::format("{} {} {} {} {} {} {} {}|{}|{}|{}|{}", held.mouse.x, held.mouse.y, held.mouse.buttons,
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
    if (is_keyboard_on && devkit.typed.size() < longest_typed_queue) devkit.typed += moment.typed;
    if (!moment.pasted.empty()) devkit.clipboard = moment.pasted;
    take_drop(devkit.dropped_file, moment.dropped_file);
    take_drop(devkit.dropped_image, moment.dropped_image);
}

}  // namespace

Console::Console(const Builtins& builtins, Storage& storage, std::shared_ptr<const Cart> cart,
                 const Settings& settings)
    : builtins_(builtins), script_({&system_, peek}, lua_bytes) {
    system_.settings = settings;
    system_.parameter = settings.parameter;
    system_.storage = &storage;
    system_.game = cart;
    system_.cart = std::move(cart);
    system_.restart();
}

void Console::step(const Input& input) {
    system_.events.clear();
    if (system_.next) launch();
    take_input(input);

    if (system_.menu.is_open) {
        run_menu();
    } else {
        if (system_.status == Status::running && --system_.loop.frames_to_wait <= 0) run_period();
        if (system_.loop.is_ready) return;
        if (system_.pause_button.opens_menu(status() == Status::running, system_.loop.frames_since_flip == 0,
                                            system_.machine.memory[at::suppress_pause])) {
            system_.open_menu();
        }
    }
    save_cartdata_if_changed(system_);
    make_sound();
    ++system_.frame;
    is_picture_stale_ = true;
}

void Console::reset(std::shared_ptr<const Cart> cart) {
    save_cartdata_if_changed(system_);
    system_.cartdata_id.clear();
    system_.machine = {};
    system_.trail.clear();
    system_.input_hash = hash_of("reset", system_.input_hash);
    system_.next = Launch{std::move(cart), system_.settings.parameter};
}

bool Console::step_until_ready() {
    if (system_.next) launch();
    system_.loop.stops_when_ready = true;
    step();
    system_.loop.stops_when_ready = false;
    return system_.loop.is_ready;
}

void Console::take_input(const Input& input) {
    system_.input_hash = hash_with(input, system_.input_hash);
    const int devkit_flags = system_.machine.memory[at::devkit];
    Pads pads = input.held.pads;
    if ((devkit_flags & 0x3) == 0x3)
        pads[0] |= (input.held.mouse.buttons & 0x7) << static_cast<int>(Button::o);
    system_.buttons.feed(pads);
    gather(system_.devkit, input, (devkit_flags & 0x1) != 0);

    const bool is_down =
        std::ranges::any_of(pads, [](uint8_t pad) { return (pad & bit(Button::pause)) != 0; });
    system_.pause_button.feed(is_down, system_.menu.is_open);
}

void Console::run_menu() {
    PauseMenu& menu = system_.menu;
    Memory& memory = system_.machine.memory;
    system_.buttons.read(memory, frames_per_second);
    uint8_t pressed = 0;
    for (int player = 0; player < player_count; ++player) pressed |= system_.buttons.pressed(player);
    const auto choice = menu.press(pressed);
    if (!choice) return;

    menu.is_open = false;
    system_.buttons.ignore_held();
    system_.devkit.typed.clear();
    using Kind = PauseMenu::Choice::Kind;
    if (choice->kind == Kind::reset) system_.restart();
    if (choice->kind == Kind::go_back) system_.go_back();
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
    run_period();
}

void Console::launch() {
    System& s = system_;
    save_cartdata_if_changed(s);
    s.cart = s.next->cart;
    s.parameter = s.next->parameter;
    const bool keeps_screen = s.next->keeps_screen;
    s.next.reset();
    ++s.launches;

    s.rom = stored_rom(s, cstore_id(s, s.cart));
    s.modules.clear();
    s.maps = s.cart->assets.maps;
    Memory& memory = s.machine.memory;
    std::ranges::copy(s.rom, &memory[0]);
    std::fill(&memory[at::cartdata], &memory[keeps_screen ? at::draw_palette : at::gpio], 0);
    if (!keeps_screen) std::fill(&memory[at::screen], &memory[at::upper], 0);
    s.reset_registers();
    reset_audio(s.machine);

    s.loop = {};
    s.menu = {};
    if (!s.trail.empty()) s.menu.breadcrumb = s.trail.back().breadcrumb;
    s.buttons.ignore_held();
    s.waiting_prints = {};
    s.cartdata_id.clear();
    s.cartdata_ids.clear();
    s.failure.reset();
    s.status = Status::running;

    script_.open(s.is_mote_cart() ? builtins_.mote : builtins_.pico8);
    if (profiler_ != nullptr) {
        profiler_->begin_program([this](int line) { return function_label(system_.whole_source(), line); });
        script_.observe(*profiler_);
    }
    if (const auto fault = start_program(script_, *s.cart, s.coverage_of(s.cart))) fail(*fault);
}

void Console::finish(Status status) {
    system_.status = status;
    system_.shown = capture_screen(system_.machine.memory);
    system_.menu.items = {};
}

void Console::fail(const Fault& fault) {
    finish(Status::failed);
    system_.failure = system_.explain(fault);
    system_.events.push_back({.kind = Event::Kind::failure, .data = report(*system_.failure)});
    system_.shown = failure_screen(*system_.failure);
    reset_audio(system_.machine);
}

void Console::make_sound() {
    const auto count = static_cast<int>(samples_before(system_.frame + 1) - samples_before(system_.frame));
    samples_.resize(is_heard_ ? count : 0);
    constexpr int plays_under_menu = 2;
    if (system_.menu.is_open && system_.machine.memory[at::audio_pause] != plays_under_menu) {
        std::ranges::fill(samples_, 0);
    } else if (is_heard_) {
        render_audio(system_.machine, system_.cart->assets, samples_);
    } else {
        skip_audio(system_.machine, system_.cart->assets, count);
    }
}

const Picture& Console::picture() {
    if (is_picture_stale_) {
        render(system_.shown, picture_);
        if (system_.menu.is_open) system_.menu.draw(picture_);
        is_picture_stale_ = false;
    }
    return picture_;
}

void Console::save(Snapshot& snapshot) {
    snapshot.system = system_;
    script_.save(snapshot.heap);
}

void Console::restore(const Snapshot& snapshot) {
    CartCoverage* const coverage = system_.coverage;
    system_ = snapshot.system;
    system_.coverage = coverage;
    system_.events.clear();
    script_.restore(snapshot.heap);
    samples_.clear();
    is_picture_stale_ = true;
}

}  // namespace mote
