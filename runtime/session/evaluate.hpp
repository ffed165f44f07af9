// Runs code that a person has typed inside a cart that stands still, with that cart's variables in reach.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/console/console.hpp"

namespace mote {

// Whose variables the code sees, besides the globals and the top-level locals.
struct Scope {
    Script::Task task = Script::Task::main;
    std::optional<size_t> call{};  // Counted from the innermost.
};

// Puts the console back as it is now, when this ends, unless the changes are to be kept.
class Trial {
public:
    explicit Trial(Console& console);
    ~Trial();
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    void keep_changes() { before_.reset(); }

private:
    Console& console_;
    std::unique_ptr<Console::Snapshot> before_ = std::make_unique<Console::Snapshot>();
};

// All text is UTF-8.
struct Evaluation {
    std::vector<Value> values;  // They are good until the console runs or is restored.
    std::vector<Event> events;
    std::optional<std::string> error;
};

// Evaluates an expression. That changes the console, so call it within a Trial.
Evaluation evaluate(Console& console, std::string_view expression, const Scope& scope);

struct Answer {
    std::string text;             // The values, or the error.
    std::string output{};         // What it printed with printh.
    std::vector<Event> events{};  // Such as a log that it wrote, for the host to carry out.
    bool is_error = false;
    bool has_changed_game = false;
};

constexpr const char* game_is_over = "the game is over; go back to before that, and change it there";

// What an expression gives, with tables laid out to fit `width`. The console stays as it is.
Answer answer_expression(Console& console, std::string_view expression, const Scope& scope, size_t width);

// What a prompt does with a line. An expression leaves the console as it is. A statement changes it, unless
// it fails, or stops the cart, or the cart has stopped already. A call may be either, and its changes are
// kept if it made any besides drawing random numbers. After a change, the caller must start a new history.
Answer answer_line(Console& console, std::string_view line, const Scope& scope, size_t width);

struct Completions {
    size_t start = 0;  // Where the name that is being typed starts in the text.
    std::vector<std::string> names;
};
// The names that could end the text: variables, or after "a.b." the keys of that table.
Completions complete(Console& console, std::string_view text, const Scope& scope);

}  // namespace mote
