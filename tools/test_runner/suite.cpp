#include "tools/test_runner/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <set>
#include <thread>
#include <utility>

#include "runtime/base/cart_error.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/signals.hpp"
#include "tools/test_runner/test_run.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

struct Job {
    std::shared_ptr<const Cart> file;  // Null if it could not be loaded; then `result` is final.
    size_t index = 0;
    TestResult result;
    bool is_done = false;
};

void find_test_files(const fs::path& folder, std::set<std::string>& files) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = path_text(entry->path().filename());
        std::error_code ignored;
        if (name.starts_with('.') || name == "node_modules") continue;
        if (entry->is_directory(ignored) && !is_link(path_text(entry->path()))) {
            find_test_files(entry->path(), files);
        } else if (lower_case(name).ends_with(".test.lua")) {
            files.insert(tidy_path(entry->path()));
        }
    }
    if (error) throw FileError(path_text(folder), "cannot read: " + error.message());
}

std::set<std::string> test_files(const std::vector<std::string>& paths) {
    std::set<std::string> files;
    for (const std::string& path : paths) {
        std::error_code ignored;
        if (!fs::exists(to_path(path), ignored)) throw FileError(path, "no such file or folder");
        if (fs::is_directory(to_path(path), ignored)) {
            find_test_files(to_path(path), files);
        } else if (lower_case(path).ends_with(".lua")) {
            files.insert(tidy_path(to_path(path)));
        } else {
            throw FileError(path, "not a test file; those are named *.test.lua");
        }
    }
    return files;
}

std::vector<Job> jobs_in(const std::string& path, const std::string& filter, SharedByTests& shared) {
    const auto broken = [&](Failure failure) {
        return std::vector<Job>{
            {.result = {.file = path, .name = "(the file itself)", .failure = std::move(failure)}}};
    };
    const auto broken_at = [&](const Place& place, const std::string& why) { return broken({place, why}); };
    std::shared_ptr<const Cart> file;
    try {
        file = load_cart(path);
    } catch (const CartError& error) {
        return broken_at({error.file, error.line}, error.cause);
    }
    TestRun top_level(shared, file);
    if (!top_level.load()) return broken(*top_level.result.failure);
    if (top_level.names.empty()) return broken_at({path, 0}, "this file has no test");

    std::vector<Job> jobs;
    const std::vector<TestResult> tests = with_distinct_names(path, top_level.names);
    for (size_t index = 0; index < tests.size(); ++index) {
        if ((path + ": " + tests[index].name).find(filter) != std::string::npos)
            jobs.push_back({file, index, tests[index]});
    }
    return jobs;
}

// Runs tests on one thread. It keeps the file that it last loaded, since the next test is likely to be in it.
class Worker {
public:
    explicit Worker(SharedByTests& shared) : shared_(shared) {}

    void run(Job& job, LineCoverage* coverage) {
        if (!job.file) return;
        const auto start = std::chrono::steady_clock::now();
        if (std::exchange(file_, job.file) != job.file) {
            test_ = std::make_unique<TestRun>(shared_, file_);
            is_loaded_ = test_->load();
        }
        TestResult result = is_loaded_ ? test_->run(job.index, coverage) : test_->result;
        result.name = std::move(job.result.name);
        result.warning = std::move(job.result.warning);
        job.result = std::move(result);
        job.result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

private:
    SharedByTests& shared_;
    std::shared_ptr<const Cart> file_;
    std::unique_ptr<TestRun> test_;
    bool is_loaded_ = false;
};

}  // namespace

std::vector<TestResult> with_distinct_names(const std::string& path, const std::vector<TestName>& names) {
    std::set<std::string> taken;
    for (const TestName& name : names) taken.insert(name.text);
    std::map<std::string, int> last_numbers;
    std::vector<TestResult> tests;
    for (const auto& [name, place] : names) {
        TestResult& test = tests.emplace_back(TestResult{.file = path, .name = name});
        int& number = last_numbers[name];
        if (++number == 1) continue;
        while (!taken.insert(test.name = fmt::format("{} ({})", name, number)).second) ++number;
        test.warning =
            Failure{place, fmt::format("an earlier test is also named {}, so this one is reported as {}",
                                       quote(name), quote(test.name))};
    }
    return tests;
}

size_t SuiteResults::failures() const {
    return std::ranges::count_if(tests, [](const TestResult& test) { return test.failure.has_value(); });
}

SuiteResults run_suite(const SuiteOptions& options, const std::function<void(const TestResult&)>& finished) {
    SharedByTests shared(options.updates_goldens);
    shared.traps_overflow = options.traps_overflow;
    SuiteResults results;
    std::vector<Job> jobs;
    for (const std::string& path : test_files(options.paths)) {
        for (Job& job : jobs_in(path, options.filter, shared)) {
            if (static_cast<int>(results.found++ % options.shard_count) == options.shard)
                jobs.push_back(std::move(job));
        }
    }

    if (options.before_tests) options.before_tests(shared.carts());

    std::atomic<size_t> next = 0;
    std::mutex mutex;
    std::set<std::string> goldens_reported;
    const auto work = [&] {
        Worker worker(shared);
        for (size_t index = next++; index < jobs.size() && !is_asked_to_quit(); index = next++) {
            // A line counts as often as its busiest part ran. That is settled for each test alone, so the sum
            // does not depend on which tests share a thread or a shard.
            LineCoverage coverage;
            worker.run(jobs[index], options.measures_coverage ? &coverage : nullptr);
            const std::scoped_lock lock(mutex);
            for (const auto& [file, lines] : coverage) {
                for (const auto& [line, hits] : lines) results.coverage[file][line] += hits;
            }
            jobs[index].is_done = true;
            while (results.tests.size() < jobs.size() && jobs[results.tests.size()].is_done) {
                TestResult& test = results.tests.emplace_back(std::move(jobs[results.tests.size()].result));
                // A golden that a checkpoint wrote is reported with the first test that starts from it.
                std::erase_if(test.goldens_written,
                              [&](const std::string& path) { return !goldens_reported.insert(path).second; });
                finished(test);
            }
        }
    };
    std::vector<std::thread> threads;
    while (threads.size() + 1 < std::min<size_t>(options.jobs, jobs.size())) threads.emplace_back(work);
    work();
    for (std::thread& thread : threads) thread.join();
    results.carts = shared.carts();
    return results;
}

}  // namespace mote
