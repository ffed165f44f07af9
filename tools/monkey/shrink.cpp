#include "tools/monkey/shrink.hpp"

#include <algorithm>
#include <numeric>

namespace mote::monkey {
namespace {

// Proving that a cart is stuck takes 30 seconds of its time, so trials first settle for less.
constexpr int brief_patience = 20;

// Where a stuck cart happens to be in its loop says nothing, so that is not compared.
bool is_same(const Finding& a, const Finding& b) {
    return a.is_stuck == b.is_stuck &&
           (a.is_stuck || (a.failure.place == b.failure.place && a.failure.message == b.failure.message));
}

// Each input that is `hands` with one thing let go.
std::vector<Move::Hands> simpler_than(const Move::Hands& hands) {
    std::vector<Move::Hands> list;
    const auto add = [&](auto change) {
        Move::Hands simpler = hands;
        change(simpler);
        if (simpler != hands) list.push_back(simpler);
    };
    add([](Move::Hands& h) { h.pads = {h.pads[0]}; });
    for (int player = 0; player < player_count; ++player) {
        for (int button = 0; button < button_count; ++button)
            add([&](Move::Hands& h) { h.pads[player] &= ~(1 << button); });
    }
    add([](Move::Hands& h) { h.mouse_x = h.mouse_y = 0; });
    add([](Move::Hands& h) { h.motion_x = h.motion_y = 0; });
    add([](Move::Hands& h) { h.mouse_buttons = 0; });
    add([](Move::Hands& h) { h.wheel = 0; });
    add([](Move::Hands& h) { h.key = 0; });
    add([](Move::Hands& h) { h.typed = 0; });
    return list;
}

// Each pass goes from the first move to the last, so a trial replays only what comes after its change.
class Shrinker {
public:
    Shrinker(const Subject& subject, Finding finding, const Budget& budget, int patience)
        : runner_(subject, budget), best_(std::move(finding)), patience_(patience) {
        runner_.console().save(start_);
    }

    Moves run();

private:
    const Moves& moves() const { return best_.moves; }
    bool has(size_t index) const { return index < moves().size() && !runner_.is_spent(); }

    void cut_runs(size_t count);
    void flatten_runs(size_t count);
    void shorten_moves();
    void simplify_moves();
    bool try_replacing(size_t first, size_t count, const Moves& others);
    void go_to(size_t index);

