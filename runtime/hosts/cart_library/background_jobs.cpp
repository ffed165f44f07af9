#include "runtime/hosts/cart_library/background_jobs.hpp"

#include <algorithm>
#include <utility>

namespace mote {

BackgroundJobs::~BackgroundJobs() {
    {
        const std::scoped_lock lock(mutex_);
        is_closing_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) thread_.join();
}

void BackgroundJobs::replace(size_t queue, std::deque<Job> jobs) {
    const std::scoped_lock lock(mutex_);
    if (!thread_.joinable() && !jobs.empty()) thread_ = std::thread([this] { work(); });
    queues_.at(queue) = std::move(jobs);
    changed_.notify_all();
}

bool BackgroundJobs::has_work() const {
    return is_working_ || !std::ranges::all_of(queues_, &std::deque<Job>::empty);
}

bool BackgroundJobs::is_busy() const {
    const std::scoped_lock lock(mutex_);
    return has_work() || !results_.empty();
}

bool BackgroundJobs::finish(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (patience.count() > 0) changed_.wait_for(lock, patience, [this] { return !has_work(); });
    const std::vector<Result> results = std::exchange(results_, {});
    lock.unlock();
    for (const Result& result : results) result();
    return !results.empty();
}

void BackgroundJobs::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return is_closing_ || has_work(); });
        if (is_closing_) return;
        std::deque<Job>& queue = *std::ranges::find_if_not(queues_, &std::deque<Job>::empty);
        const Job job = std::move(queue.front());
        queue.pop_front();
        is_working_ = true;
        lock.unlock();
        Result result = job();
        lock.lock();
        results_.push_back(std::move(result));
        is_working_ = false;
        changed_.notify_all();
    }
}

}  // namespace mote
