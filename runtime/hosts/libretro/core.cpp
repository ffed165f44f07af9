// The functions that a libretro front end calls.
#include <libretro.h>

#include "api/api.hpp"
#include "runtime/base/text.hpp"
#include "runtime/hosts/libretro/controls.hpp"
#include "runtime/hosts/libretro/first_cart.hpp"
#include "runtime/hosts/libretro/states.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/cart_files.hpp"
#include "runtime/session/run/live_settings.hpp"

using namespace mote;

namespace {

void write_log(const std::string& text, bool is_problem);
void complain(const std::string& text);

// The game that the front end has loaded. The cart gets no standard input, since that is the front end's.
struct Content {
    // With an empty `save_folder`, nothing is saved.
    Content(const std::shared_ptr<const Cart>& cart, const std::string& save_folder, const Settings& settings)
        : carts(cart->path, ""),
          saves(save_folder, carts, complain),
          driver(builtins(), storage, cart,
                 {.settings = settings, .repeats = EffectQueue::Repeats::exactly, .saves = saves.store()}),
          files(save_folder, 1, [](const std::string& line) { write_log(line + "\n", true); }, {}) {}

    NetplayCarts carts;
    NetplaySaves saves;
    ComposedStorage storage{carts, saves, empty_storage()};
    Driver driver;
    CartFiles files;
    States states{driver, carts, saves};
    int steps = 0;
    int64_t last_frame_on = 0;               // The last before the cart shut down.
    std::optional<bool> is_second_instance;  // It is known from the first frame on.
};

// libretro's functions take no handle, so this state is global, and each loaded library is one console.
struct Core {
    retro_environment_t environment = nullptr;
    retro_video_refresh_t show = nullptr;
    retro_audio_sample_batch_t play = nullptr;
    retro_input_poll_t poll = nullptr;
    retro_input_state_t input = nullptr;
    retro_log_callback logger{};

    std::unique_ptr<Content> game;
    Colours colours;
    std::vector<int16_t> stereo;
} core;

template <class T>
bool tell(unsigned command, T value) {
    return core.environment(command, &value);
}

template <class T>
T ask(unsigned command, T answer = {}) {
    return core.environment(command, static_cast<void*>(&answer)) ? answer : T{};
}

std::string option(const char* key) {
    const char* value = ask(RETRO_ENVIRONMENT_GET_VARIABLE, retro_variable{key}).value;
    return value != nullptr ? value : "";
}

retro_savestate_context state_context() {
    return ask<retro_savestate_context>(RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT);
}

int cpu_option() {
    return static_cast<int>(parse_count(option("mote_cpu")).value_or(1));
}

void write_log(const std::string& text, bool is_problem) {
    if (core.logger.log == nullptr) return is_problem ? write_error(text) : write_output(text);
    core.logger.log(is_problem ? RETRO_LOG_WARN : RETRO_LOG_INFO, "%s", without_control_codes(text).c_str());
}

void complain(const std::string& text) {
    constexpr unsigned frames_shown = 5 * frames_per_second;
    write_log(text + "\n", true);
    tell(RETRO_ENVIRONMENT_SET_MESSAGE, retro_message{text.c_str(), frames_shown});
}

// Runs `work`, and shows any exception as a message, since none may cross into the front end.
template <class Work>
bool attempt(Work work, const std::string& message_start = "") {
    try {
        return work();
    } catch (const std::exception& error) {
        complain(message_start + error.what());
        return false;
    }
}

void open_game(const char* path) {
    Settings settings;
    if (const auto seed = parse_count(option("mote_seed"))) {
        settings.seed = static_cast<uint32_t>(*seed);
    } else {
        settings = live_settings();
    }
    settings.cpu = cpu_option();
    const auto* folder = ask<const char*>(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY);
    const std::string saves = folder != nullptr && *folder != '\0' ? with_slashes(folder) + "/mote" : "";
    core.game = std::make_unique<Content>(first_cart_of(with_slashes(path)), saves, settings);
}

// Carries out the cart's effects. Requests to record video or sound are left to the front end.
void carry_out(const Driver::Effects& effects) {
    for (const Event& event : effects) {
        switch (event.kind) {
            case Event::Kind::output: write_log(event.data, false); break;
            case Event::Kind::warning: write_log(event.data + "\n", true); break;
            case Event::Kind::failure: write_log(event.data, true); break;
            case Event::Kind::notice: complain(event.data); break;
            default:
                if (!core.game->saves.is_guest()) core.game->files.carry_out(event);
        }
    }
}

// Run-ahead may use a second instance of the core, which only shows what is about to happen. The sign of one
// is that the front end says, from the first frame, that it will never want its sound.
bool is_second_instance() {
    constexpr int hard_disable_audio = 8;
    std::optional<bool>& known = core.game->is_second_instance;
    if (!known) known = (ask<int>(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE) & hard_disable_audio) != 0;
    return *known;
}

// In netplay, a cart may shut down on a wrong guess of the others' buttons.
bool has_shut_down_for_good(const Console& console) {
    Content& game = *core.game;
    if (console.status() == Status::shut_down)
        return !game.states.is_in_netplay() ||
               console.frame() > game.last_frame_on + States::longest_rollback;
    game.last_frame_on = console.frame();
    return false;
}

void present(Console& console) {
    to_colours(console.picture(), core.colours);
    core.show(core.colours.data(), screen_side, screen_side, screen_side * sizeof core.colours[0]);

    const auto samples = console.samples();
    core.stereo.resize(2 * samples.size());
    for (size_t i = 0; i < samples.size(); ++i) core.stereo[2 * i] = core.stereo[2 * i + 1] = samples[i];
    core.play(core.stereo.data(), samples.size());
}

}  // namespace

