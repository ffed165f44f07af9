// Finds the test files, and runs their tests on several threads.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/test_runner/result.hpp"

namespace mote {

struct SuiteOptions {
    std::vector<std::string> paths;  // Test files, and folders to search for them.
    std::string filter;
    int shard = 0;  // From 0.
    int shard_count = 1;
    int jobs = 1;
    bool updates_goldens = false;
    bool measures_coverage = false;
    bool traps_overflow = false;

    // Called once the test files have been read, with the carts that their top-level code names.
    std::function<void(std::span<const TestedCart>)> before_tests;
};

struct SuiteResults {
    size_t found = 0;  // Tests that match the filter, in all shards.
    std::vector<TestResult> tests;
    std::vector<TestedCart> carts;
    LineCoverage coverage;

    size_t failures() const;
};

struct TestName;
// Reports tell tests apart by name, so a name that is used again gets a number: "jump (2)".
std::vector<TestResult> with_distinct_names(const std::string& path, const std::vector<TestName>& names);

// Runs the tests. `finished` is called with each result, in order, on one thread at a time. Throws FileError
// for a path that is not there. A file that cannot be loaded counts as one test that fails.
SuiteResults run_suite(const SuiteOptions& options, const std::function<void(const TestResult&)>& finished);

}  // namespace mote
