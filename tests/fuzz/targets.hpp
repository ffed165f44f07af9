// What libFuzzer runs. Each target takes any bytes, and must neither crash, throw nor take long.
#pragma once

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/console/console.hpp"

namespace mote::fuzz {

// readers.cpp
void cart(std::string_view bytes);
void p8(std::string_view bytes);
void decompress(std::string_view bytes);
void input(std::string_view bytes);
void import(std::string_view bytes);
void animation(std::string_view bytes);
void zip(std::string_view bytes);

// running.cpp
void lua(std::string_view bytes);
void builtins(std::string_view bytes);

// program_runner.cpp
void programs(std::string_view bytes);

// states.cpp
void state(std::string_view bytes);

// peers.cpp
void netplay(std::string_view bytes);

inline const std::map<std::string, void (*)(std::string_view)> targets{
    {"cart", cart},     {"p8", p8},   {"decompress", decompress}, {"input", input},
    {"import", import}, {"lua", lua}, {"builtins", builtins},     {"programs", programs},
    {"state", state},   {"zip", zip}, {"animation", animation},   {"netplay", netplay},
};

inline void require(bool holds, const char* rule) {
    if (!holds) throw std::logic_error(rule);
}

// A PICO-8 cart, or a Mote one with a sprite, a map and a sound, whose names are a and b.
std::shared_ptr<const Cart> cart_with_code(Dialect dialect, std::string_view code);

}  // namespace mote::fuzz
