#include "tools/check/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/cli/commands.hpp"

namespace mote {
namespace {

std::set<Rule> allowed_rules(const CheckArguments& arguments) {
    const std::vector<std::string_view> names = optional_rule_names();
    std::set<Rule> rules;
    for (const std::string& name : arguments.allowed_rules) {
        const std::optional<Rule> rule = rule_named(name);
        if (!rule || std::ranges::count(names, name) == 0)
            throw UsageError(fmt::format("--allow takes {}; not {}", fmt::join(names, ", "), quote(name)));
        rules.insert(*rule);
    }
    return rules;
}

}  // namespace

Exit check_command(const CheckArguments& arguments) {
    const std::vector<Findings> files =
        check_files(arguments.files, {arguments.root, allowed_rules(arguments)});
    Exit exit = Exit::success;
    for (const Findings& findings : files) {
        if (!arguments.json) write_message(as_text(findings));
        if (findings.count(Severity::error) > 0 ||
            (arguments.strict && findings.count(Severity::warning) > 0))
            exit = std::max(exit, Exit::cart_failed);
        if (std::ranges::count(findings.kept(), Rule::unreadable, &Finding::rule) > 0) exit = Exit::bad_usage;
    }
    if (arguments.json) write_output(as_json(files));
    return exit;
}

}  // namespace mote
