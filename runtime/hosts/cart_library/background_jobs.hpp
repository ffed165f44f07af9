// Slow work, done on a thread of its own so that the screen never waits for it.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace mote {

// A job must not throw, and touches nothing but its own copies. It returns what is to be done with its
// result, and `finish` does that on the owner's thread. So the owner needs no lock.
class BackgroundJobs {
public:
    using Result = std::function<void()>;
    using Job = std::function<Result()>;

    // A job of a later queue starts only when the earlier ones are empty.
    static constexpr size_t queue_count = 4;

    BackgroundJobs() = default;
    ~BackgroundJobs();  // Waits for the job that has started, and drops the rest.
    BackgroundJobs(const BackgroundJobs&) = delete;
    BackgroundJobs& operator=(const BackgroundJobs&) = delete;

    // Drops the jobs of that queue that have not started.
    void replace(size_t queue, std::deque<Job> jobs);

    // Waits up to `patience` for all jobs to end, and takes up the results so far. Returns whether there were
    // any.
    bool finish(std::chrono::milliseconds patience = {});
    bool is_busy() const;
    bool is_closing() const { return is_closing_; }  // For a long job to ask.

private:
    void work();
    bool has_work() const;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::array<std::deque<Job>, queue_count> queues_;
    std::vector<Result> results_;
    bool is_working_ = false;
    std::atomic<bool> is_closing_ = false;
    std::thread thread_;  // Started at the first job.
};

}  // namespace mote
