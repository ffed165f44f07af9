// The connection to the terminal: a descriptor, and a buffer of bytes yet to be sent. Reads and writes never
// block, so a slow terminal cannot hold the game up.
#pragma once

#include <string>

#include "runtime/machine/geometry.hpp"
#include "runtime/session/pacer.hpp"

namespace mote {

struct Readiness {
    bool to_read = false;
    bool to_write = false;
};

// Waits up to `longest` until the descriptor is ready as wanted. A signal ends the wait early. It is safe to
// call in a signal handler.
Readiness wait_for(int descriptor, Readiness wanted, Pacer::Time longest);

class TerminalConnection {
public:
    // Opens the terminal that standard input, output or error is connected to, if there is one.
    TerminalConnection();
    ~TerminalConnection();
    TerminalConnection(const TerminalConnection&) = delete;
    TerminalConnection& operator=(const TerminalConnection&) = delete;

    bool is_open() const { return descriptor_ >= 0 && !is_hung_up_; }
    int descriptor() const { return descriptor_; }
    Point size() const;  // In cells.

    void send(std::string_view bytes) { unsent_ += bytes; }
    bool is_sending() const { return !unsent_.empty(); }
    void drop_unsent() { unsent_.clear(); }

    // Waits up to `longest` for the terminal to be ready. Then it writes what it can, and returns what it
    // could read.
    std::string exchange(Pacer::Time longest);

private:
    int descriptor_ = -1;
    bool is_hung_up_ = false;
    std::string unsent_;
};

}  // namespace mote
