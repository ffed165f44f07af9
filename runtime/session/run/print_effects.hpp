#pragma once

#include <vector>

#include "runtime/console/event.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {

// Sends what a cart prints to standard output, and its warnings and errors to standard error.
inline void print_effects(const std::vector<Event>& effects) {
    for (const Event& event : effects) {
        switch (event.kind) {
            case Event::Kind::output: write_output(event.data); break;
            case Event::Kind::warning:
            case Event::Kind::notice:
            case Event::Kind::failure: write_error(event.data); break;
            default: break;
        }
    }
    if (!effects.empty()) flush_output();
}

}  // namespace mote
