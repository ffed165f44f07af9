#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "tools/test_runner/cart_proxy.hpp"
#include "tools/test_runner/goldens.hpp"

namespace mote {

// What the tests of one run share, on any thread.
class Commons {
public:
    explicit Commons(bool updates_goldens) : goldens(updates_goldens) {}

    std::shared_ptr<const Cart> cart(const std::string& path, const std::string& root);
    std::vector<TestedCart> carts();  // All that have been asked for.

    Goldens goldens;

private:
    std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Cart>> carts_;
};

// One pass through a test file, in a Lua state of its own. The test's builtins work on it.
class TestRun {
public:
    TestRun(Commons& shared, std::shared_ptr<const Cart> test_file, CartCoverage* coverage);

    // Runs the file's top-level code, which names the cart and the tests. False if it fails.
    bool load();
    // Then runs one of the tests.
    void run(size_t index);

    // For the builtins. These throw ScriptError.
    void add_test(const Call& call, std::string name, Value body);
    void choose_cart(Playthrough::Setup setup);
    Playthrough& play();
    CartProxy& cart_proxy();
    void step(const Input& input);
    int frame_count(Value count, int usual) const;
    std::string path_of(Value name) const;

    Commons& commons;
    std::vector<std::string> names;
    TestResult result;
    Memory dice;  // Holds the state of the test's own rnd.
    int frames = 0;

private:
    bool execute(Value function);
    void note_failure(const Fault& fault);

    std::shared_ptr<const Cart> file_;
    CartCoverage* coverage_;
    std::map<int, int64_t> wrapped_;  // What too large a number in the file comes to, and that number.
    std::optional<Playthrough::Setup> setup_;
    std::unique_ptr<Playthrough> play_;
    CartProxy cart_proxy_;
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
