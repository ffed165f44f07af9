#include "tools/monkey/search.hpp"

#include <algorithm>

#include "runtime/inspect/line_coverage.hpp"
#include "tools/monkey/archive.hpp"

namespace mote::monkey {
namespace {

// Long enough for a cart's count of frames to overflow, and short enough to replay.
constexpr int64_t longest_play = 20 * 60 * frames_per_second;

// If this many episodes end before any checkpoint is made, the cart has nothing to play.
constexpr int most_false_starts = 200;

// Whether nothing is pressed in this move, and the cart had already seen nothing pressed before it.
bool keeps_idle(const Moves& before, const Move& move) {
    return !before.empty() && before.back().frames > 2 && before.back().hands == move.hands &&
           move.hands == move.hands.let_go();
}

class Searcher {
public:
    Searcher(const Subject& subject, const Budget& budget, size_t checkpoint_bytes)
        : runner_(subject, budget, &features_.coverage()),
          dice_(subject.settings.seed),
          archive_(features_, checkpoint_bytes) {
        console().save(start_);
    }

    Search run();

private:
    Console& console() { return runner_.console(); }
    int64_t frames_played() { return console().frame() - start_.state.frame; }
    Style choose_style();
    void play_episode(Style style);
    void perform(const Gesture& gesture);
    bool look_for_progress(bool is_idle);
    std::vector<LineCount> count_lines();

    Features features_;
    MoveRunner runner_;
    Dice dice_;
    Archive archive_;
    Console::Snapshot start_;

    Controls controls_;
    size_t carts_read_ = 0;
    bool has_seen_devkit_ = false;
    std::array<int64_t, style_count> effort_{};  // Frames of each style.

    Moves moves_;  // Those that led to the console's state.
    Search result_;
};

Search Searcher::run() {
    for (int episodes = 0; !result_.finding && !runner_.is_spent(); ++episodes) {
        if (episodes == most_false_starts && result_.peak_bytes == 0) break;
        const Style style = choose_style();
        const int64_t frames_before = runner_.frames_run();
        play_episode(style);
        effort_[static_cast<int>(style)] += runner_.frames_run() - frames_before;
        result_.finding = finding_in(console(), moves_);
    }
    result_.frames = runner_.frames_run();
    result_.lines = count_lines();
    return result_;
}

// Chooses the style that is furthest behind its share of the frames.
Style Searcher::choose_style() {
    for (; carts_read_ < runner_.carts().size(); ++carts_read_) {
        const Controls more = controls_in(runner_.carts()[carts_read_]->source.text);
        controls_ = {controls_.other_players || more.other_players, controls_.mouse || more.mouse,
                     controls_.keyboard || more.keyboard};
    }
    // A cart is given no mouse or keyboard until it turns the devkit on.
    const auto shares = shares_of_play(has_seen_devkit_ ? controls_ : Controls{controls_.other_players});
    int chosen = 0;
    for (int style = 1; style < style_count; ++style) {
        if ((effort_[style] + 1) * shares[chosen] < (effort_[chosen] + 1) * shares[style]) chosen = style;
    }
    return static_cast<Style>(chosen);
}

void Searcher::play_episode(Style style) {
    if (const auto checkpoint = archive_.begin_episode(style, dice_)) {
        runner_.restore(checkpoint->snapshot);
        moves_ = checkpoint->moves;
    } else {
        runner_.restore(start_);
        moves_.clear();
    }
    Strategy player(style, dice_, moves_.empty() ? Move::Hands() : moves_.back().hands);
    while (!player.is_done() && !runner_.is_over() && !runner_.is_spent()) {
        const Gesture gesture = player.next(console().state());
        const bool is_idle = keeps_idle(moves_, gesture.move);
        perform(gesture);
        if (look_for_progress(is_idle)) player.encourage();
    }
}

void Searcher::perform(const Gesture& gesture) {
    const Move::Hands resting = gesture.move.hands.let_go();
    append(moves_, {gesture.move.hands, runner_.play(gesture.move)});
    append(moves_, {resting, runner_.play({resting, gesture.rest})});
    const int late = runner_.settle(resting);
    if (!console().is_stuck()) append(moves_, {resting, late});
    result_.longest_play = std::max(result_.longest_play, frames_played());
    has_seen_devkit_ |= (console().memory()[at::devkit] & 0x1) != 0;
}

bool Searcher::look_for_progress(bool is_idle) {
    if (frames_played() == 0) return false;  // Time ran out before the cart could start.
    const auto present = features_.look(console(), runner_.carts());
    if (runner_.is_over() || frames_played() >= longest_play) return false;

    const Archive::Verdict verdict = archive_.visit(present, frames_played(), is_idle);
    if (verdict.is_worth_keeping) {
        auto checkpoint = std::make_shared<Checkpoint>();
        console().save(checkpoint->snapshot);
        checkpoint->moves = moves_;
        checkpoint->frames = frames_played();
        checkpoint->features.assign(present.begin(), present.end());
        archive_.keep(std::move(checkpoint));
        result_.peak_bytes = std::max(result_.peak_bytes, archive_.bytes());
    }
    return verdict.is_new;
}

std::vector<LineCount> Searcher::count_lines() {
    LineCoverage files;
    for (const auto& [cart, coverage] : features_.coverage()) add_coverage(cart->source, coverage, files);
    std::vector<LineCount> counts;
    for (const auto& [file, lines] : files) {
        const auto reached = std::ranges::count_if(lines, [](const auto& line) { return line.second > 0; });
        counts.push_back({file, static_cast<int>(reached), static_cast<int>(lines.size())});
    }
    return counts;
}

}  // namespace

std::optional<Finding> finding_in(const Console& console, const Moves& moves) {
    if (console.failure()) return Finding{moves, console.frame(), *console.failure()};
    if (!console.is_stuck()) return std::nullopt;
    return Finding{moves, console.frame(), console.where_it_runs(Console::stuck_message), true};
}

Search search(const Subject& subject, const Budget& budget, size_t checkpoint_bytes) {
    return std::make_unique<Searcher>(subject, budget, checkpoint_bytes)->run();
}

}  // namespace mote::monkey
