#pragma once

#include <optional>
#include <string>
#include <utility>

#include "runtime/console/storage.hpp"

namespace mote {

// The process's standard input, and the file of PICO-8's -i, as a cart reads them.
class StandardInput : public InputSource {
public:
    // A play that can go back reads bytes again, so they must be kept. One that cannot may read without end.
    explicit StandardInput(bool can_go_back = true, std::string file = {})
        : can_go_back_(can_go_back), file_(std::move(file)) {}

    std::string read_input(size_t offset, size_t count) override;
    std::string read_input_file(size_t offset, size_t count) override;

private:
    bool can_go_back_;
    std::string file_;  // Its bytes.
    std::string kept_;
    std::optional<size_t> start_;  // The offset of the first read, which a state may have put past 0.
};

}  // namespace mote
