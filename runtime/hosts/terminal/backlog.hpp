// Keeps pictures from queueing on their way to a slow terminal.
#pragma once

#include <deque>
#include <string_view>

#include "runtime/session/pacer.hpp"

namespace mote {

// A successful write says little, since ssh will buffer megabytes. So each picture is followed by a request
// for the terminal's status, the `question`. Its answer shows that the picture has been drawn, and `has_room`
// says whether few enough are unanswered to send another.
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
    bool is_answered_ = false;  // Whether any answer has come. Some terminals never answer.
};

}  // namespace mote
