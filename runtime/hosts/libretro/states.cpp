#include "runtime/hosts/libretro/states.hpp"

#include <algorithm>
#include <cstring>
#include <random>

namespace mote {
namespace {

constexpr size_t usual_size = 8 << 20;
constexpr int longest_run_ahead = 16;  // RetroArch allows 12.

// A front end's rewind stores the differences between states. Padding each part to this size keeps the heap
// at the same offset when the part before it grows a little.
constexpr size_t alignment = 16 << 10;

uint64_t checksum_of(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

template <class Element>
void copy_into(std::vector<Element>& list, std::span<const std::byte> bytes) {
    list.resize(bytes.size() / sizeof(Element));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(list)).begin());
}

// Where a part starts, after one that ends at `end`.
size_t aligned(size_t end) {
    return end + alignment - end % alignment;
}

}  // namespace

States::States(Driver& driver)
    : driver_(driver),
      signature_(uint64_t{std::random_device()()} << 32 | std::random_device()()),
      size_(usual_size) {}

std::array<std::span<const std::byte>, States::part_count> States::take_snapshot() {
    driver_.console().save(snapshot_);
    add_carts_of(snapshot_.state, carts_);
    state_bytes_ = to_bytes(snapshot_.state, carts_);
    return {std::as_bytes(std::span(state_bytes_)), std::as_bytes(std::span(snapshot_.heap.used)),
            std::as_bytes(std::span(snapshot_.heap.bytes))};
}

size_t States::size() {
    size_t needed = sizeof(Header);
    for (const auto part : take_snapshot()) needed = aligned(needed + part.size());
    while (size_ < needed) size_ *= 2;
    return size_;
}

bool States::save(std::span<std::byte> state) {
    driver_.hold_effects_for(longest_run_ahead);  // A front end that takes a state may come back to it.
    Header header{.signature = signature_};
    size_t start = sizeof header;
    for (size_t index = 0; const auto part : take_snapshot()) {
        const size_t next = aligned(start + part.size());
        if (next > state.size()) return false;
        std::fill(std::ranges::copy(part, &state[start]).out, state.data() + next, std::byte{});
        header.parts[index++] = {part.size(), checksum_of(part)};
        start = next;
    }
    std::memcpy(state.data(), &header, sizeof header);
    return true;
}

bool States::restore(std::span<const std::byte> state) {
    Header header{};
    if (state.size() < sizeof header) return false;
    std::memcpy(&header, state.data(), sizeof header);
    if (header.signature != signature_) return false;

    std::array<std::span<const std::byte>, part_count> parts;
    for (size_t index = 0, start = sizeof header; const auto [size, checksum] : header.parts) {
        if (start > state.size() || size > state.size() - start) return false;
        parts[index] = state.subspan(start, size);
        if (checksum_of(parts[index++]) != checksum) return false;
        start = aligned(start + size);
    }
    from_bytes({reinterpret_cast<const char*>(parts[0].data()), parts[0].size()}, snapshot_.state, carts_);
    copy_into(snapshot_.heap.used, parts[1]);
    copy_into(snapshot_.heap.bytes, parts[2]);
    driver_.restore(snapshot_);
    return true;
}

}  // namespace mote
