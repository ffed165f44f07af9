// One test under the debugger. The test runs as it always does, and waits here while each thing that it is
// about to do is rehearsed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "runtime/base/text.hpp"
#include "tools/debugger/debugged.hpp"
#include "tools/test_runner/suite.hpp"
#include "tools/test_runner/test_run.hpp"

namespace mote {
namespace {

class DebuggedTest final : private TestWatcher {
public:
    DebuggedTest(Adapter& adapter, const Adapter::Json& arguments);

    Exit run();

private:
    void before_line(Console* console, const std::vector<Failure::Call>& calls) override {
        const auto here = std::make_shared<Failure>();
        here->traceback = calls;
        where_ = here;
        rehearse(console, {Segment::Kind::test_line});
    }
    void before_frame(Console& console, const Input& input, bool stops_after_init) override {
        rehearse(&console, {Segment::Kind::frame, input, stops_after_init});
    }
    void before_call(Console& console, Value function, std::span<const Value> arguments) override {
        rehearse(&console, {Segment::Kind::call}, function, arguments);
    }
    void after_failure(Console* console, const Failure& failure) override {
        where_ = std::make_shared<const Failure>(failure);
        rehearse(console, {Segment::Kind::test_failure});
    }
    void before_console_ends() override { adapter_.debugger.attach(nullptr); }

    void rehearse(Console* console, Segment segment, Value function = {},
                  std::span<const Value> arguments = {});

    Adapter& adapter_;
    SharedByTests shared_{false};
    TestRun test_;
    size_t index_ = 0;
    std::string name_;
    std::shared_ptr<const Failure> where_;
};

DebuggedTest::DebuggedTest(Adapter& adapter, const Adapter::Json& arguments)
    : adapter_(adapter), test_(shared_, load_cart(arguments.value("program", ""))) {
    const std::string path = arguments.value("program", ""), name = arguments.value("test", "");
    shared_.traps_overflow = arguments.value("trapOverflow", false);
    if (!test_.load()) throw std::runtime_error(test_.result.explanation());
    const std::vector<TestResult> tests = with_distinct_names(path, test_.names);
    index_ = name.empty() && tests.size() == 1
                 ? 0
                 : std::ranges::find(tests, name, &TestResult::name) - tests.begin();
    if (index_ < tests.size()) {
        name_ = tests[index_].name;
        return;
    }
    std::vector<std::string> names;
    names.reserve(tests.size());
    for (const TestResult& each : tests) names.push_back(quote(each.name));
    throw std::runtime_error(
        fmt::format("{}: give as \"test\" the name of one of its tests: {}", path, fmt::join(names, ", ")));
}

// Once the editor has ended the test, the rest of it runs without a stop.
void DebuggedTest::rehearse(Console* console, Segment segment, Value function,
                            std::span<const Value> arguments) {
    if (adapter_.should_end_game()) return;
    Debugger& debugger = adapter_.debugger;
    segment.test = where_;
    debugger.attach(console);
    debugger.add(std::move(segment), function, arguments);
    while (!debugger.is_at_present() && !adapter_.should_end_game()) {
        adapter_.serve(debugger.stop() ? idle_patience : std::chrono::milliseconds(0));
        adapter_.work();
    }
    debugger.take_back_rehearsal();
}

Exit DebuggedTest::run() {
    test_.watcher = this;
    const TestResult result = test_.run(index_, nullptr);
    adapter_.print(fmt::format("{} {}\n{}", result.failure ? "FAIL" : "ok", name_, result.explanation()),
                   result.failure ? "stderr" : "console");
    return result.failure ? Exit::cart_failed : Exit::success;
}

}  // namespace

DebuggedRun prepare_test(Adapter& adapter, const Adapter::Json& arguments) {
    return [test = std::make_shared<DebuggedTest>(adapter, arguments)] { return test->run(); };
}

}  // namespace mote
