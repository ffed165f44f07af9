// The framing that the Language Server Protocol and the Debug Adapter Protocol share. A message is lines of
// headers, one of them "Content-Length: N", then an empty line, then N bytes of JSON.
#pragma once

#include <chrono>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "runtime/base/limits.hpp"

namespace mote {

namespace limit {

// There is room for the largest file, with its line breaks and quotes escaped.
constexpr Limit message_size{32 << 20, "bytes in the message"};
constexpr Limit message_header{4096, "bytes in the message's header"};
constexpr Limit message_depth{64, "levels of nesting in the message"};

}  // namespace limit

struct Incoming {
    enum class Kind { message, framing_error, end, nothing_yet };

    Kind kind = Kind::nothing_yet;
    std::string text;  // The body of a message, or the cause of a framing error.
};

// Reads standard input on a thread of its own, so a process may have only one. The thread holds no lock while
// it waits for input, and so never delays the exit.
class MessageStream {
public:
    MessageStream();
    ~MessageStream();
    MessageStream(const MessageStream&) = delete;
    MessageStream& operator=(const MessageStream&) = delete;

    // Waits for at most `patience`, which may be zero. After a framing error, reading goes on at the next
    // Content-Length. A signal to quit counts as the end of input, and the end is given again on every call.
    Incoming next(std::chrono::milliseconds patience);

    struct Queue;

private:
    std::shared_ptr<Queue> queue_;
};

// Throws std::runtime_error with the cause if the body is not JSON, or is nested too deeply.
nlohmann::json parse_message(std::string_view body);

// Writes to standard output, and flushes it. Bytes that are not UTF-8 become U+FFFD.
void write_framed(const nlohmann::json& message);

}  // namespace mote
