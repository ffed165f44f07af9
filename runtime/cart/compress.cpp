// Compresses code by searching for the shortest path from its start to its end. A step of the path is a
// character, a copy or a raw run (see pxa.hpp), and costs the bits that it takes to write. Each position
// keeps the cheapest path found to it. It also keeps the order of recently used bytes along that path, since
// the cost of the next character depends on that order.
#include <bit>
#include <climits>
#include <string>
#include <utility>
#include <vector>

#include "runtime/cart/compression.hpp"
#include "runtime/cart/pxa.hpp"

namespace mote {
namespace {

// Limits on the time spent on very repetitive code. Ordinary code has all its earlier text searched.
constexpr int full_search_budget = 1 << 25;  // Places looked at, in all.
constexpr int short_search = 512;            // Places looked at for each position once that budget is spent.
constexpr int long_copy = 512;               // A copy this long is taken without trying other paths.

constexpr int unreached = INT_MAX / 2;
constexpr int raw_start_bits = 1 + pxa::raw_reach.prefix_bits + pxa::raw_reach.bits;

struct Step {
    enum class Kind { character, copy, raw };

    Kind kind = Kind::character;
    int from = 0;
    int distance = 0;
};

// A character sent by rank makes its later uses cheaper, which the search cannot foresee. So it runs under
// several guesses at that gain, and the best result is kept.
struct Guess {
    int most_character_bits;
    int raw_penalty;  // Bits added to the cost of starting a raw run.
};
constexpr std::array<Guess, 5> guesses = {{{14, 0}, {14, 24}, {14, unreached / 4}, {10, 48}, {8, 0}}};

struct Match {
    int length = 0;
    int distance = 0;
};

int group_of(int rank) {
    return std::bit_width(static_cast<unsigned>(rank >> pxa::rank_bits) + 1) - 1;
}

const pxa::Reach& reach_for(int distance) {
    return *std::find_if(pxa::reaches.begin(), pxa::reaches.end(),
                         [&](const pxa::Reach& reach) { return distance <= 1 << reach.bits; });
}

int character_bits(int rank) {
    return 2 + pxa::rank_bits + 2 * group_of(rank);
}

int copy_bits(const pxa::Reach& reach, int length) {
    const int fields = (length - pxa::shortest_copy) / pxa::length_step + 1;
    return 1 + reach.prefix_bits + reach.bits + fields * pxa::length_bits;
}

class MatchFinder {
public:
    explicit MatchFinder(std::string_view code)
        : code_(code), earlier_(code.size(), -1), found_(code.size()) {
        std::vector<int> latest(1 << 16, -1);
        for (int i = 0; i + pxa::shortest_copy <= std::ssize(code); ++i) {
            uint32_t start = 0;
            for (const uint8_t byte : code.substr(i, pxa::shortest_copy)) start = start << 8 | byte;
            earlier_[i] = std::exchange(latest[start * 2654435761U >> 16], i);
        }
    }

    // The earlier text that could be copied to `position`: the nearest first, each longer than the last.
    const std::vector<Match>& matches_at(int position) {
        if (!found_[position]) found_[position] = search(position);
        return *found_[position];
    }

private:
    std::vector<Match> search(int position) {
        const std::string_view rest = code_.substr(position);
        std::vector<Match> matches;
        int longest = pxa::shortest_copy - 1;
        const int stop = std::max(looked_at_ + short_search, full_search_budget);
        for (int from = earlier_[position]; from >= 0 && looked_at_ < stop;
             from = earlier_[from], ++looked_at_) {
            if (position - from > 1 << pxa::reaches.back().bits || longest == std::ssize(rest)) break;
            if (code_[from + longest] != rest[longest]) continue;
            const auto length =
                std::mismatch(rest.begin(), rest.end(), code_.begin() + from).first - rest.begin();
            if (length <= longest) continue;
            longest = static_cast<int>(length);
            matches.push_back({longest, position - from});
        }
        return matches;
    }

