// The errors and warnings that mote check finds in one cart or test file, and their text and JSON forms.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "runtime/cart/cart.hpp"

namespace mote {

enum class Severity { error, warning };

enum class Rule {
    unreadable,
    cart,
    syntax,
    global,
    mote_only,
    asset,
    module,
    callback,
    limit,
    pasted,
    number
};

// The rule that the docs and --allow call `name`.
std::optional<Rule> rule_named(std::string_view name);
std::string_view name_of(Rule rule);
// The names of the rules that --allow may turn off.
std::vector<std::string_view> optional_rule_names();

// A message about a place in a file. All its text is UTF-8. A line or column of 0 is not known.
struct Remark {
    Place place;
    int column = 0;
    std::string message;
};

struct Finding : Remark {
    Severity severity;
    Rule rule;
};

struct CodeSize {
    size_t tokens = 0;
    size_t characters = 0;
    std::optional<size_t> compressed;  // In bytes. Empty if the code is too long to compress.
    Dialect dialect = Dialect::pico8;
};

class Findings {
public:
    static constexpr int most_kept = 100;  // Of each severity.

    // If `wanted` is given, a finding that it rejects is neither kept nor counted.
    using Filter = std::function<bool(Severity, Rule)>;
    explicit Findings(std::string of_file, Filter wanted = {})
        : path(std::move(of_file)), wanted_(std::move(wanted)) {}

    // Finding a place and the nearest name takes time, so `describe` is called only for what is kept.
    void add(Severity severity, Rule rule, const std::function<Remark()>& describe);

    const std::vector<Finding>& kept() const { return kept_; }  // In order of place.
    int count(Severity severity) const { return counts_[static_cast<int>(severity)]; }
    int left_out() const;

    std::string path;
    std::optional<CodeSize> size;
    std::set<std::string> other_sources;  // The includes and modules that were checked with it.

private:
    Filter wanted_;
    std::vector<Finding> kept_;
    std::array<int, 2> counts_{};
};

// "file:line:column: error: message", with a line break.
std::string as_text(const Finding& finding);
// "163 tokens, 745 characters", with the limits of a PICO-8 cart.
std::string as_text(const CodeSize& size);
// Each finding, and then a line that sums the file up.
std::string as_text(const Findings& findings);
std::string as_json(std::span<const Findings> files);

}  // namespace mote
