#include "runtime/netplay/side.hpp"

#include <algorithm>

#include "runtime/base/hash.hpp"

namespace mote {

void NetplaySide::receive(Time now) {
    constexpr int most_arrivals = 2048;
    now_ = now;
    for (int count = 0; count < most_arrivals && !end_; ++count) {
        const auto arrival = transport_->receive();
        if (!arrival) return;
        take(*arrival);
    }
}

int64_t NetplaySide::plan_frame(TrueGame& game, int seat, double lead, Time ping) {
    own_input_.suit_delay_to(ping);
    own_input_.add_to(inputs_, seat, present_, game);
    if (!slowdown_.begin_tick(lead) || present_ >= game.last_frame()) return present_;
    ++ticks_waited_;  // Until the frame has been shown.
    // Each frame that is not final holds a snapshot, even if its input is known.
    const bool may_go_on = present_ < inputs_.end() + Rollback::most_guessed_frames &&
                           present_ < final_frame_ + frames_per_second;
    return may_go_on ? present_ + 1 : present_;
}

void NetplaySide::run_true_game(TrueGame& game, int64_t limit) {
    limit = std::min({limit, inputs_.end(), final_frame_ + most_final_frames_in_a_tick});
    while (final_frame_ < limit && final_frame_ < game.last_frame()) {
        game.step(inputs_.for_console(final_frame_++));
        follow_true_frame(game);
    }
}

void NetplaySide::show_frame(TrueGame& game, int64_t target) {
    if (!rollback_) rollback_.emplace(builtins_, files_, game.console());
    rollback_->run_to(target, inputs_, final_frame_);
    Console& console = rollback_->console();
    if (console.frame() <= present_) return;
    present_ = console.frame();
    ticks_waited_ = 0;
    slowdown_.play(console.samples(), rollback_->sample_before());
}

void NetplaySide::fill_in(Update& update) const {
    update.present = present_;
    update.final_frame = final_frame_;
    for (int seat = 0; seat < seat_count; ++seat) update.needs[seat] = inputs_.end(seat);
}

// A whole state would not do, since it tells apart what is equal, such as one cart that was read twice.
StateCheck NetplaySide::check_of(Console& console) {
    const auto bytes_of = [](const auto& values) {
        return std::string_view(reinterpret_cast<const char*>(values.data()),
                                values.size() * sizeof values[0]);
    };
    ByteWriter heap;
    console.save_heap(heap);
    uint64_t hash = console.state().input.hash;
    for (const std::string_view part : {heap.bytes(), bytes_of(console.memory().bytes),
                                        bytes_of(console.picture()), bytes_of(console.samples())})
        hash = hash_of(part, hash);
    for (const TileMap& map : console.state().running.maps) hash = hash_of(bytes_of(map.cells), hash);
    return {console.frame(), hash};
}

}  // namespace mote
