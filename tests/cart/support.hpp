// Carts made from strings, with files that exist only in memory.
#pragma once

#include <doctest/doctest.h>

#include <map>
#include <random>
#include <string>

#include "runtime/cart/read.hpp"

namespace mote {

using Files = std::map<std::string, std::string>;

inline Cart load(const std::string& path, std::string_view bytes, const Files& files = {}) {
    return read_cart(path, bytes, [&](const std::string& name) -> std::optional<std::string> {
        const auto found = files.find(name);
        if (found == files.end()) return std::nullopt;
        return found->second;
    });
}

// The report of the error that `action` throws, which must be of the given kind.
template <typename Action>
std::string report_of(CartError::Kind kind, Action action) {
    try {
        action();
    } catch (const CartError& error) {
        CHECK(error.kind == kind);
        return error.what();
    }
    return "no error";
}

inline std::string mistake_in(const std::string& path, std::string_view bytes, const Files& files = {}) {
    return report_of(CartError::Kind::mistake, [&] { load(path, bytes, files); });
}

inline std::string refusal_of(const std::string& path, std::string_view bytes) {
    return report_of(CartError::Kind::unreadable, [&] { load(path, bytes); });
}

// The sections start on line 3.
inline std::string p8(std::string_view sections) {
    return std::string("pico-8 cartridge // http://www.pico-8.com\nversion 43\n").append(sections);
}

// These put the first line of a .cart before the text, and name the file "a".
inline Cart load_sections(const std::string& text) {
    return load("a", "mote cart 1\n" + text);
}

inline std::string mistake_in_sections(const std::string& text) {
    return mistake_in("a", "mote cart 1\n" + text);
}

// The same rolls with any standard library, which its distributions do not promise.
class Dice {
public:
    explicit Dice(int seed) : generator_(seed) {}

    int below(int limit) { return static_cast<int>(generator_() % limit); }
    std::string text(int size, std::string_view letters) {
        std::string result;
        for (int i = 0; i < size; ++i) result += letters[generator_() % letters.size()];
        return result;
    }

private:
    std::mt19937 generator_;
};

inline std::string repeat(std::string_view text, size_t times) {
    std::string result;
    for (size_t i = 0; i < times; ++i) result += text;
    return result;
}

}  // namespace mote