    MoveRunner runner_;
    Finding best_;
    int patience_;
    Console::Snapshot start_;
    Console::Snapshot bookmark_;
    size_t bookmark_index_ = 0;  // How many moves led to the bookmark. If 0, it is not used.
};

Moves Shrinker::run() {
    for (Moves before; moves() != before && !runner_.is_spent();) {
        before = moves();
        flatten_runs(moves().size());
        for (size_t count = moves().size() / 2; count > 0; count = count > 4 ? count / 2 : count - 1) {
            cut_runs(count);
            if (count > 1) flatten_runs(count);
        }
        simplify_moves();
        shorten_moves();

        Moves joined;
        for (const Move& move : moves()) append(joined, move);
        best_.moves = joined;
        bookmark_index_ = 0;
    }
    return moves();
}

void Shrinker::cut_runs(size_t count) {
    for (size_t first = 0; has(first);) {
        if (!try_replacing(first, count, {})) first += count > 4 ? count : 1;
    }
}

// Tries one long move in place of several: waiting, or else the longest of them throughout.
void Shrinker::flatten_runs(size_t count) {
    for (size_t first = 0; has(first + 1);) {
        const auto run = std::span(moves()).subspan(first, std::min(count, moves().size() - first));
        const int frames = std::accumulate(run.begin(), run.end(), 0,
                                           [](int sum, const Move& move) { return sum + move.frames; });
        const Move::Hands longest = std::ranges::max(run, {}, &Move::frames).hands;
        const bool is_flat = try_replacing(first, count, {{{}, frames}}) ||
                             (longest != Move::Hands() && try_replacing(first, count, {{longest, frames}}));
        first += is_flat ? 1 : count;
    }
}

void Shrinker::simplify_moves() {
    for (size_t index = 0; has(index);) {
        const Move move = moves()[index];
        const auto works = [&](const Move::Hands& hands) {
            return try_replacing(index, 1, {{hands, move.frames}});
        };
        const bool is_simpler = (move.hands != Move::Hands() && works({})) ||
                                std::ranges::any_of(simpler_than(move.hands), works);
        if (!is_simpler) ++index;
    }
}

void Shrinker::shorten_moves() {
    for (size_t index = 0; has(index); ++index) {
        if (try_replacing(index, 1, {}) && !has(index)) return;
        for (int cut = moves()[index].frames - 1; cut > 0 && has(index);) {
            const Move move = moves()[index];
            if (cut >= move.frames || !try_replacing(index, 1, {{move.hands, move.frames - cut}})) cut /= 2;
        }
    }
}

bool Shrinker::try_replacing(size_t first, size_t count, const Moves& others) {
    Moves trial = moves();
    const auto cut = trial.begin() + static_cast<ptrdiff_t>(first);
    trial.insert(trial.erase(cut, cut + static_cast<ptrdiff_t>(std::min(count, trial.size() - first))),
                 others.begin(), others.end());

    go_to(first);
    const auto seems_stuck = [&] { return best_.is_stuck && runner_.is_late(patience_); };
    size_t played = first;
    for (; played < trial.size() && !runner_.is_over() && !seems_stuck(); ++played) {
        // Frame by frame after the first, so as to stop in time.
        Move& move = trial[played];
        int frames = runner_.play({move.hands});
        while (frames < move.frames && !seems_stuck() && runner_.play({move.hands.still_held()}) > 0)
            ++frames;
        move.frames = frames;
    }
    trial.resize(played);
    runner_.settle(trial.empty() ? Move::Hands() : trial.back().hands.let_go(),
                   best_.is_stuck ? patience_ : INT32_MAX);
    if (runner_.is_spent()) return false;

    const auto found = finding_in(runner_.console(), {});
    if (!seems_stuck() && !(found && is_same(*found, best_))) return false;
    best_.moves = std::move(trial);
    return true;
}

void Shrinker::go_to(size_t index) {
    if (index < bookmark_index_) bookmark_index_ = 0;
    runner_.restore(bookmark_index_ == 0 ? start_ : bookmark_);
    if (index == bookmark_index_) return;
    while (bookmark_index_ < index) runner_.play(moves()[bookmark_index_++]);
    runner_.console().save(bookmark_);
}

std::optional<Finding> replay(const Subject& subject, const Moves& moves) {
    const auto runner = std::make_unique<MoveRunner>(subject, Budget());
    for (const Move& move : moves) runner->play(move);
    runner->settle(moves.empty() ? Move::Hands() : moves.back().hands.let_go());
    return finding_in(runner->console(), moves);
}

}  // namespace

Finding shrink(const Subject& subject, const Finding& finding, const Budget& budget) {
    for (const int patience : {brief_patience, INT32_MAX}) {
        const Moves moves = std::make_unique<Shrinker>(subject, finding, budget, patience)->run();
        const auto found = replay(subject, moves);
        if (found && is_same(*found, finding)) return *found;
    }
    return finding;
}

Recording recording_of(const Subject& subject, const Finding& finding) {
    const auto driver = subject.start({.keeps = Timeline::Keeps::inputs, .has_sound = false});
    driver->play(log_of(finding.moves, subject.first_frame()), finding.frames + (finding.is_stuck ? 1 : 0));
    return driver->recording();
}

bool reproduces(const Subject& subject, const Recording& recording, const Finding& finding) {
    const auto driver = subject.start({});
    Console& console = driver->console();
    while (console.frame() < recording.length() && console.status() == Status::running && !console.is_stuck())
        driver->step(recording.inputs.at(console.frame()));
    const auto found = finding_in(console, {});
    return found && is_same(*found, finding);
}

}  // namespace mote::monkey
