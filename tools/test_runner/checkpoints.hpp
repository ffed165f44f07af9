// A checkpoint is a moment of play that a test file's function reaches, and that many tests go on from.
//
// Each is played once in a run, by whichever thread first needs it. Its function starts from a fresh copy of
// the file's top level, as a test's does, so what it leaves does not depend on which test asked. It is not
// kept between runs, since the function may read any file.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "tools/test_runner/playthrough.hpp"
#include "tools/test_runner/result.hpp"

namespace mote {

// Its results and coverage include those of the checkpoints that it builds on.
struct Checkpoint {
    std::optional<Playthrough::Moment> moment;  // Empty if it failed.
    TestResult result;
    LineCoverage coverage;
};

// Any thread may use it.
class Checkpoints {
public:
    // Calls `play` if no thread has yet done so for this checkpoint of this test file, or else waits for
    // that.
    const Checkpoint& get(const std::shared_ptr<const Cart>& file, size_t index,
                          const std::function<Checkpoint()>& play);

private:
    struct Entry {
        std::once_flag is_played;
        Checkpoint checkpoint;
    };

    std::mutex mutex_;
    std::map<std::pair<std::shared_ptr<const Cart>, size_t>, Entry> entries_;
};

}  // namespace mote
