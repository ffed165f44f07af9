#include "tools/test_runner/test_run.hpp"

#include <fmt/format.h>

#include "api/families.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/inspect/statements.hpp"
#include "runtime/machine/maths.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/signals.hpp"

namespace mote {
namespace {

constexpr int lua_bytes = 8 << 20;
constexpr int longest_play = 2 * 60 * 60 * frames_per_second;
constexpr int slice_cycles = 1 << 23;  // A second of the console's time.
constexpr int most_slices = 120;

const std::vector<const Builtin*>& all_builtins() {
    static const std::vector<const Builtin*> all = [] {
        std::vector<const Builtin*> list;
        const auto add = [&](std::span<const Builtin> more) {
            for (const Builtin& builtin : more) list.push_back(&builtin);
        };
        for (const Family& family : families()) {
            if (family.needs_console) continue;
            add(family.builtins);
        }
        add(test_builtins());
        add(lua_random_family().builtins);  // These use the test's own rnd.
        add(game_builtins());
        return list;
    }();
    return all;
}

// The interpreter calls this, so it cannot throw. A cart that has failed is noticed when the test ends.
int32_t peek(void* run, int address, int size) {
    try {
        return static_cast<TestRun*>(run)->play().started().memory().peek_number(address, size).raw;
    } catch (const ScriptError&) {
        return 0;
    }
}

// Pauses before each statement.
class LineProbe final : public StepProbe {
public:
    bool should_pause(lua_State* thread, bool can_pause) override {
        has_paused_ = !has_paused_ && can_pause && statements_.at(thread).line != 0;
        return has_paused_;
    }

private:
    Statements statements_;
    bool has_paused_ = false;
};

// Finds numbers such as 72000 and 60*60*20 in the text. Once wrapped, they look like ordinary frame counts.
std::map<int, int64_t> wrapped_numbers(std::string_view code) {
    std::map<int, int64_t> wrapped;
    int64_t product = 1;
    bool multiplies = false;
    while (const auto token = take_token(code)) {
        if (const auto number = parse_count(token->text)) {
            product = std::min<int64_t>(multiplies ? product : 1, INT32_MAX) * *number;
            if (product > INT16_MAX) wrapped[Fixed::whole(product).floor()] = product;
        } else if (token->text != "*") {
            product = 1;
        }
        multiplies = token->text == "*";
    }
    return wrapped;
}

}  // namespace

std::shared_ptr<const Cart> SharedByTests::cart(const std::string& path, const std::string& root) {
    const std::scoped_lock lock(mutex_);
    auto& known = carts_[{path, root}];
    if (!known) known = load_cart(path, root);
    return known;
}

std::vector<TestedCart> SharedByTests::carts() {
    const std::scoped_lock lock(mutex_);
    std::vector<TestedCart> all;
    for (const auto& [path_and_root, cart] : carts_) {
        if (cart) all.push_back({cart, path_and_root.second});
    }
    return all;
}

TestRun::TestRun(SharedByTests& with, std::shared_ptr<const Cart> test_file)
    : shared(with),
      result{.file = test_file->path},
      file_(std::move(test_file)),
      lines_(file_->source),
      wrapped_(wrapped_numbers(file_->source.text)),
      script_({this, peek}, lua_bytes) {
    seed_random(random_state, {});
}

bool TestRun::load() {
    script_.open(all_builtins());
    const auto compiled = script_.compile({file_->source.text});
    if (const auto* fault = std::get_if<Fault>(&compiled)) {
        note_failure(*fault);
        return false;
    }
    return execute(std::get<Value>(compiled));
}

void TestRun::return_to_start() {
    if (!start_) {
        start_ = {.result = result, .random_state = random_state, .allowance = allowance, .setup = setup_};
        return script_.save(start_->heap);
    }
    script_.restore(start_->heap);
    result = start_->result;
    random_state = start_->random_state;
    allowance = start_->allowance;
    setup_ = start_->setup;
    cart_proxy_ = {};
    frames_ = 0;
}

TestResult TestRun::run(size_t index, LineCoverage* coverage) {
    const bool measures_coverage = coverage != nullptr;
    const Body& body = tests_[index];
    Checkpoint end = run_body(body, reach(body.from, measures_coverage), measures_coverage, false);
    if (measures_coverage) *coverage = std::move(end.coverage);
    return std::move(end.result);
}

// A checkpoint builds only on an earlier one, so two threads can never wait for each other.
const Checkpoint* TestRun::reach(std::optional<size_t> index, bool measures_coverage) {
    std::vector<size_t> way;
    for (; index; index = checkpoints_[*index].from) way.push_back(*index);
    std::ranges::reverse(way);
    const Checkpoint* reached = nullptr;
    for (const size_t next : way) {
        reached = &shared.checkpoints.get(file_, next,
                                          [&] { return play_checkpoint(next, reached, measures_coverage); });
    }
    return reached;
}

Checkpoint TestRun::play_checkpoint(size_t index, const Checkpoint* from, bool measures_coverage) {
    Checkpoint end = run_body(checkpoints_[index], from, measures_coverage, true);
    if (auto& failure = end.result.failure; failure && (from == nullptr || from->moment))
        failure->message =
            fmt::format("in the checkpoint {}: {}", quote(checkpoint_names_[index]), failure->message);
    return end;
}

Checkpoint TestRun::run_body(const Body& body, const Checkpoint* from, bool measures_coverage,
                             bool keeps_moment) {
    if (from != nullptr && !from->moment) return *from;
    Checkpoint end;
    CartCoverage carts;
    return_to_start();
    coverage_ = measures_coverage ? &carts : nullptr;
    is_in_test_ = true;
    if (from != nullptr) {
        from_ = &*from->moment;
        setup_ = from_->setup;
        result.goldens_written = from->result.goldens_written;
        end.coverage = from->coverage;
    }
    const Heap heap = script_.heap();
    if (execute(heap.field(heap.registry(), body.key))) {
        try {
            if (play_) play_->check_health();
            if (keeps_moment) end.moment = play().moment();
        } catch (const ScriptError& error) {
            note_failure({.message = error.what()});
        }
    }
    if (watcher != nullptr && result.failure && !result.failure->message.ends_with(Playthrough::failed)) {
        Failure failure = *result.failure;
        failure.traceback = own_calls();
        watcher->after_failure(play_ ? &play_->console() : nullptr, failure);
    }
    if (!result.failure) result.mismatch.reset();
    if (play_ && result.failure) {
        if (result.failure->message.ends_with(Playthrough::failed)) result.cart_failure = play_->failure();
        if (play_->console().frame() > 0)
            result.last_screen = std::make_shared<const Picture>(play_->console().picture());
    }
    end_play();
    coverage_ = nullptr;
    for (const auto& [cart, coverage] : carts) add_coverage(cart->source, coverage, end.coverage);
    end.result = std::move(result);
    return end;
}

void TestRun::end_play() {
    if (play_ && watcher != nullptr) watcher->before_console_ends();
    if (play_ && result.output.size() < 2 * longest_output) result.output += play_->output();
    play_.reset();
    from_ = nullptr;
}

std::vector<Failure::Call> TestRun::own_calls() const {
    Failure here = explain({.stack = script_.stack(Script::Task::main)}, *file_);
    add_locals(here, script_.calls(Script::Task::main));
    return here.traceback;
}

Script::Stop TestRun::run_slice() {
    if (watcher == nullptr) return script_.resume(Script::Task::main, slice_cycles).stop;
    LineProbe probe;
    for (int budget = slice_cycles;;) {
        const Script::Run run = script_.resume(Script::Task::main, budget, std::nullopt, &probe);
        if (run.stop != Script::Stop::paused) return run.stop;
        budget -= run.cycles;
        watcher->before_line(play_ ? &play_->console() : nullptr, own_calls());
    }
}

bool TestRun::execute(Value function) {
    constexpr auto task = Script::Task::main;
    script_.start(task, function);
    for (int slice = 0; slice < most_slices && !is_asked_to_quit(); ++slice) {
        const Script::Stop stop = run_slice();
        if (stop == Script::Stop::returned) return true;
        if (stop != Script::Stop::failed) continue;
        note_failure(script_.fault(task));
        return false;
    }
    Fault fault{.message = "the test's own code ran too long", .stack = script_.stack(task)};
    if (!fault.stack.empty()) fault.line = fault.stack.front().line;
    note_failure(fault);
    return false;
}

void TestRun::note_failure(const Fault& fault) {
    result.failure = explain(fault, *file_);
    // With one call, the traceback would only repeat the line.
    if (result.failure->traceback.size() == 1) result.failure->traceback.clear();
}

TestRun::Body TestRun::keep_body(const Call& call, std::string key, const From& from, Value function) {
    call.set_field(call.registry(), key, function);
    if (!from) return {std::move(key)};
    const auto known = checkpoints_by_name_.find(*from);
    if (known != checkpoints_by_name_.end()) return {std::move(key), known->second};
    allowance.spend(price::call * std::ssize(checkpoint_names_));
    throw ScriptError(fmt::format("no checkpoint above this line is named {}{}", quote(*from),
                                  did_you_mean(*from, checkpoint_names_)));
}

void TestRun::add_checkpoint(const Call& call, std::string name, const From& from, Value body) {
    if (is_in_test_) throw ScriptError("a checkpoint cannot be inside a test or another checkpoint");
    if (checkpoints_by_name_.contains(name))
        throw ScriptError(fmt::format("an earlier checkpoint is also named {}", quote(name)));
    checkpoints_.push_back(keep_body(call, fmt::format("checkpoint {}", checkpoints_.size()), from, body));
    checkpoints_by_name_[name] = checkpoint_names_.size();
    checkpoint_names_.push_back(std::move(name));
}

void TestRun::add_test(const Call& call, std::string name, const From& from, Value body) {
    if (is_in_test_) throw ScriptError("a test cannot be inside another");
    tests_.push_back(keep_body(call, fmt::format("test {}", tests_.size()), from, body));
    Place place{file_->path};
    if (!names_taken_.insert(name).second) {
        const std::vector<StackFrame> stack = script_.stack(Script::Task::main);
        if (!stack.empty()) place = lines_.place_of(stack.back().line);
    }
    names.push_back({std::move(name), place});
}

void TestRun::choose_cart(Playthrough::Setup setup) {
    if (is_in_test_) {
        end_play();
    } else if (!(tests_.empty() && checkpoints_.empty()) && setup_) {
        throw ScriptError("the cart is already chosen; to test another, name it inside the test");
    }
    setup_ = std::move(setup);
}

const Playthrough::Setup& TestRun::setup() const {
    if (!is_in_test_) throw ScriptError("the game runs only inside a test");
    if (!setup_) throw ScriptError("no cart is named; start the file with cart \"game.cart\"");
    return *setup_;
}

Playthrough& TestRun::play() {
    if (!play_) {
        Playthrough::Setup chosen = setup();
        chosen.traps_overflow = shared.traps_overflow;
        const SavedState* state = from_ != nullptr ? from_->state.get() : chosen.state.get();
        allowance.spend(price::boot + price::byte * std::ssize(chosen.cart->source.text) +
                        (state != nullptr ? price::byte * std::ssize(state->heap) : 0));
        play_ = from_ != nullptr ? std::make_unique<Playthrough>(*from_, allowance, coverage_)
                                 : std::make_unique<Playthrough>(chosen, allowance, coverage_);
        play_->watcher = watcher;
        cart_proxy_.attach(*play_);
    }
    return *play_;
}

CartProxy& TestRun::cart_proxy() {
    if (is_in_test_ && setup_) play();
    return cart_proxy_;
}

void TestRun::step(const Input& input) {
    if (++frames_ > longest_play) throw ScriptError("the test has played for two hours of console time");
    play().step(input);
}

int TestRun::count_of(std::string_view unit, Value count, int usual) const {
    if (count.is_nil()) return usual;
    if (!count.is_number())
        throw ScriptError(fmt::format("{} {} count must be a number, not a {}", unit == "update" ? "an" : "a",
                                      unit, count.type_name()));
    const auto wrapped = wrapped_.find(count.integer());
    if (count.integer() >= 0 && wrapped == wrapped_.end()) return count.integer();
    throw ScriptError(fmt::format("the {} count is {}{}: numbers wrap past 32767, so play longer in a loop",
                                  unit, count.integer(),
                                  wrapped != wrapped_.end() ? fmt::format(", not {}", wrapped->second) : ""));
}

std::string TestRun::path_of(Value name) const {
    if (!name.is_string())
        throw ScriptError(fmt::format("a file name must be a string, not {}", name.type_name()));
    return tidy_path(to_path(file_->path).parent_path() / to_path(readable(name.string())));
}

}  // namespace mote
