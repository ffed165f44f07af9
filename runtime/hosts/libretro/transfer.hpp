// Moves a System to or from a stream of bytes. One function serves both ways, so they cannot disagree.
//
// A Stream has `reads`, `bytes(data, count)`, and `carts`, a list that outlives the bytes.
#pragma once

#include <algorithm>
#include <tuple>

#include "runtime/console/system.hpp"

namespace mote {

// Each of these stops compiling when its type gains a field, so none can be forgotten.
// clang-format off
inline auto fields(Settings& value)       { auto& [a, b, c, d, e] = value;       return std::tie(a, b, c, d, e); }
inline auto fields(Launch& value)         { auto& [a, b, c, d] = value;          return std::tie(a, b, c, d); }
inline auto fields(Event& value)          { auto& [a, b, c, d, e] = value;       return std::tie(a, b, c, d, e); }
inline auto fields(OpenSave& value)       { auto& [a, b] = value;                return std::tie(a, b); }
inline auto fields(SaveId& value)         { auto& [a, b, c] = value;             return std::tie(a, b, c); }
inline auto fields(Save& value)           { auto& [a, b, c] = value;             return std::tie(a, b, c); }
inline auto fields(TileMap& value)        { auto& [a, b, c, d] = value;          return std::tie(a, b, c, d); }
inline auto fields(Outflow& value)        { auto& [a, b, c] = value;             return std::tie(a, b, c); }
inline auto fields(Place& value)          { auto& [a, b] = value;                return std::tie(a, b); }
inline auto fields(Failure& value)        { auto& [a, b, c, d] = value;          return std::tie(a, b, c, d); }
inline auto fields(Failure::Call& value)  { auto& [a, b] = value;                return std::tie(a, b); }
inline auto fields(PauseMenu& value)      { auto& [a, b, c, d, e, f] = value;    return std::tie(a, b, c, d, e, f); }
inline auto fields(PauseMenu::Item& item) { auto& [a, b] = item;                 return std::tie(a, b); }
inline auto fields(Devkit::Stream& value) { auto& [a, b] = value;                return std::tie(a, b); }
// clang-format on

inline auto fields(Devkit& value) {
    auto& [a, b, c, d, e, f, g, h, i] = value;
    return std::tie(a, b, c, d, e, f, g, h, i);
}

inline auto fields(System& value) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac, ad, ae,
           af, ag, ah, ai, aj] = value;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac,
                    ad, ae, af, ag, ah, ai, aj);
}

template <class Stream, class T>
void transfer(Stream& stream, T& value);

// Writes `count`, or reads what was written in its place.
template <class Stream>
size_t transfer_count(Stream& stream, size_t count) {
    stream.bytes(&count, sizeof count);
    return count;
}

template <class Stream>
void transfer(Stream& stream, std::shared_ptr<const Cart>& cart) {
    auto& carts = stream.carts;
    const size_t index = transfer_count(stream, std::ranges::find(carts, cart) - carts.begin());
    if (index == carts.size()) carts.push_back(cart);
    cart = carts[index];
}

template <class Stream, class T>
void transfer(Stream& stream, std::shared_ptr<const T>& shared) {
    auto text = shared ? std::optional(*shared) : std::nullopt;
    transfer(stream, text);
    if (Stream::reads) shared = text ? std::make_shared<const T>(*text) : nullptr;
}

template <class Stream, class Key, class Value>
void transfer(Stream& stream, std::map<Key, Value>& map) {
    std::vector<std::pair<Key, Value>> entries(map.begin(), map.end());
    transfer(stream, entries);
    if (Stream::reads) map = {entries.begin(), entries.end()};
}

template <class Stream, class T>
void transfer(Stream& stream, T& value) {
    const auto each = [&](auto&... parts) { (transfer(stream, parts), ...); };
    if constexpr (std::is_trivially_copyable_v<T>) {
        stream.bytes(static_cast<void*>(&value), sizeof(T));
    } else if constexpr (requires { fields(value); }) {
        std::apply(each, fields(value));
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        std::apply(each, value);
    } else if constexpr (requires { value.has_value(); }) {
        if (transfer_count(stream, value.has_value()) == 0) return value.reset();
        transfer(stream, value ? *value : value.emplace());
    } else {
        value.resize(transfer_count(stream, value.size()));
        if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
            stream.bytes(value.data(), value.size() * sizeof value[0]);
        } else {
            for (auto& element : value) transfer(stream, element);
        }
    }
}

}  // namespace mote