unsigned retro_api_version() {
    return RETRO_API_VERSION;
}

void retro_get_system_info(retro_system_info* info) {
    // A cart may include, require and load the files beside it, so it is read from its path. A zip is
    // left to us, since RetroArch would take one cart out of it, and delete any file of that name beside it.
    *info = {.library_name = "Mote",
             .library_version = MOTE_VERSION,
             .valid_extensions = "cart|p8|png|rom|lua|zip",
             .need_fullpath = true,
             .block_extract = true};
}

void retro_get_system_av_info(retro_system_av_info* info) {
    *info = {{screen_side, screen_side, screen_side, screen_side, 1}, {frames_per_second, sample_rate}};
}

void retro_set_environment(retro_environment_t environment) {
    core.environment = environment;
    static retro_variable options[] = {
        {"mote_cpu", "CPU budget, times PICO-8's; 1|2|4|8|16"},
        {"mote_seed", "Random seed (restart); new|0|1|2|3"},
        {},
    };
    environment(RETRO_ENVIRONMENT_SET_VARIABLES, options);
}

void retro_set_video_refresh(retro_video_refresh_t show) {
    core.show = show;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t play) {
    core.play = play;
}

void retro_set_input_poll(retro_input_poll_t poll) {
    core.poll = poll;
}

void retro_set_input_state(retro_input_state_t input) {
    core.input = input;
}

void retro_init() {
    core.logger = ask<retro_log_callback>(RETRO_ENVIRONMENT_GET_LOG_INTERFACE);
}

void retro_deinit() {
    retro_unload_game();
}

bool retro_load_game(const retro_game_info* content) {
    return attempt([&] {
        if (content == nullptr || content->path == nullptr)
            throw std::runtime_error("Mote needs a cart's path");
        if (!tell(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, RETRO_PIXEL_FORMAT_XRGB8888))
            throw std::runtime_error("Mote needs 32-bit colour");
        core.environment(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, describe_controls().data());
        open_game(content->path);
        return true;
    });
}

void retro_unload_game() {
    if (core.game) carry_out(core.game->driver.finish());
    core.game.reset();
}

void retro_run() {
    attempt([] {
        Console& console = core.game->driver.console();
        core.game->states.pass_frame();
        if (!core.game->states.is_in_netplay() && ask<bool>(RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE))
            console.set_cpu(cpu_option());
        core.poll();
        const Input input = read_controls(core.input, (console.memory()[at::devkit] & 0x1) != 0);
        if (is_second_instance()) {
            // Its frames never really happen, so the driver must not hear of their saves and output.
            console.step(visible_input(input, console.memory()));
            present(console);
            return true;
        }
        carry_out(core.game->driver.step_live(input));
        if (++core.game->steps % (frames_per_second / 2) == 0) core.game->files.flush();
        present(console);
        if (has_shut_down_for_good(console)) core.environment(RETRO_ENVIRONMENT_SHUTDOWN, nullptr);
        return true;
    });
}

void retro_reset() {
    attempt([] {
        core.game->states.reset();
        return true;
    });
}

size_t retro_serialize_size() {
    return core.game ? core.game->states.size() : 0;
}

bool retro_serialize(void* data, size_t size) {
    const auto save = [&] {
        core.game->states.save({static_cast<char*>(data), size}, state_context());
        return true;
    };
    return core.game && attempt(save, "Cannot save the state: ");
}

bool retro_unserialize(const void* data, size_t size) {
    const auto load = [&] {
        const bool was_guest = core.game->saves.is_guest();
        core.game->states.load({static_cast<const char*>(data), size}, state_context());
        if (core.game->states.is_in_netplay()) return true;  // The host's CPU budget is in the state.
        core.game->driver.console().set_cpu(cpu_option());   // The front end's menu must stay true.
        if (!was_guest && core.game->saves.is_guest())
            complain("This state is of another player's game, so nothing is saved until you reset");
        return true;
    };
    return core.game && attempt(load, "Cannot load the state: ");
}

void* retro_get_memory_data(unsigned id) {
    return core.game && id == RETRO_MEMORY_SYSTEM_RAM ? &core.game->driver.console().memory()[0] : nullptr;
}

size_t retro_get_memory_size(unsigned id) {
    return retro_get_memory_data(id) != nullptr ? sizeof(Memory) : 0;
}

unsigned retro_get_region() {
    return RETRO_REGION_NTSC;
}

// A front end requires the remaining functions to exist, but Mote has no use for them.

void retro_set_audio_sample(retro_audio_sample_t /*play*/) {}
void retro_set_controller_port_device(unsigned /*port*/, unsigned /*device*/) {}
void retro_cheat_reset() {}
void retro_cheat_set(unsigned /*index*/, bool /*enabled*/, const char* /*code*/) {}

bool retro_load_game_special(unsigned /*type*/, const retro_game_info* /*contents*/, size_t /*count*/) {
    return false;
}
