// The results of a run, for people and for CI. Each form escapes whatever a cart or a test wrote.
#pragma once

#include <string>

#include "tools/test_runner/suite.hpp"

namespace mote {

std::string describe(const TestResult& test);
std::string describe_warning(const TestResult& test);  // One line, or empty if there is no warning.
std::string summary(const SuiteResults& results);

// The commands that make GitHub Actions mark a failure or a warning at its line in the source.
std::string github_annotations(const TestResult& test);

std::string junit_xml(const SuiteResults& results);
std::string lcov(const LineCoverage& coverage);

// One page, with its pictures inside it.
std::string html_report(const SuiteResults& results);

}  // namespace mote
