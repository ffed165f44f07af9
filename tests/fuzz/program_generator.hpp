// Writes Lua programs that exercise the interpreter.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mote::fuzz {

// Any bytes give a program that compiles and soon ends. Each byte makes one choice, so a small change to
// them is mostly a small change to the program. It needs the builtins of program_runner.cpp.
std::string generate_program(std::string_view choices);

// Choices for one program, which are the same on every machine.
std::string choices_from_seed(uint32_t seed);

}  // namespace mote::fuzz
