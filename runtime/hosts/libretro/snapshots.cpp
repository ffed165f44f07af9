#include "runtime/hosts/libretro/snapshots.hpp"

#include <algorithm>
#include <cstring>

namespace mote {
namespace {

// Each state that is loaded brings new copies of its carts. Those past this many go into a snapshot whole.
constexpr size_t most_known_carts = 256;

template <class Element>
std::string_view chars_of(const std::vector<Element>& list) {
    return {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(Element)};
}

template <class Element>
void copy_into(std::vector<Element>& list, std::string_view bytes) {
    list.resize(bytes.size() / sizeof(Element));
    std::ranges::copy(bytes, reinterpret_cast<char*>(list.data()));
}

}  // namespace

bool Snapshots::save(std::span<char> buffer) {
    Console& console = driver_.console();
    if (carts_.size() < most_known_carts) add_carts_of(console.state(), carts_);
    const std::string state = to_bytes(console.state(), carts_);
    console.script().save(snapshot_.heap);
    const std::string_view used = chars_of(snapshot_.heap.used);

    const Header header{signature_, state.size(), used.size(), snapshot_.heap.size()};
    if (header.whole_size() > buffer.size()) return false;
    std::memcpy(buffer.data(), &header, sizeof header);
    char* end = buffer.data() + sizeof header;
    for (const auto part : {std::string_view(state), used}) end += part.copy(end, part.size());
    for (const std::string& block : snapshot_.heap.blocks) end += block.copy(end, block.size());
    return true;
}

bool Snapshots::restore(std::string_view bytes) {
    Header header{};
    if (bytes.size() < sizeof header) return false;
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.signature != signature_ || header.whole_size() > bytes.size()) return false;

    ByteReader in{bytes.substr(sizeof header)};
    from_bytes(in.take(header.state_size), snapshot_.state, carts_);
    copy_into(snapshot_.heap.used, in.take(header.used_size));
    snapshot_.heap.assign(in.take(header.heap_size));
    driver_.restore(snapshot_);
    return true;
}

}  // namespace mote
