#include "tools/check/check.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/cli/commands.hpp"

namespace mote {
namespace {

std::set<Rule> allowed_rules(const CheckArguments& arguments) {
    std::set<Rule> rules;
    for (const std::string& name : arguments.allowed_rules) {
        const std::optional<Rule> rule = rule_named(name);
        // After a finding of these three, the code goes unchecked. To hide one would be to pass any file.
        if (!rule || rule == Rule::unreadable || rule == Rule::cart || rule == Rule::syntax) {
            throw UsageError(
                "--allow takes global, mote-only, asset, module, callback, pasted or limit, not " +
                quote(name));
        }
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
