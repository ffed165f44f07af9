#include "tools/test_runner/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <pugixml.hpp>
#include <sstream>

#include "runtime/base/text.hpp"
#include "runtime/cart/lines.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

constexpr size_t most_output_lines = 20;

// Starts each line with a mark, so that CI cannot take a line that a cart printed for a command.
std::string quoted_lines(const std::string& text, std::string_view mark, size_t most = SIZE_MAX) {
    const std::string harmless = without_control_codes(text);
    const std::vector<Line> lines = split_lines("", harmless);
    std::string quoted = lines.size() > most ? fmt::format("{}...\n", mark) : "";
    for (const Line& line : Lines(lines).last(std::min(most, lines.size()))) {
        quoted += fmt::format("{}{}\n", mark, replace_all(line.text, "##[", "## ["));
    }
    return quoted;
}

std::string one_line(const std::string& text) {
    return replace_all(replace_all(without_control_codes(text), "\n", " "), "##[", "## [");
}

std::string annotation_data(const std::string& text) {
    return replace_all(replace_all(without_control_codes(text), "%", "%25"), "\n", "%0A");
}

std::string annotation_property(const std::string& text) {
    return replace_all(replace_all(annotation_data(text), ":", "%3A"), ",", "%2C");
}

// GitHub finds a file by its path from the top of the repository. That is the outermost checkout within the
// workspace, which a submodule is not. With no checkout it is the workspace, and with no workspace the
// nearest one.
std::string path_in_repository(const std::string& file) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const std::string variable = environment_variable("GITHUB_WORKSPACE");
    const fs::path workspace = to_path(variable.empty() ? "" : canonical_path(variable));
    const fs::path whole = to_path(canonical_path(file));

    std::vector<fs::path> checkouts;  // From the nearest outwards.
    for (fs::path folder = whole; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (fs::exists(folder / ".git", ignored)) checkouts.push_back(folder);
        if (folder == workspace)
            return path_text(whole.lexically_relative(checkouts.empty() ? folder : checkouts.back()));
    }
    return checkouts.empty() ? file : path_text(whole.lexically_relative(checkouts.front()));
}

size_t lines_hit(const std::map<int, uint64_t>& lines) {
    return std::ranges::count_if(lines, [](const auto& line) { return line.second > 0; });
}

}  // namespace

std::string describe(const TestResult& test) {
    std::string text =
        fmt::format("{} {}: {}\n", test.failure ? "FAIL" : "ok  ", one_line(test.file), one_line(test.name));
    for (const std::string& path : test.goldens_written)
        text += fmt::format("     wrote {}\n", one_line(path));
    if (!test.failure) return text;
    return text + quoted_lines(test.explanation(), "   | ") +
           quoted_lines(test.output, "   > ", most_output_lines);
}

std::string summary(const SuiteResults& results) {
    std::string text =
        fmt::format("{} passed, {} failed", results.tests.size() - results.failures(), results.failures());
    size_t lines = 0;
    size_t hit = 0;
    for (const auto& [file, counts] : results.coverage) {
        lines += counts.size();
        hit += lines_hit(counts);
    }
    return lines > 0 ? text + fmt::format("; {} of {} lines ran ({}%)", hit, lines, 100 * hit / lines) : text;
}

std::string describe_warning(const TestResult& test) {
    if (!test.warning) return "";
    const Place& place = test.warning->place;
    return one_line(fmt::format("{}:{}: warning: {}", place.file, place.line, test.warning->message));
}

std::string github_annotations(const TestResult& test) {
    const auto annotation = [&](std::string_view level, const std::optional<Failure>& failure) {
        if (!failure) return std::string();
        return fmt::format("::{} file={},line={},title={}::{}\n", level,
                           annotation_property(path_in_repository(failure->place.file)),
                           std::max(failure->place.line, 1), annotation_property(test.name),
                           annotation_data(failure->message));
    };
    return annotation("warning", test.warning) + annotation("error", test.failure) +
           annotation("error", test.cart_failure);
}

std::string junit_xml(const SuiteResults& results) {
    const auto set = [](pugi::xml_node node, const char* name, const std::string& text) {
        node.append_attribute(name) = without_control_codes(text).c_str();
    };
    const auto open_group = [&](pugi::xml_node node, const std::string& name) {
        set(node, "name", name);
        for (const char* total : {"tests", "failures", "time"}) set(node, total, "0");
        return node;
    };

    pugi::xml_document document;
    const pugi::xml_node all = open_group(document.append_child("testsuites"), "mote");
    pugi::xml_node suite;
    for (const TestResult* previous = nullptr; const TestResult& test : results.tests) {
        if (previous == nullptr || previous->file != test.file) {
            suite = open_group(pugi::xml_node(all).append_child("testsuite"), test.file);
        }
        previous = &test;
        for (const pugi::xml_node group : {all, suite}) {
            group.attribute("tests") = group.attribute("tests").as_int() + 1;
            group.attribute("failures") = group.attribute("failures").as_int() + (test.failure ? 1 : 0);
            group.attribute("time") =
                fmt::format("{:.3f}", group.attribute("time").as_double() + test.seconds).c_str();
        }

        pugi::xml_node node = suite.append_child("testcase");
        set(node, "name", test.name);
        set(node, "classname", test.file);
        set(node, "file", test.file);
        set(node, "time", fmt::format("{:.3f}", test.seconds));
        if (test.failure) {
            const pugi::xml_node failure = node.append_child("failure");
            set(failure, "message", test.cart_failure.value_or(*test.failure).message);
            failure.text() = without_control_codes(test.explanation()).c_str();
        }
        if (!test.output.empty())
            node.append_child("system-out").text() = without_control_codes(test.output).c_str();
    }
    std::ostringstream xml;
    document.save(xml, "  ");
    return xml.str();
}

std::string lcov(const LineCoverage& coverage) {
    std::string text;
    for (const auto& [file, lines] : coverage) {
        text += fmt::format("TN:\nSF:{}\n", one_line(file));
        for (const auto& [line, hits] : lines) text += fmt::format("DA:{},{}\n", line, hits);
        text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines.size(), lines_hit(lines));
    }
    return text;
}

}  // namespace mote
