#include "tools/test_runner/checkpoints.hpp"

namespace mote {

const Checkpoint& Checkpoints::get(const std::shared_ptr<const Cart>& file, size_t index,
                                   const std::function<Checkpoint()>& play) {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[{file, index}];
    lock.unlock();
    std::call_once(entry.is_played, [&] { entry.checkpoint = play(); });
    return entry.checkpoint;
}

}  // namespace mote
