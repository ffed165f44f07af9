// Runs one test. The calls that a test file sees, in test_api.cpp and game.cpp, work on a TestRun.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "runtime/cart/source_lines.hpp"
#include "tools/test_runner/cart_proxy.hpp"
#include "tools/test_runner/checkpoints.hpp"
#include "tools/test_runner/goldens.hpp"

namespace mote {

// The loaded carts, the goldens and the checkpoints, which all the tests of a run share. Any thread may use
// it.
class SharedByTests {
public:
    explicit SharedByTests(bool updates_goldens) : goldens(updates_goldens) {}

    bool traps_overflow = false;  // In the carts, and not in the tests' own code.

    std::shared_ptr<const Cart> cart(const std::string& path, const std::string& root);
    std::vector<TestedCart> carts();  // All that have been asked for.

    Goldens goldens;
    Checkpoints checkpoints;

private:
    std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Cart>> carts_;
};

struct TestName {
    std::string text;
    Place
        place;  // Of the top-level code that added the test. Known only if an earlier test has the same name.
};

// Runs a test file in a Lua state of its own. Each test starts from a snapshot of what the top-level code
// left, since to compile and run all of the file again for each would take time by the square of their
// number.
class TestRun {
public:
    TestRun(SharedByTests& with, std::shared_ptr<const Cart> test_file);

    // Runs the file's top-level code, which names the cart and the tests. False if it fails.
    bool load();
    // Then runs any of the tests, one after another.
    // `coverage` is given the lines that the test has run, with those of its checkpoints.
    TestResult run(size_t index, LineCoverage* coverage);

    // For the builtins. These throw ScriptError.
    // `from` names an earlier checkpoint.
    using From = std::optional<std::string>;
    void add_test(const Call& call, std::string name, const From& from, Value body);
    void add_checkpoint(const Call& call, std::string name, const From& from, Value body);
    const Playthrough::Setup& setup() const;
    void choose_cart(Playthrough::Setup setup);
    Playthrough& play();
    CartProxy& cart_proxy();
    void step(const Input& input);
    int count_of(std::string_view unit, Value count,
                 int usual) const;  // Checks a count of frames or updates.
    std::string path_of(Value name) const;

    SharedByTests& shared;
    std::vector<TestName> names;  // Of the file's tests, in order.
    TestResult result;
    Memory random_state;  // Holds only the state of the test's own rnd.
    Allowance allowance;
    TestWatcher* watcher = nullptr;

private:
    // All that the top-level code leaves and a test can change.
    struct Start {
        Script::Snapshot heap;
        TestResult result;
        Memory random_state;
        Allowance allowance;
        std::optional<Playthrough::Setup> setup;
    };

    // A test's or a checkpoint's function.
    struct Body {
        std::string key;             // In the registry.
        std::optional<size_t> from;  // An index into checkpoints_.
    };

    Body keep_body(const Call& call, std::string key, const From& from, Value function);
    const Checkpoint* reach(std::optional<size_t> index, bool measures_coverage);
    Checkpoint play_checkpoint(size_t index, const Checkpoint* from, bool measures_coverage);
    Checkpoint run_body(const Body& body, const Checkpoint* from, bool measures_coverage, bool keeps_moment);
    void return_to_start();
    void end_play();
    bool execute(Value function);
    Script::Stop run_slice();
    std::vector<Failure::Call> own_calls() const;
    void note_failure(const Fault& fault);

    std::shared_ptr<const Cart> file_;
    SourceLines lines_;
    CartCoverage* coverage_ = nullptr;
    std::map<int, int64_t> wrapped_;  // The file's numbers that are past 32767, by the value they wrap to.
    std::set<std::string> names_taken_;
    std::vector<Body> tests_;
    std::vector<Body> checkpoints_;
    std::vector<std::string> checkpoint_names_;
    std::map<std::string, size_t> checkpoints_by_name_;
    std::optional<Playthrough::Setup> setup_;
    const Playthrough::Moment* from_ = nullptr;  // If set, the next play goes on from this.
    std::unique_ptr<Playthrough> play_;
    CartProxy cart_proxy_;
    std::optional<Start> start_;
    int frames_ = 0;
    bool is_in_test_ = false;
    Script script_;
};

// The globals of a test file: its calls, and `game`.
std::span<const Builtin> test_builtins();
std::span<const Builtin> game_builtins();

template <>
struct Parameter<TestRun&> {
    static constexpr int width = 0;
    static TestRun& read(Call& call, int) { return call.host<TestRun>(); }
};

}  // namespace mote
