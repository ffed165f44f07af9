#include "runtime/replay/state_checks.hpp"

#include <algorithm>
#include <set>

#include "runtime/base/file_names.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/console/saves.hpp"

namespace mote {
namespace {

// These are well past what a cart can reach. They keep a state from making each frame slow.
constexpr size_t most_in_a_list = 2048;
constexpr size_t longest_name = 1 << 16;

void check_clock(const ConsoleState& state) {
    constexpr Expect expect{"its clock is impossible"};
    constexpr int64_t longest_play = int64_t{1} << 40;
    expect.within(state.frame, 0, longest_play);
    expect.within(state.settings.date, INT64_MIN / 2, INT64_MAX / 2);
    expect.within(state.cpu.flips, 0, longest_play);
    expect.that(state.cpu.last.raw >= 0 && state.cpu.peak.raw >= 0);
    expect.count(state.game.launches);
    expect.that(state.game.launches > 0 || state.game.next);
}

void check_loop(const Loop& loop) {
    constexpr Expect expect{"the main loop is in an impossible state"};
    expect_data(!loop.is_paused, "a frame is stopped half way");
    expect.up_to(loop.stage, Loop::Stage::own_loop);
    expect.up_to(loop.phase, Loop::Phase::in_menu_item);
    expect.that(loop.pace.fps == 15 || loop.pace.fps == 30 || loop.pace.fps == 60);
    for (const int count : {loop.time, loop.updates, loop.updates_this_pass, loop.frames_since_flip,
                            loop.collections, loop.bytes_collected})
        expect.count(count);
    expect.within(loop.frames_to_wait, -frames_per_second, frames_per_second);
    expect.within(loop.budget, INT32_MIN, int64_t{cycles_per_frame} * 4 * most_cpu);
    for (const int64_t cycles : {loop.used, loop.system_used, loop.used_before_update})
        expect.within(cycles, 0, most_cycles_counted);
}

void check_menu(const PauseMenu& menu) {
    constexpr Expect expect{"the pause menu is in an impossible state"};
    expect.within(menu.selected, 0, PauseMenu::slot_count + 2);
    expect.within(menu.calling_slot, 0, PauseMenu::slot_count);
    expect.that(!menu.breadcrumb || menu.breadcrumb->size() <= longest_name);
    for (const auto& item : menu.items) expect.that(!item || item->label.size() <= longest_name);
}

void check_devkit(const Devkit& devkit) {
    constexpr Expect expect{"its input is impossible"};
    for (const int distance : {devkit.coming_motion.wheel, devkit.coming_motion.x, devkit.coming_motion.y})
        expect.within(distance, INT16_MIN, INT16_MAX);
    for (const Devkit::Stream* stream : {&devkit.dropped_file, &devkit.dropped_image})
        expect.that(!stream->bytes || stream->read <= stream->bytes->size());
    constexpr size_t most_typed = 1 << 20;  // Each character that the cart takes moves all the rest.
    expect.that(devkit.typed.size() <= most_typed);
}

// Its places in the text need no check, since the printer compares them with the text that it is given.
void check_print(const WaitingPrint& waiting) {
    constexpr Expect expect{"a waiting print is in an impossible state"};
    constexpr int farthest = 1 << 26;
    constexpr int largest = 1024;
    const PrintJob& job = waiting.job;
    const BuiltInSizes& font = job.built_in;
    for (const Point point :
         {job.extent, job.position, job.home, job.last_corner, Point{job.margin, job.lowest_bottom}}) {
        for (const int place : {point.x, point.y}) expect.within(place, -farthest, farthest);
    }
    for (const Point move : {font.offset, job.decoration.value_or(Point{})}) {
        for (const int distance : {move.x, move.y}) expect.within(distance, -largest, largest);
    }
    for (const int size :
         {waiting.flips_left, job.repeats, job.delay, job.wrap_edge, job.line_height, job.last_advance,
          job.width.value_or(0), job.height.value_or(0), job.tab_width.value_or(0), font.width,
          font.wide_width, font.height, font.tab_width})
        expect.within(size, 0, largest);
    expect.up_to(job.tall_letters, TallLetters::upper_case);
}

void check_running(const CartState& running, bool has_started) {
    constexpr Expect expect{"the running cart is in an impossible state"};
    expect.up_to(running.status, Status::failed);
    expect.up_to(running.request, CartState::Request::shut_down);
    expect.that((running.status == Status::failed) == running.failure.has_value());
    expect.that(running.missing_cart.size() <= longest_name);
    const auto is_colour = [](uint8_t pixel) { return pixel < palette.size(); };
    expect.that(!running.label ||
                (running.label->size() == sizeof(Picture) && std::ranges::all_of(*running.label, is_colour)));
    if (has_started || !running.maps.empty()) check_played_maps(running.maps, running.cart->assets);
    check_painted_frames(running.painted, running.cart->assets);
    for (const auto& waiting : running.waiting_prints) {
        if (waiting) check_print(*waiting);
    }
}

void check_save(const SaveId& id, const Save& save) {
    const size_t size = Save(id).bytes.size();
    using enum Save::Mark;
    bool is_sound = save.bytes.size() == size && save.original.size() == size && save.marks.size() == size;
    for (Save::Mark before = not_stored; const Save::Mark mark : save.marks) {
        is_sound &= mark <= starts_range || (mark == continues_range && before != not_stored);
        before = mark;
    }
    // Values must be such as a file can hold.
    if (!save.values.empty()) {
        const auto written = id.is_of_values() ? parse_save(id, to_text(id, save)) : std::nullopt;
        is_sound &= written && written->save == save;
    }
    expect_data(is_sound, "it holds an impossible save");
}

// The file of a cstore save is named by a hash, but that of cartdata has the save's own name.
bool is_save_name(const SaveId& id) {
    return id.is_cstore() ? id.name.size() <= longest_name : is_cartdata_name(id.name);
}

void check_saves(const GameSaves& saves, const Cart& game) {
    constexpr Expect expect{"a save has an impossible name"};
    expect.that(saves.cartdata_id.empty() || is_cartdata_id(saves.cartdata_id));
    expect.that(std::ranges::all_of(saves.cartdata_ids, is_cartdata_id));
    for (const auto& [name, open] : saves.open) {
        expect.that(name == open.id.name && is_save_name(open.id));
        expect_data(open.save && folder_of(open.id.game->path) == folder_of(game.path),
                    "it holds an impossible save");
        check_save(open.id, *open.save);
    }
}

void check_output(const OutputTotals& output) {
    constexpr Expect expect{"its counts of output are impossible"};
    expect.within(output.bytes, 0, INT32_MAX);
    expect.count(output.captures);
    expect.that(output.capture_name.size() <= longest_name);
}

void check_lists(const ConsoleState& state) {
    for (const size_t size :
         {state.game.trail.size(), state.saves.open.size(), state.saves.found_missing.size(),
          state.saves.cartdata_ids.size(), state.output.files.size(), state.output.warnings.size()})
        expect_data(size <= most_in_a_list, "there are too many things");
    expect_data(limit::includes.allows(state.running.modules.size()), "there are too many modules");
    for (const Launch& launch : state.game.trail)
        expect_data(launch.breadcrumb.size() <= longest_name, "a breadcrumb is too long");
}

// A cart that is used in many places is checked once.
void check_carts(const ConsoleState& state) {
    std::set<const Cart*> carts;
    // A module is never there twice, so the whole source is no larger than the state.
    for (const auto& module : state.running.modules)
        expect_data(carts.insert(module.get()).second, "a module is there twice");
    carts.insert({state.game.first_cart.get(), state.running.cart.get()});
    if (state.game.next) carts.insert(state.game.next->cart.get());
    for (const Launch& launch : state.game.trail) carts.insert(launch.cart.get());
    for (const auto& [name, open] : state.saves.open) {
        carts.insert(open.id.game.get());
        if (open.id.cart) carts.insert(open.id.cart.get());
    }
    expect_data(!carts.contains(nullptr), "there is no cart");
    for (const Cart* cart : carts) check_carried_cart(*cart);
}

}  // namespace

void check_state(const ConsoleState& state) {
    check_lists(state);
    check_carts(state);
    check_clock(state);
    check_loop(state.loop);
    check_menu(state.menu);
    check_devkit(state.input.devkit);
    check_running(state.running, !state.game.next);
    check_saves(state.saves, *state.game.first_cart);
    check_output(state.output);
    check_audio(state.machine.audio, state.running.cart->assets);
    Expect{"tline has an impossible scale"}.within(state.machine.tline_bits, 0, 31);
}

}  // namespace mote