    std::string_view code_;
    std::vector<int> earlier_;  // The last position before each that may start with the same three bytes.
    std::vector<std::optional<std::vector<Match>>> found_;
    int looked_at_ = 0;
};

// The last step of the cheapest way to each position.
std::vector<Step> find_steps(std::string_view code, MatchFinder& finder, const Guess& guess) {
    const int size = static_cast<int>(code.size());

    std::vector<Step> steps(size + 1);
    std::vector<pxa::RecentBytes> recent(size + 1);
    std::vector<int> bits(size + 1, unreached);
    bits[0] = 0;
    const auto offer = [&](int to, int total, const Step& step) {
        if (total >= bits[to]) return;
        bits[to] = total;
        steps[to] = step;
    };

    int raw_from = 0, raw_bits = unreached;  // The cheapest raw run that is still open.
    for (int at = 0; at < size;) {
        if (at > 0) {
            recent[at] = recent[steps[at].from];
            if (steps[at].kind == Step::Kind::character) recent[at].use(recent[at].rank_of(code[at - 1]));
        }
        const int cost = std::min(character_bits(recent[at].rank_of(code[at])), guess.most_character_bits);
        offer(at + 1, bits[at] + cost, {Step::Kind::character, at});

        if (const int fresh = bits[at] + raw_start_bits + guess.raw_penalty; fresh < raw_bits) {
            raw_from = at;
            raw_bits = fresh;
        }
        raw_bits = code[at] == '\0' ? unreached : raw_bits + 8;
        offer(at + 1, raw_bits + 8, {Step::Kind::raw, raw_from});

        int length = pxa::shortest_copy - 1;
        for (const Match& match : finder.matches_at(at)) {
            const pxa::Reach& reach = reach_for(match.distance);
            while (length < match.length) {
                ++length;
                offer(at + length, bits[at] + copy_bits(reach, length),
                      {Step::Kind::copy, at, match.distance});
            }
        }
        if (length >= long_copy) raw_bits = unreached;
        at += length >= long_copy ? length : 1;
    }
    return steps;
}

class Writer {
public:
    void character(uint8_t byte) {
        const int rank = recent_.rank_of(byte), group = group_of(rank);
        recent_.use(rank);
        put(1, 1);
        put((1 << group) - 1, group + 1);
        put(rank - pxa::first_rank(group), pxa::rank_bits + group);
    }

    void copy(int distance, int length) {
        start(reach_for(distance), distance - 1);
        for (int left = length - pxa::shortest_copy; left >= 0; left -= pxa::length_step)
            put(std::min(left, pxa::length_step), pxa::length_bits);
    }

    void raw(std::string_view run) {
        start(pxa::raw_reach, 0);
        for (const uint8_t byte : run) put(byte, 8);
        put(0, 8);
    }

    const std::string& bytes() const { return bytes_; }

private:
    void start(const pxa::Reach& reach, int field) {
        put(0, 1);
        put(reach.prefix, reach.prefix_bits);
        put(field, reach.bits);
    }

    void put(int value, int count) {
        for (int i = 0; i < count; ++i, ++position_) {
            if (position_ % 8 == 0) bytes_ += '\0';
            bytes_.back() = static_cast<char>(bytes_.back() | (value >> i & 1) << position_ % 8);
        }
    }

    pxa::RecentBytes recent_;
    std::string bytes_;
    int position_ = 0;
};

std::string write_steps(std::string_view p8scii, const std::vector<Step>& steps) {
    std::vector<int> ends;
    for (int end = static_cast<int>(p8scii.size()); end > 0; end = steps[end].from) ends.push_back(end);
    std::reverse(ends.begin(), ends.end());

    Writer writer;
    for (const int end : ends) {
        const Step& step = steps[end];
        switch (step.kind) {
            case Step::Kind::character: writer.character(p8scii[step.from]); break;
            case Step::Kind::copy: writer.copy(step.distance, end - step.from); break;
            case Step::Kind::raw: writer.raw(p8scii.substr(step.from, end - step.from)); break;
        }
    }

    return writer.bytes();
}

}  // namespace

std::string compress_code(std::string_view p8scii) {
    MatchFinder finder(p8scii);
    std::string best;
    for (const Guess& guess : guesses) {
        std::string packed = write_steps(p8scii, find_steps(p8scii, finder, guess));
        if (best.empty() || packed.size() < best.size()) best = std::move(packed);
    }

    std::string area(pxa::signature);
    for (const size_t field : {p8scii.size(), pxa::header_size + best.size()})
        area += {static_cast<char>(field >> 8), static_cast<char>(field)};
    return area + best;
}

}  // namespace mote
