#include "tools/protocol/message_stream.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {

struct MessageStream::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<Incoming> waiting;
    size_t size = 0;
    bool is_abandoned = false;

    // Waits while the queue is full, so that a quick sender cannot use up memory. False if nobody listens.
    bool add(Incoming::Kind kind, std::string text = {}) {
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return is_abandoned || limit::message_size.allows(size); });
        size += sizeof(Incoming) + text.size();
        waiting.push_back({kind, std::move(text)});
        changed.notify_all();
        return !is_abandoned;
    }
};

namespace {

// Standard input without stdio, whose lock the C library may wait for at exit.
class RawInput {
public:
    explicit RawInput(int descriptor) : descriptor_(descriptor) {}

    // From 1 to `most` bytes, or none at the end of input.
    std::string_view take(size_t most) {
        while (unread_.empty()) {
            const auto count = read(descriptor_, buffer_.data(), buffer_.size());
            if (count < 0 && errno == EINTR) continue;
            if (count <= 0) return {};
            unread_ = {buffer_.data(), static_cast<size_t>(count)};
        }
        const std::string_view taken = unread_.substr(0, most);
        unread_.remove_prefix(taken.size());
        return taken;
    }

private:
    int descriptor_;
    std::array<char, 16384> buffer_{};
    std::string_view unread_;
};

// Reads up to the next empty line. Of a header that is too long, only the end is kept.
std::optional<std::string> read_header(RawInput& input) {
    std::string header;
    while (!header.ends_with("\n\r\n") && !header.ends_with("\n\n")) {
        const std::string_view byte = input.take(1);
        if (byte.empty()) return std::nullopt;
        if (header.empty() && (byte == "\r" || byte == "\n")) continue;
        header += byte;
        if (header.size() > 2 * limit::message_header.most) header.erase(0, limit::message_header.most);
    }
    return header;
}

// The name need not start a line, since the body of a badly framed message may come just before it.
std::optional<size_t> content_length(std::string_view header) {
    constexpr std::string_view name = "content-length:";
    const size_t start = lower_case(header).rfind(name);
    if (start == std::string::npos) return std::nullopt;
    std::string_view value = header.substr(start + name.size());
    value = trim(value.substr(0, value.find_first_of("\r\n")));
    size_t length = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), length);
    if (error != std::errc() || end != value.data() + value.size()) return std::nullopt;
    return length;
}

void read_messages(const std::shared_ptr<MessageStream::Queue>& queue, int descriptor) {
    using Kind = Incoming::Kind;
    RawInput input(descriptor);
    while (const std::optional<std::string> header = read_header(input)) {
        const std::optional<size_t> length = content_length(*header);
        if (!length) {
            if (!queue->add(Kind::framing_error, "the message has no valid Content-Length")) return;
            continue;
        }
        const bool fits = limit::message_size.allows(*length);
        if (!fits && !queue->add(Kind::framing_error, limit::message_size.excess(*length))) return;
        std::string body;
        size_t left = *length;
        for (std::string_view piece; left > 0 && !(piece = input.take(left)).empty(); left -= piece.size()) {
            if (fits) body += piece;
        }
        if (left > 0) {
            if (fits) queue->add(Kind::framing_error, "the input ended in the middle of a message");
            break;
        }
        if (fits && !queue->add(Kind::message, std::move(body))) return;
    }
    queue->add(Kind::end);
}

// This is measured before the parse, since the library's parser with a callback takes quadratic time.
size_t nesting_of(std::string_view json) {
    size_t depth = 0, deepest = 0;
    bool is_in_string = false;
    for (size_t at = 0; at < json.size(); ++at) {
        const char c = json[at];
        if (c == '"') {
            is_in_string = !is_in_string;
        } else if (is_in_string) {
            if (c == '\\') ++at;
        } else if (c == '[' || c == '{') {
            deepest = std::max(deepest, ++depth);
        } else if ((c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return deepest;
}

}  // namespace

MessageStream::MessageStream() : queue_(std::make_shared<Queue>()) {
    std::thread(read_messages, queue_, take_standard_input()).detach();
}

MessageStream::~MessageStream() {
    const std::scoped_lock lock(queue_->mutex);
    queue_->is_abandoned = true;
    queue_->changed.notify_all();
}

Incoming MessageStream::next(std::chrono::milliseconds patience) {
    // A signal handler cannot wake a condition variable, so a long wait is made of short ones.
    constexpr std::chrono::milliseconds longest_wait(50);
    std::unique_lock lock(queue_->mutex);
    while (queue_->waiting.empty() && patience.count() > 0 && !is_asked_to_quit()) {
        const auto wait = std::min(patience, longest_wait);
        queue_->changed.wait_for(lock, wait, [&] { return !queue_->waiting.empty(); });
        patience -= wait;
    }
    if (is_asked_to_quit()) return {Incoming::Kind::end};
    if (queue_->waiting.empty()) return {Incoming::Kind::nothing_yet};
    if (queue_->waiting.front().kind == Incoming::Kind::end) return {Incoming::Kind::end};
    Incoming incoming = std::move(queue_->waiting.front());
    queue_->waiting.pop_front();
    queue_->size -= sizeof(Incoming) + incoming.text.size();
    queue_->changed.notify_all();
    return incoming;
}

nlohmann::json parse_message(std::string_view body) {
    // The parser does not recurse, but copying and writing a value do.
    if (const size_t depth = nesting_of(body); !limit::message_depth.allows(depth))
        throw std::runtime_error(limit::message_depth.excess(depth));
    try {
        return nlohmann::json::parse(body);
    } catch (const nlohmann::json::exception& error) {
        // The library quotes the last token, which may be as long as the message.
        throw std::runtime_error("the message is not JSON: " + std::string(error.what()).substr(0, 200));
    }
}

void write_framed(const nlohmann::json& message) {
    const std::string body = message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    write_output("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
    flush_output();
}

}  // namespace mote
