// Keeps pictures from queueing on their way to a slow terminal.
#pragma once

#include <deque>
#include <string_view>

#include "runtime/session/pacer.hpp"

namespace mote {

// That a write succeeds says little, since ssh will take megabytes. So each picture ends with a question, and
// the answer says that it has been drawn.
class Backlog {
public:
    static constexpr std::string_view question = "\x1b[5n";

    void note_question(size_t bytes, Pacer::Time now);
    void note_answer();

    bool has_room(Pacer::Time now);

private:
    struct Sent {
        size_t bytes;
        Pacer::Time time;
    };

    std::deque<Sent> unanswered_;
    bool is_answered_ = false;  // Not every terminal does answer.
};

}  // namespace mote
