// The results of a run, for people and for CI. Whatever a cart or a test wrote stays text in each.
#pragma once

#include <string>

#include "tools/test_runner/suite.hpp"

namespace mote {

std::string describe(const TestResult& test);
std::string summary(const SuiteResults& results);

// The lines that have GitHub Actions mark a failure in the source.
std::string github_annotations(const TestResult& test);

std::string junit_xml(const SuiteResults& results);
std::string lcov(const LineCoverage& coverage);

// One page, with its pictures inside it.
std::string html_report(const SuiteResults& results);

}  // namespace mote
