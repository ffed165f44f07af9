#include "tools/check/check.hpp"

#include <algorithm>

#include "runtime/platform/streams.hpp"
#include "tools/cli/commands.hpp"

namespace mote {

Exit check_command(const CheckArguments& arguments) {
    std::vector<Findings> files;
    Exit exit = Exit::success;
    for (const std::string& path : arguments.files) {
        const Findings& findings = files.emplace_back(check_file(path, arguments.root));
        if (!arguments.json) write_message(as_text(findings));
        if (findings.count(Severity::error) > 0) exit = std::max(exit, Exit::cart_failed);
        if (std::ranges::count(findings.kept(), Rule::unreadable, &Finding::rule) > 0) exit = Exit::bad_usage;
    }
    if (arguments.json) write_output(as_json(files));
    return exit;
}

}  // namespace mote
