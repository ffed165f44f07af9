#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/script/step_observer.hpp"

namespace mote {

// Finds where a cart spends its cycles, as a tree of calls. It sees every step, so it is exact and not a
// sample. The cycles that a builtin charges appear as a call of that builtin.
class Profiler : public StepObserver {
public:
    // A function, as reached by one chain of calls. The first node is the root, which has no name.
    struct Node {
        std::string name;
        int64_t cycles = 0;                     // Its own, without those of what it called.
        std::map<std::string, size_t> callees;  // Indexes into `nodes`, by name.
    };

    // Gives the name of the function that starts on a line.
    using Namer = std::function<std::string(int line)>;

    const std::vector<Node>& nodes() const { return nodes_; }

    // Call this whenever the script is opened afresh.
    void begin_program(Namer namer);

    void begin_run(lua_State* thread) override;
    void before_step(lua_State* thread) override;
    void end_run(lua_State* thread) override { book(thread); }

private:
    // Adds the cycles spent since the last step to that step's node.
    void book(lua_State* thread);
    size_t callee(size_t caller, const std::string& name);
    size_t node_for(lua_State* thread);

    std::vector<Node> nodes_{1};
    Namer namer_;
    std::unordered_map<int, std::string> function_names_;        // By line.
    std::unordered_map<const void*, std::string> called_names_;  // By step.

    // Where the last step was, and the counts just before it.
    size_t node_ = 0;
    const void* call_ = nullptr;
    const void* function_ = nullptr;
    const std::string* called_ = nullptr;
    int32_t cycles_left_ = 0;
    int32_t system_cycles_ = 0;
};

}  // namespace mote
