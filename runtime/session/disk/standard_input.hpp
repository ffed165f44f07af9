#pragma once

#include <string>

#include "runtime/console/storage.hpp"

namespace mote {

// The process's standard input, as a cart reads it.
class StandardInput : public InputSource {
public:
    // A play that can go back reads bytes again, so they must be kept. One that cannot may read without end.
    explicit StandardInput(bool can_go_back = true) : can_go_back_(can_go_back) {}

    std::string read_input(size_t offset, size_t count) override;

private:
    bool can_go_back_;
    std::string kept_;
};

}  // namespace mote
