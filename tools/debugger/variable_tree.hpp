// The variables of a stopped game, as a tree that is opened one level at a time.
//
// A node is kept as the way to it, and is found again for each question. So it holds no address, and can lie
// in the result of an expression, which exists only during a Trial.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/debugger/debugger.hpp"

namespace mote {

class VariableTree {
public:
    enum class Root { locals, upvalues, top_level, globals, console, expression, test_locals };

    // All text is UTF-8.
    struct Shown {
        std::string name;
        std::string value;
        std::string type{};
        std::string expression{};  // That gives it, if there is one.
        int reference = 0;         // For its children, or 0 if it has none.
        std::optional<int> address{};
    };

    explicit VariableTree(Debugger& debugger) : debugger_(debugger) {}

    // References last until the game moves.
    void clear() { nodes_.clear(); }
    int add_root(Root root, std::optional<size_t> call);

    // These throw std::runtime_error with a cause for the user.
    std::vector<Shown> children_of(int reference);
    Shown evaluate(const std::string& expression, std::optional<size_t> call);
    // Where a child's `expression` is to be evaluated.
    std::optional<size_t> call_of(int reference) const { return node_at(reference).call; }
    // Nothing if that cannot be watched.
    std::optional<DataBreakpoint> watch_child(int reference, const std::string& name);
    std::optional<DataBreakpoint> watch_expression(const std::string& expression, std::optional<size_t> call);

private:
    struct Node {
        Root root;
        std::optional<size_t> call;
        std::string expression{};
        std::vector<size_t> path{};
    };

    struct Child {
        std::string name;
        Value value;
        std::string expression;
        std::optional<DataWatch> watch{};
        // Whether its fields are watched by their names, as hero.hp is, and so in any table that becomes the
        // hero. Those of a local or of a list's element are watched in the table that is there now.
        bool is_named = false;
    };

    const Node& node_at(int reference) const;
    Console& console() const;
    std::vector<Child> children_at(const Node& node);
    std::vector<Child> children_of_root(const Node& node);
    Shown show(const Child& child, Node node);
    std::vector<Shown> console_values() const;
    std::optional<Child> child_named(const std::string& expression, std::optional<size_t> call);
    static Child field_of(const Child& parent, Value key);
    std::optional<DataBreakpoint> watch_among(const std::vector<Child>& children,
                                              const std::string& name) const;

    Debugger& debugger_;
    std::vector<Node> nodes_;
};

}  // namespace mote
