#include <thread>

#include "runtime/base/text.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/source_file.hpp"
#include "tools/check/game_files.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/outputs.hpp"
#include "tools/test_runner/reports.hpp"

namespace mote {
namespace {

void read_shard(std::string_view text, SuiteOptions& options) {
    const size_t slash = text.find('/');
    const auto index = parse_count(text.substr(0, slash));
    const auto count = slash != std::string_view::npos ? parse_count(text.substr(slash + 1)) : std::nullopt;
    if (!index || !count || *index < 1 || *index > *count) {
        throw UsageError("--shard takes I/N, with I from 1 to N, not " + quote(text));
    }
    options.shard = *index - 1;
    options.shard_count = *count;
}

void write_report(const std::string& path, const std::string& bytes) {
    make_parent_folders(path);
    write_output_file(path, bytes);
}

// Adds the lines of the modules and carts that no test started, so that they count as not covered.
void add_unreached(SuiteResults& results) {
    for (const auto& [cart, root] : results.carts) {
        DiskStorage storage(cart->path, root, {});
        for (const auto& [file, lines] : lines_of_code(find_game_files(cart, storage, root))) {
            for (const int line : lines) results.coverage[file].try_emplace(line, 0);
        }
    }
}

}  // namespace

Exit test_command(const TestArguments& arguments) {
    SuiteOptions options{
        .paths = arguments.paths,
        .filter = arguments.filter,
        .jobs = arguments.jobs > 0 ? arguments.jobs : static_cast<int>(std::thread::hardware_concurrency()),
        .updates_goldens = arguments.update,
        .measures_coverage = !arguments.coverage.empty(),
        .traps_overflow = arguments.traps_overflow};
    if (options.paths.empty()) options.paths = {"."};
    if (!arguments.shard.empty()) read_shard(arguments.shard, options);

    const std::string page = arguments.html.empty() ? "" : arguments.html + "/index.html";
    const OutputGuard guard(refuse_source, {{arguments.junit}, {arguments.coverage}, {page}});
    guard.check();
    options.before_tests = [&](std::span<const TestedCart> carts) {
        for (const auto& [cart, root] : carts) show_game_to(guard, cart->path, root);
        guard.check();
    };

    SuiteResults results = run_suite(options, [&](const TestResult& test) {
        write_output(describe(test) + (is_in_github_actions() ? github_annotations(test) : ""));
        flush_output();
        if (test.warning) write_error(describe_warning(test));
    });

    if (options.measures_coverage) add_unreached(results);
    guard.check();  // The tests have now read their recordings and goldens.
    if (!arguments.junit.empty()) write_report(arguments.junit, junit_xml(results));
    if (!arguments.coverage.empty()) write_report(arguments.coverage, lcov(results.coverage));
    if (!page.empty()) write_report(page, html_report(results));
    if (results.found == 0) {
        write_error(options.filter.empty() ? "mote: found no *.test.lua file"
                                           : "mote: no test matches the filter");
        return Exit::cart_failed;
    }
    write_output(summary(results) + "\n");
    return results.failures() == 0 ? Exit::success : Exit::cart_failed;
}

}  // namespace mote
