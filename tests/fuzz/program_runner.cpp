#include "tests/fuzz/program_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <random>

#include "api/api.hpp"
#include "tests/fuzz/plain_way.hpp"
#include "tests/fuzz/program_generator.hpp"
#include "tests/fuzz/targets.hpp"

namespace mote::fuzz {
namespace {

using Stop = Script::Stop;
using Task = Script::Task;

// How to run a program.
struct Way {
    StepObserver* observer = nullptr;
    bool suspends = false;  // Whether budgets are small, and `rest` suspends.
    bool notes_heap = true;
    std::function<std::optional<int64_t>()> next_limit = [] { return std::nullopt; };
};

// What one run saw.
struct Trace {
    Way way;
    std::vector<std::string> lines;
    // Unless it notes the heap: for each line, how many objects had been made.
    std::map<size_t, uint32_t> objects_made;
    int64_t instructions = 0;
    int cycles_in_slice = 0;
    int system_cycles = 0;

    void add(const std::string& line, const Heap& heap) {
        if (!way.notes_heap) objects_made[lines.size()] = Value(heap.table()).serial();
        lines.push_back(fmt::format("{}, {} bytes", line, way.notes_heap ? heap.bytes_in_use() : 0));
    }
};

std::string describe(Value value) {
    if (value.is_number()) return fmt::format("{:#x}", value.number().raw);
    if (value.is_string()) return fmt::format("'{:.200}'#{}", value.string(), value.string().size());
    if (value.is_nil()) return "nil";
    if (value.is_boolean()) return value.truthy() ? "true" : "false";
    return fmt::format("{}:{}", value.type_name(), value.serial());
}

void note(Call& call) {
    std::string line;
    for (const Value value : call.from(0)) line += describe(value) + " ";
    call.host<Trace>().add(fmt::format("{}with {} cycles left", line, call.cycles_left()), call);
}

void rest(Call& call) {
    if (call.host<Trace>().way.suspends) call.suspend();
}

void collect(Call& call) {
    call.collect();
}

const std::vector<const Builtin*>& program_builtins() {
    static constexpr Builtin own[] = {
        {.name = "note", .doc = "Adds values to the trace.", .call = from_lua<note>},
        {.name = "rest", .doc = "Suspends the program, as flip does.", .call = from_lua<rest>},
        {.name = "collect", .doc = "Collects garbage.", .call = from_lua<collect>},
    };
    static const auto all = [] {
        std::vector<const Builtin*> list;
        for (const Family& family : families()) {
            if (family.needs_console) continue;
            for (const Builtin& builtin : family.builtins) list.push_back(&builtin);
        }
        for (const Builtin& builtin : own) list.push_back(&builtin);
        return list;
    }();
    return all;
}

// Spends one budget, through any number of pauses.
Stop run_slice(Script& script, int budget, Trace& trace) {
    trace.cycles_in_slice = 0;
    for (;;) {
        const auto limit = trace.way.next_limit();
        const Script::Run run = script.resume(Task::main, budget - trace.cycles_in_slice, limit);
        trace.cycles_in_slice += run.cycles;
        trace.system_cycles += run.system_cycles;
        trace.instructions += run.instructions;
        if (run.stop != Stop::paused) return run.stop;
        require(limit && run.instructions >= *limit, "a pause comes no sooner than it was asked for");
    }
}

// Shows whatever a suspended task is keeping alive, as a menu item's callback could see it.
void collect_from_the_side(Script& script) {
    script.start(Task::side, script.heap().field(script.heap().globals(), "collect"));
    script.resume(Task::side, 1000);
}

Trace run_program(const std::string& program, const Way& way) {
    // The heap is small, so that it is collected often. ASan is slow to hand one out, so it is used again.
    constexpr int heap_bytes = 160 * 1024;
    constexpr int most_slices = 2000;
    static Trace trace;
    static Script script({&trace, [](void*, int address, int size) { return address * 257 + size; }},
                         heap_bytes);
    trace = {way};
    script.open(program_builtins());
    if (way.observer != nullptr) script.observe(*way.observer);
    const auto compiled = script.compile({program});
    if (const auto* fault = std::get_if<Fault>(&compiled))
        throw std::logic_error(fmt::format("line {} does not compile: {}", fault->line, fault->message));
    script.start(Task::main, std::get<Value>(compiled));

    std::minstd_rand dice;
    for (int slice = 0; slice < most_slices; ++slice) {
        const Stop stop = run_slice(script, way.suspends ? static_cast<int>(dice() % 400) : 1 << 30, trace);
        if (stop == Stop::failed) trace.lines.push_back(script.fault(Task::main).message);
        if (stop == Stop::suspended && slice % 4 == 0) collect_from_the_side(script);
        const auto stack = script.stack(Task::main);
        trace.add(fmt::format("stop {} at line {} after {} cycles, {} in builtins", static_cast<int>(stop),
                              stack.empty() ? 0 : stack[0].line, trace.cycles_in_slice, trace.system_cycles),
                  script.heap());
        if (stop == Stop::returned || stop == Stop::failed) break;
    }
    return trace;
}

void require_same(std::string_view what, const Trace& trace, const Trace& expected) {
    const auto [got, wanted] = std::ranges::mismatch(trace.lines, expected.lines);
    if (got == trace.lines.end() && wanted == expected.lines.end()) return;
    throw std::logic_error(fmt::format("{} gave\n  {}\nin place of\n  {}", what,
                                       got != trace.lines.end() ? *got : "nothing",
                                       wanted != expected.lines.end() ? *wanted : "nothing"));
}

bool ran_out_of_memory(const Trace& trace) {
    return std::ranges::count(trace.lines, "out of memory") > 0;
}

}  // namespace

void compare_fast_with_plain(const std::string& program, std::set<int>& reached) {
    PlainWay plain(PlainWay::Iterators::fast, reached);
    require_same("the fast way", run_program(program, {}), run_program(program, {.observer = &plain}));

    // The plain way gives a builtin iterator a call frame, which takes memory, so here the heaps may differ.
    PlainWay plainer(PlainWay::Iterators::plain, reached);
    Trace fast = run_program(program, {.notes_heap = false});
    Trace expected = run_program(program, {.observer = &plainer, .notes_heap = false});
    if (ran_out_of_memory(fast) || ran_out_of_memory(expected)) return;
    // So they are collected at other times, and one may make a closure anew where the other has its last one
    // still. From there on, objects have other numbers.
    const auto [ours, theirs] = std::ranges::mismatch(fast.objects_made, expected.objects_made);
    if (ours != fast.objects_made.end() && theirs != expected.objects_made.end()) {
        for (Trace* trace : {&fast, &expected}) trace->lines.resize(std::min(ours->first, theirs->first));
    }
    require_same("the fast way to iterate", fast, expected);
}

void compare_paused_with_unbroken(const std::string& program) {
    const Trace unbroken = run_program(program, {.suspends = true});
    const Trace counted = run_program(program, {.suspends = true, .next_limit = [] { return INT64_MAX; }});
    require_same("a counted run", counted, unbroken);

    const Trace stepped = run_program(program, {.suspends = true, .next_limit = [] { return 1; }});
    require_same("a run paused at every step", stepped, unbroken);
    require(stepped.instructions == counted.instructions, "pauses do not change the count of instructions");

    std::minstd_rand dice;
    const auto now_and_then = [&] {
        return dice() % 8 == 0 ? std::nullopt : std::optional<int64_t>(dice() % 40);
    };
    require_same("a run paused now and then",
                 run_program(program, {.suspends = true, .next_limit = now_and_then}), unbroken);
}

void programs(std::string_view bytes) {
    const std::string program = generate_program(bytes);
    std::set<int> reached;
    compare_fast_with_plain(program, reached);
    compare_paused_with_unbroken(program);
}

}  // namespace mote::fuzz
