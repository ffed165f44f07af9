// PICO-8's own command line, so that a link named pico8 can stand in for it in people's scripts.
#pragma once

#include <functional>
#include <map>

#include "tools/cli/commands.hpp"
#include "tools/cli/manual/manual.hpp"

namespace mote {

class Pico8Switches {
public:
    static std::vector<Synopsis::Argument> described();

    // Takes the switches out of `words`, and leaves the cart and Mote's own options. `has_value` says whether
    // the word after one of those belongs to it. Throws UsageError, as does `run`.
    void take_from(std::vector<std::string>& words, const std::function<bool(const std::string&)>& has_value);
    bool is_empty() const { return values_.empty(); }

    // Does what they ask for. `arguments` are what the other words gave.
    Exit run(RunArguments arguments) const;

private:
    std::string text(const std::string& name) const { return values_.contains(name) ? values_.at(name) : ""; }
    std::optional<int> number(const std::string& name, int least, int most) const;
    void find_cart(RunOptions& options) const;

    std::map<std::string, std::string> values_;
};

// Carries out -export, whose value is `command`.
Exit pico8_export(const std::string& command, const std::string& cart, const std::string& root);

}  // namespace mote
