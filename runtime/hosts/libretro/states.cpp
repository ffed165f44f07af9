#include "runtime/hosts/libretro/states.hpp"

#include <algorithm>
#include <cstring>
#include <random>

#include "runtime/hosts/libretro/transfer.hpp"

namespace mote {
namespace {

constexpr size_t usual_size = 8 << 20;
constexpr int longest_run_ahead = 16;  // RetroArch allows 12.

// Rewind keeps the differences between states, so the heap should not move when what is before it grows.
constexpr size_t alignment = 16 << 10;

uint64_t checksum_of(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

// What does not fit is only counted.
struct Writer {
    static constexpr bool reads = false;

    std::span<std::byte> body;
    std::vector<std::shared_ptr<const Cart>>& carts;
    size_t position = 0;

    void bytes(void* data, size_t count) {
        if (count > 0 && position + count <= body.size()) std::memcpy(&body[position], data, count);
        position += count;
    }

    void skip(size_t count) {
        if (position + count <= body.size()) std::ranges::fill(body.subspan(position, count), std::byte{});
        position += count;
    }
};

struct Reader {
    static constexpr bool reads = true;

    std::span<const std::byte> body;
    std::vector<std::shared_ptr<const Cart>>& carts;
    size_t position = 0;

    void bytes(void* data, size_t count) {
        if (count > 0) std::memcpy(data, &body[position], count);
        position += count;
    }

    void skip(size_t count) { position += count; }
};

template <class Stream>
void transfer_snapshot(Stream& stream, Console::Snapshot& snapshot) {
    const auto align = [&] { stream.skip(alignment - stream.position % alignment); };
    transfer(stream, snapshot.system);
    align();
    transfer(stream, snapshot.heap.used);
    align();
    transfer(stream, snapshot.heap.bytes);
}

}  // namespace

States::States(Driver& driver)
    : driver_(driver),
      signature_(uint64_t{std::random_device()()} << 32 | std::random_device()()),
      size_(usual_size) {}

size_t States::write(std::span<std::byte> body) {
    driver_.console().save(snapshot_);
    Writer writer{body, carts_};
    transfer_snapshot(writer, snapshot_);
    return writer.position;
}

size_t States::size() {
    const size_t needed = sizeof(Header) + write({});
    while (size_ < needed) size_ *= 2;
    return size_;
}

bool States::save(std::span<std::byte> state) {
    driver_.hold_effects_for(longest_run_ahead);  // A front end that takes a state may come back to it.
    if (state.size() < sizeof(Header)) return false;
    const auto body = state.subspan(sizeof(Header));
    const size_t length = write(body);
    if (length > body.size()) return false;

    std::ranges::fill(body.subspan(length), std::byte{});
    const Header header{signature_, length, checksum_of(body.first(length))};
    std::memcpy(state.data(), &header, sizeof header);
    return true;
}

bool States::restore(std::span<const std::byte> state) {
    if (state.size() < sizeof(Header)) return false;
    Header header{};
    std::memcpy(&header, state.data(), sizeof header);
    const auto body = state.subspan(sizeof header);
    if (header.signature != signature_ || header.length > body.size()) return false;
    if (header.checksum != checksum_of(body.first(header.length))) return false;

    Reader reader{body, carts_};
    transfer_snapshot(reader, snapshot_);
    driver_.restore(snapshot_);
    return true;
}

}  // namespace mote
