// What the functions that JavaScript calls have in common.
#pragma once

#include <exception>
#include <new>
#include <string>

// Emscripten exports a function that is marked so.
#define EXPORTED __attribute__((used, visibility("default")))

namespace mote {

inline std::string last_answer;

// For the calls that can be refused. The answer is the bytes that `work` gives, or else the cause.
template <class Work>
bool answering(Work work) try {
    last_answer = work();
    return true;
} catch (const std::bad_alloc&) {
    last_answer = "there is not enough memory";
    return false;
} catch (const std::exception& error) {
    last_answer = error.what();
    return false;
}

}  // namespace mote
