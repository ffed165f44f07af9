// One timed run of one cart on one core.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "runtime/machine/picture.hpp"
#include "runtime/platform/files.hpp"

namespace mote {

struct Plan {
    int frames = 1800;
    // Mote's CPU multiplier. Other cores have no budget, so Mote must not save time by skipping draws.
    int cpu = 16;
    int patience = 20;           // Seconds of CPU time before a core counts as hung.
    bool hashes_frames = false;  // That takes longer than most frames do, so the time then means nothing.
};

struct Trial {
    std::string fault;   // Why the run does not count. It is empty if the run was good.
    double seconds = 0;  // Of CPU time, from loading the cart to the last frame.
    std::string checksum;
    int checksum_frame = 0;
    std::array<int, palette.size()> shades{};  // How often each colour was seen, in a sample of the pictures.
    std::vector<size_t> frame_hashes;          // Of each frame's picture and sound, if the plan asks.
};

// A trial under way. It has a process of its own, since a core may crash, hang or print.
class TrialProcess {
public:
    TrialProcess(const std::string& core, const std::string& cart, const Plan& plan);
    ~TrialProcess();  // Ends a trial that has not been waited for.
    TrialProcess(const TrialProcess&) = delete;
    TrialProcess& operator=(const TrialProcess&) = delete;

    pid_t id() const { return id_; }
    Trial wait();

private:
    TemporaryFolder folder_;
    pid_t id_ = 0;
};

}  // namespace mote
