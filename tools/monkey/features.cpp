#include "tools/monkey/features.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace mote::monkey {
namespace {

constexpr size_t most_states = 24;  // A variable with more values than this is noisy.
constexpr size_t most_drifts = 2;   // Some are allowed, since a time-out may reset a puzzle.
constexpr size_t most_variables = 1 << 16;
constexpr size_t most_features = 1 << 18;  // Features of code are added even past this.
constexpr int most_bytes_watched = 256;

// A cart may go by time() alone, so that counts as a variable. A byte of memory is named by its address.
constexpr uint64_t time_name = 1 << 16;

// The whole part, with all but its four highest bits cleared.
int32_t rough_size(int32_t raw) {
    const int whole = Fixed{raw}.floor();
    const auto size = static_cast<uint32_t>(std::abs(whole));
    const int dropped = std::max(0, static_cast<int>(std::bit_width(size)) - 4);
    return static_cast<int32_t>(size >> dropped << dropped) * (whole < 0 ? -1 : 1);
}

}  // namespace

std::span<const Feature> Features::look(Console& console,
                                        std::span<const std::shared_ptr<const Cart>> carts) {
    present_.clear();
    for (const auto& cart : carts) look_at_code(cart);
    for (Counter& counter : counters_) {
        if (*counter.hits == counter.seen) continue;
        counter.seen = *counter.hits;
        if (counter.feature == none) counter.feature = add(Kind::code, nullptr);
        present_.push_back(counter.feature);
    }
    if (console.status() != Status::running) return present_;

    const auto readings = walker_.walk(console.script().heap());
    last_walk_.resize(readings.size(), {{}, none});
    for (size_t i = 0; i < readings.size(); ++i) {
        auto& [reading, feature] = last_walk_[i];
        if (reading != readings[i]) feature = feature_of(readings[i]);
        reading = readings[i];
        present_.push_back(feature);
    }
    for (const auto& overlap : overlaps_.among(walker_.sequences())) present_.push_back(feature_of(overlap));
    present_.push_back(feature_of({time_name, Fixed::whole(console.state().loop.time / 4).raw, true}));
    look_at_memory(console.memory());
    std::erase(present_, none);
    return present_;
}

// Adds the coverage counters of functions that have been compiled since last time.
void Features::look_at_code(const std::shared_ptr<const Cart>& cart) {
    if (!functions_known_.contains(cart.get())) overlaps_.learn_strings_in(cart->source.text);
    const auto& functions = coverage_[cart].functions();
    for (size_t& known = functions_known_[cart.get()]; known < functions.size(); ++known) {
        const auto& [lines, hits] = functions[known];
        for (size_t step = 0; step < lines.size(); ++step) {
            if (lines[step] > 0) counters_.push_back({&hits[step]});
        }
    }
}

// Treats the first non-zero bytes of user memory and cartdata as variables, since a cart may keep its own
// there.
void Features::look_at_memory(const Memory& memory) {
    constexpr std::pair<int, int> areas[] = {
        {at::cartdata, at::draw_palette}, {at::user, at::font}, {at::upper, memory_size}};
    constexpr std::array<uint8_t, 256> blank{};
    int left = most_bytes_watched;
    for (const auto& [first, end] : areas) {
        for (int page = first; page < end && left > 0; page += blank.size()) {
            if (std::memcmp(&memory[page], blank.data(), blank.size()) == 0) continue;
            for (int address = page; address < page + std::ssize(blank) && left > 0; ++address) {
                if (memory[address] == 0) continue;
                present_.push_back(
                    feature_of({static_cast<uint64_t>(address), Fixed::whole(memory[address]).raw, true}));
                --left;
            }
        }
    }
}

Feature Features::feature_of(const VariableWalker::Variable& reading) {
    if (variables_.size() == most_variables && !variables_.contains(reading.name)) return none;
    Variable& variable = variables_[reading.name];
    const bool is_noisy = variable.is_noisy;
    auto& values = variable.values;
    if (is_noisy && !reading.is_number) return none;

    const int32_t value = is_noisy ? rough_size(reading.value) : reading.value;
    const auto place = std::ranges::lower_bound(values, std::pair(value, Feature{0}));
    if (place != values.end() && place->first == value) return place->second;
    if (count() >= most_features) return none;
    if (is_noisy || values.size() < most_states)
        return values.insert(place, {value, add(is_noisy ? Kind::quantity : Kind::state, &variable)})->second;
    make_noisy(variable);
    return none;
}

void Features::note_drift(Feature state) {
    auto& drifts = owners_[state]->drifts;
    if (std::ranges::count(drifts, state) == 0) drifts.push_back(state);
    if (drifts.size() > most_drifts) make_noisy(*owners_[state]);
}

void Features::make_noisy(Variable& variable) {
    for (const auto& [value, state] : variable.values) kinds_[state] = Kind::retired;
    variable = {.is_noisy = true};
}

Feature Features::add(Kind kind, Variable* owner) {
    kinds_.push_back(kind);
    owners_.push_back(owner);
    return static_cast<Feature>(kinds_.size() - 1);
}

}  // namespace mote::monkey
