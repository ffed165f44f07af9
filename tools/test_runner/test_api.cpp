// The calls that test files see. docs/guide/testing.md describes them.
#include <fmt/format.h>

#include "api/families.hpp"
#include "api/naming.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/lines.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/sound_names.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/machine/maths.hpp"
#include "tools/test_runner/compare.hpp"
#include "tools/test_runner/test_files.hpp"
#include "tools/test_runner/test_run.hpp"

namespace mote {
namespace {

// Setting up.

void cart(Call& call, TestRun& run, Value file, std::optional<Table> options) {
    Playthrough::Setup setup;
    const Table given = options ? *options : call.table();
    for (auto entry = call.next(given, {}); entry; entry = call.next(given, entry->key)) {
        const std::string key = text_of(entry->key);
        if (key == "seed") {
            setup.settings.seed = entry->value.integer();
        } else if (key == "cpu") {
            setup.settings.cpu = entry->value.integer();
        } else if (key == "param") {
            setup.settings.parameter = text_of(entry->value);
        } else if (key == "root") {
            setup.root = run.path_of(entry->value);
        } else {
            throw ScriptError(fmt::format("unknown option '{}'; there are seed, cpu, param and root", key));
        }
    }
    run.allowance.spend(4 * price::call);
    setup.cart = run.shared.cart(run.path_of(file), setup.root);
    run.choose_cart(std::move(setup));
}

// The arguments of test and checkpoint are a name, perhaps options, and a function.
template <auto add>
void declare(Call& call, TestRun& run) {
    run.allowance.spend(price::byte * std::ssize(call.expect(0, Type::string).string()));
    const bool has_options = call[1].is_table();
    TestRun::From from;
    if (has_options) {
        const Table options(call[1]);
        for (auto entry = call.next(options, {}); entry; entry = call.next(options, entry->key)) {
            const std::string key = text_of(entry->key);
            if (key != "from") throw ScriptError(fmt::format("unknown option '{}'; there is only from", key));
            if (!entry->value.is_string()) throw ScriptError("from must be the name of a checkpoint");
            from = readable(entry->value.string());
        }
    }
    (run.*add)(call, readable(call[0].string()), from, call.expect(has_options ? 2 : 1, Type::function));
}

void reboot(TestRun& run) {
    run.choose_cart(run.play().setup_with_saves());
}

// Playing.

Input input_of(Call& call, int index) {
    const std::string_view words = call.expect(index, Type::string).string();
    call.host<TestRun>().allowance.spend(price::byte * std::ssize(words));
    try {
        return parse_input(words);
    } catch (const std::invalid_argument& error) {
        throw ScriptError(error.what());
    }
}

void hold_for(TestRun& run, Input input, int frames) {
    for (; frames > 0; --frames) {
        run.step(input);
        input.moment = {};
    }
}

void step(TestRun& run, Value frames) {
    hold_for(run, {}, run.count_of("frame", frames, 1));
}

void hold(Call& call, TestRun& run) {
    hold_for(run, input_of(call, 0), run.count_of("frame", call[1], 1));
}

// How many updates a frame began, given the main loop before and after it. Starting up counts for none,
// although the console's clock ticks while it lasts. A cart that never flips is taken to have started after
// `longest_start`.
int updates_between(const Loop& before, const Loop& after) {
    if (after.is_in_callback() && !before.is_in_callback()) return 1;
    const bool had_started = before.is_in_callback() || before.has_flipped || before.time >= longest_start;
    return had_started ? after.updates - before.updates : 0;
}

// A cart that is paused or has ended has no updates, so each frame then counts as one.
void hold_for_updates(TestRun& run, Input input, int updates) {
    const ConsoleState& state = run.play().console().state();
    while (updates > 0) {
        const auto launches = state.game.launches;
        const Loop before = state.loop;
        run.step(input);
        input.moment = {};
        const int begun = updates_between(state.game.launches == launches ? before : Loop(), state.loop);
        const bool is_idle = state.menu.is_open || state.running.status != Status::running;
        updates -= std::max(begun, is_idle ? 1 : 0);
    }
}

void step_updates(TestRun& run, Value updates) {
    hold_for_updates(run, {}, run.count_of("update", updates, 1));
}

void hold_updates(Call& call, TestRun& run) {
    hold_for_updates(run, input_of(call, 0), run.count_of("update", call[1], 1));
}

// Unlike the above, this counts any reading of the buttons, even while the cart starts up, and waits a second
// at most.
void hold_for_one_update(TestRun& run, Input input) {
    const ConsoleState& state = run.play().console().state();
    const int updates = state.loop.updates;
    for (int frame = 0; frame < frames_per_second; ++frame) {
        run.step(input);
        input.moment = {};
        if (state.loop.updates != updates || state.menu.is_open || state.running.status != Status::running)
            return;
    }
}

void press(Call& call, TestRun& run) {
    const Input input = input_of(call, 0);
    hold_for_one_update(run, input);
    hold_for_one_update(run, {.held = {.mouse = {input.held.mouse.x, input.held.mouse.y}}});
}

Results wait_until(Call& call, TestRun& run) {
    call.expect(0, Type::function);
    run.count_of("frame", call[1], 0);
    return call.defer();
}

int frame(TestRun& run) {
    const int64_t frames = run.play().console().frame();
    if (frames > INT16_MAX) throw ScriptError(fmt::format("the frame count, {}, is past 32767", frames));
    return static_cast<int>(frames);
}

// Looking.

int pixel(TestRun& run, int x, int y) {
    if (x < 0 || x >= screen_side || y < 0 || y >= screen_side) {
        throw ScriptError(fmt::format("{},{} is off the screen", x, y));
    }
    const int colour = run.play().started().picture()[y * screen_side + x];
    return colour < 16 ? colour : 128 + colour % 16;
}

template <int size>
Results peek(Call& call, TestRun& run, int address, std::optional<int> count) {
    const Memory& memory = run.play().started().memory();
    call.charge(std::max(count.value_or(1) - 1, 0));
    return call.many_results(count.value_or(1),
                             [&](int i) { return memory.peek_number(address + size * i, size); });
}

void poke(Call& call, TestRun& run, int address) {
    call.charge(2 * call.count());
    for (const Value value : call.from(1)) run.play().started().memory().poke(address++, value.integer());
}

Table printed(Call& call, TestRun& run) {
    run.play().started();
    const Table lines = call.table();
    for (const Line& line : split_lines("", run.play().output())) {
        run.allowance.spend(price::entry + price::byte * std::ssize(line.text));
        call.set(lines, line.number, call.string(to_p8scii(line.text)));
    }
    return lines;
}

Results playing(Call& call, TestRun& run, Value wanted) {
    const ConsoleState& state = run.play().started().state();
    const Assets& assets = state.running.cart->assets;
    run.allowance.spend(std::ssize(assets.sounds) + std::ssize(assets.samples));
    // Otherwise a test that a sound has stopped would pass for ever on a misspelt name.
    if (wanted.is_string() && !index_of(assets.sounds, wanted.string()) &&
        !index_of(assets.samples, wanted.string()))
        refuse_unknown(call, no_such_sound(wanted.string(), assets),
                       assets.sounds.size() + assets.samples.size());

    std::vector<Value> sounds;
    for (int channel = 0; channel < channel_count; ++channel) {
        const int sound = channel_sound(state.machine, channel);
        if (sound >= 0)
            sounds.push_back(sound < sfx_count ? sound : call.string(assets.sounds[sound - sfx_count].name));
    }
    for (const SampleVoice& voice : state.machine.audio.samples) {
        if (voice.sample != SampleVoice::idle)
            sounds.push_back(call.string(assets.samples[voice.sample].name));
    }
    if (!wanted.is_nil()) return call.results(std::ranges::count(sounds, wanted) > 0);

    const Table list = call.table();
    for (int index = 0; const Value sound : sounds) call.set(list, ++index, sound);
    return call.results(list);
}

Value playing_music(Call& call, TestRun& run) {
    const ConsoleState& state = run.play().started().state();
    const Music& music = state.machine.audio.music;
    if (!music.playing()) return {};
    return music.song == Music::none ? music.pattern
                                     : call.string(state.running.cart->assets.songs[music.song].name);
}

// An update that is still running counts too. Otherwise a cart that never finishes one would seem to use no
// CPU.
std::pair<Fixed, Fixed> cpu(TestRun& run) {
    const ConsoleState& state = run.play().console().state();
    CpuUse use = state.cpu;
    if (state.loop.holds_screen && state.loop.frames_since_flip > 0) {
        use.note(state.loop.used * FIX_ONE / state.cycles_per_period());
    }
    if (use.flips == 0) throw ScriptError("the cart has not finished a frame yet");
    return {use.peak, use.last};
}

// Judging.

void expect(Call& call, TestRun& run, Value got, Given<Value> want, Value about) {
    if (call.count() == 0) throw ScriptError("expect needs a value");
    if (!want) {
        if (!got.truthy())
            throw ScriptError(fmt::format("got {}, want something true", got.is_nil() ? "nil" : "false"));
    } else if (const auto difference =
                   describe_difference(run.cart_proxy(), run.allowance, call, got, *want)) {
        throw ScriptError((about.is_nil() ? "" : text_of(about) + ": ") + *difference);
    }
}

void expect_screen(Call& call, TestRun& run) {
    const std::string name(call.expect(0, Type::string).string());
    Console& console = run.play().started();
    if (console.frame() == 0) throw ScriptError("nothing is on the screen before the first step");
    run.allowance.spend(price::file);
    run.shared.goldens.check_screen(name, console.picture(), run.result);
}

void expect_sound(Call& call, TestRun& run) {
    const std::string name(call.expect(0, Type::string).string());
    const std::vector<int16_t> sound = run.play().take_sound();
    if (sound.empty()) throw ScriptError("no frame has been played for expect_sound to hear");
    run.allowance.spend(price::file);
    run.shared.goldens.check_sound(name, sound, run.result);
}

void expect_cpu(Call& call, TestRun& run) {
    const Fixed ceiling = call.expect(0, Type::number).number();
    const Fixed peak = cpu(run).first;
    if (peak <= ceiling) return;
    throw ScriptError(
        fmt::format("a frame used {} of the CPU, want at most {}", to_text(peak), to_text(ceiling)));
}

// The test's own forms of a few of the console's calls.

void printh(TestRun& run, Value value) {
    if (run.result.output.size() < longest_output) run.result.output += readable(text_of(value)) + "\n";
}

Results rnd(Call& call, TestRun& run, Given<Value> limit) {
    if (limit && limit->is_table()) return call.defer();
    const uint32_t range = limit ? limit->number().raw : FIX_ONE;
    return call.results(range == 0 ? Fixed{} : Fixed::bits(next_random(run.random_state) % range));
}

void srand(TestRun& run, Fixed seed) {
    seed_random(run.random_state, seed);
}

constexpr Builtin builtins_of_tests[] = {
    {.name = "cart",
     .signature = "file, [options]",
     .doc = "Name the cart to test. The options are seed, cpu, param and root.",
     .call = from_lua<cart>},
    {.name = "test",
     .signature = "name, [options], body",
     .doc = "Add a test, which starts from a fresh boot, or with the option from, from that checkpoint.",
     .call = from_lua<declare<&TestRun::add_test>>},
    {.name = "checkpoint",
     .signature = "name, [options], body",
     .doc = "Name the moment that a function plays up to. It is played once, for all the tests that start "
            "from it.",
     .call = from_lua<declare<&TestRun::add_checkpoint>>},
    {.name = "reboot",
     .doc = "Switch the console off and on, keeping the test's saves.",
     .call = from_lua<reboot>},
    {.name = "step", .signature = "[frames]", .doc = "Run frames with nothing held.", .call = from_lua<step>},
    {.name = "hold",
     .signature = "buttons, [frames]",
     .doc = "Run frames with buttons held, such as \"right x\".",
     .call = from_lua<hold>},
    {.name = "step_updates",
     .signature = "[updates]",
     .doc = "Run a number of the cart's updates with nothing held, whatever its frame rate.",
     .call = from_lua<step_updates>},
    {.name = "hold_updates",
     .signature = "buttons, [updates]",
     .doc = "Run a number of the cart's updates with buttons held, whatever its frame rate.",
     .call = from_lua<hold_updates>},
    {.name = "press",
     .signature = "buttons",
     .doc = "Hold buttons for one update, and let go for the next.",
     .call = from_lua<press>},
    {.name = "replay",
     .signature = "file",
     .doc = "Play an input file to its end.",
     .call = from_lua<test_files::replay>},
    {.name = "record",
     .signature = "file",
     .doc = "Write what has been played since the boot as an input file.",
     .call = from_lua<test_files::record>},
    {.name = "load_state",
     .signature = "file",
     .doc = "Go on from a state of the cart.",
     .call = from_lua<test_files::load_state>},
    {.name = "save_state",
     .signature = "file",
     .doc = "Write the present moment as a state.",
     .call = from_lua<test_files::save_state>},
    {.name = "wait_until",
     .signature = "condition, [limit], [buttons]",
     .doc =
         "Run frames until a function gives true, or fail after the limit, by default 600. Returns how many.",
     .call = from_lua<wait_until>,
     .lua = R"(
        local hold, assert = hold, assert
        return function(condition, limit, buttons)
          limit = limit or 600
          for frames = 0, limit do
            if (condition()) return frames
            if (frames < limit) hold(buttons or "-")
          end
          assert(false, "the condition was still false after " .. limit .. " frames")
        end)"},
    {.name = "frame", .doc = "How many frames have run.", .call = from_lua<frame>},
    {.name = "pixel",
     .signature = "x, y",
     .doc = "The colour that the screen shows there.",
     .call = from_lua<pixel>},
    {.name = "peek",
     .signature = "address, [count]",
     .doc = "Read bytes of the cart's memory.",
     .call = from_lua<peek<1>>},
    {.name = "peek2",
     .signature = "address, [count]",
     .doc = "Read 16-bit numbers.",
     .call = from_lua<peek<2>>},
    {.name = "peek4",
     .signature = "address, [count]",
     .doc = "Read 32-bit numbers.",
     .call = from_lua<peek<4>>},
    {.name = "poke",
     .signature = "address, ...",
     .doc = "Write bytes of the cart's memory.",
     .call = from_lua<poke>},
    {.name = "printed",
     .doc = "A list of the lines that the cart has written with printh.",
     .call = from_lua<printed>},
    {.name = "playing",
     .signature = "[sound]",
     .doc = "A list of the sounds that are playing, by number or name; or whether one of them is.",
     .call = from_lua<playing>},
    {.name = "playing_music",
     .doc = "The pattern or the name of the music, or nil.",
     .call = from_lua<playing_music>},
    {.name = "cpu",
     .doc = "The share of the CPU that the heaviest frame used, and the last.",
     .call = from_lua<cpu>},
    {.name = "expect",
     .signature = "got, [want], [about]",
     .doc = "Fail unless two values are equal, comparing tables by their contents; or unless one is true.",
     .call = from_lua<expect>},
    {.name = "expect_screen",
     .signature = "name",
     .doc = "Compare the screen with a golden.",
     .call = from_lua<expect_screen>},
    {.name = "expect_sound",
     .signature = "name",
     .doc = "Compare the sound since the start, or since the last such call, with a golden.",
     .call = from_lua<expect_sound>},
    {.name = "expect_cpu",
     .signature = "ceiling",
     .doc = "Fail if any frame so far has used more than this share of the CPU.",
     .call = from_lua<expect_cpu>},
    {.name = "printh",
     .signature = "text",
     .doc = "Write a line, which is shown if the test fails.",
     .call = from_lua<printh>},
    {.name = "rnd",
     .signature = "[limit]",
     .doc = "As in a cart, from a generator of the test's own.",
     .call = from_lua<rnd>,
     .lua = "local rnd = ... return function(list) return list[rnd(#list) \\ 1 + 1] end"},
    {.name = "srand", .signature = "seed", .doc = "Seed the test's own generator.", .call = from_lua<srand>},
};

}  // namespace

std::span<const Builtin> test_builtins() {
    return builtins_of_tests;
}

}  // namespace mote
