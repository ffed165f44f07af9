#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "runtime/script/arena.hpp"
#include "runtime/script/builtin.hpp"
#include "runtime/script/chunk_texts.hpp"
#include "runtime/script/compile.hpp"
#include "runtime/script/profiler.hpp"
#include "runtime/script/step_probe.hpp"

namespace mote {

class ByteWriter;
struct HeapContext;

// Runs one Lua program, a slice at a time. Open it, compile some code, start a task on that, and resume the
// task with a budget of cycles until it returns. Between slices, all of it can be saved and restored.
// docs/design/vm.md says how.
class Script {
public:
    // What the script needs from the program around it.
    struct Host {
        void* context = nullptr;                                          // Call::host gives it to builtins.
        int32_t (*peek)(void* context, int address, int size) = nullptr;  // For the operators @, % and $.
    };

    // Several calls can be under way at once: the cart's own, one made while that is suspended, and a
    // debugger's. The last has a thread only from `start` to `end_debugger_task`, and no state may be saved
    // then.
    enum class Task { main, side, debugger };

    enum class Stop {
        returned,
        yielded,    // The cart called yield outside any coroutine of its own.
        suspended,  // The budget ran out, or a builtin such as flip asked for it.
        paused,     // It has run the number of instructions that was asked for.
        failed,
    };

    // What one call of `resume` did.
    struct Run {
        Stop stop;
        int cycles;            // May be a little more than the budget.
        int system_cycles;     // The part of those that builtins charged.
        int64_t instructions;  // Counted only in a run that was given a limit on them, and no probe.
    };

    using Snapshot = Arena::Snapshot;

    static constexpr unsigned last_builtin_serial = 0x1000;  // The cart's objects are numbered after it.

    Script(Host host, int byte_limit);

    // Empties the heap, and makes these builtins the globals. Of two with one name, the later wins.
    void open(std::span<const Builtin* const> builtins);

    Heap heap() const { return Heap(state_); }
    std::variant<Value, Fault> compile(const Chunk& chunk) { return compile_on(state_, chunk); }

    // Shows the observer every step of the code that is compiled from now until the next `open`.
    void observe(StepObserver& observer);

    // From the next `open` or `load` on, arithmetic that wraps makes a task fail.
    void trap_overflow() { traps_overflow_ = true; }
    bool traps_overflow() const { return traps_overflow_; }

    // Keeps values from being collected, until the next `open` or `hold`. The span is not copied.
    void hold(std::span<const Value> values);

    // Makes a task ready to call `function`, dropping whatever it was doing.
    void start(Task task, Value function, std::span<const Value> arguments = {});

    void end_debugger_task();

    // Runs a task until it stops. Given `most_instructions`, it pauses before the first one past that number.
    // A comparison and its jump count as one. Inside a call that cannot be suspended, such as a callback of
    // string.gsub, the pause waits for that call to end, and Run::instructions says how many more ran.
    //
    // It also pauses wherever a `probe` says.
    //
    // To go on from a pause, resume with the rest of the budget, even if that is zero or less. The cart then
    // runs exactly as if it had never been paused, and is suspended at the same place.
    Run resume(Task task, int budget, std::optional<int64_t> most_instructions = std::nullopt,
               StepProbe* probe = nullptr);

    // What a task gave once it has returned, why once it has failed, and where it is at any time.
    std::span<const Value> results(Task task) const;
    Fault fault(Task task) const;
    std::vector<StackFrame> stack(Task task) const { return stack_of(thread(task)); }
    std::vector<LiveCall> calls(Task task) const { return calls_of(thread(task)); }
    lua_State* thread(Task task) const;

    // A snapshot holds addresses, so it can be restored only into the script that it came from.
    void save(Snapshot& snapshot) { arena_.save(snapshot); }
    void restore(const Snapshot& snapshot) { arena_.restore(snapshot); }

    // The heap in a form that any script can load; see saved_heap.hpp. `load` takes the place of `open`. If
    // it throws BadData, the script is as it was.
    void write(const HeapContext& context, ByteWriter& out) const;
    void load(std::string_view bytes, const HeapContext& context, StepObserver* observer);

private:
    void begin();
    void declare(const Builtin& builtin);
    void push(const Builtin& builtin);

    Host host_;
    int byte_limit_;
    bool traps_overflow_ = false;
    Arena arena_;
    ChunkTexts texts_;
    lua_State* state_ = nullptr;  // The arena's first block, so its address never changes.
};

}  // namespace mote
