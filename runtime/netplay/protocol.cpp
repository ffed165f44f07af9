#include "runtime/netplay/protocol.hpp"

#include <algorithm>
#include <stdexcept>

#include "runtime/replay/input_log.hpp"

namespace mote {
namespace {

constexpr int protocol_version = 1;
constexpr int64_t largest_number = int64_t{1} << 48;  // No sum of a few such numbers overflows.
constexpr size_t longest_span = 256;

// A seat's buttons are one byte. The host's mouse and keys, if any, follow in the words of an input file.
void write_input(ByteWriter& out, Input input) {
    out.number(std::exchange(input.held.pads[0], 0));
    out.text(input == Input{} ? "" : to_words(input));
}

Input read_input(ByteReader& in) try {
    const auto buttons = static_cast<uint8_t>(in.number(UINT8_MAX));
    Input input = parse_input(in.text());
    input.held.pads[0] = buttons;
    return input;
} catch (const std::invalid_argument&) {
    throw BadData("an input cannot be read");
}

// Frames with the same input are written once, after their count.
void write_span(ByteWriter& out, const InputSpan& span) {
    out.number(span.first_frame);
    for (auto run = span.inputs.begin(); run != span.inputs.end();) {
        const auto next =
            std::find_if(run, span.inputs.end(), [&](const Input& each) { return each != *run; });
        out.number(next - run);
        write_input(out, *std::exchange(run, next));
    }
    out.number(0);
}

InputSpan read_span(ByteReader& in) {
    InputSpan span{static_cast<int64_t>(in.number(largest_number))};
    while (const size_t count = in.number(longest_span - span.inputs.size()))
        span.inputs.insert(span.inputs.end(), count, read_input(in));
    return span;
}

// Calls `visit` with each number of an update, and the least and the most that it may be.
template <class AnyUpdate, class Visit>
void each_number(AnyUpdate& update, Visit visit) {
    auto& host = update.host;
    for (auto* number : {&update.number, &update.sent_at, &update.echo, &update.present, &update.final_frame,
                         &update.messages, &host.seat_from, &host.check.frame, &update.guest.mismatch_at})
        visit(*number, 0, largest_number);
    for (auto& frame : update.needs) visit(frame, 0, largest_number);
    visit(update.ahead, -largest_number, largest_number);
    for (auto* seat : {&host.seat, &host.awaited}) visit(*seat, 0, seat_count - 1);
    for (auto* count : {&host.players, &host.players_to_start}) visit(*count, 0, seat_count);
    visit(host.spectators, 0, most_spectators);
    visit(host.check.hash, INT64_MIN, INT64_MAX);
    visit(update.guest.has_caught_up, 0, 1);
}

}  // namespace

std::string netplay_version() {
    return MOTE_VERSION "/" + std::to_string(protocol_version);
}

InputSpan span_of(const InputTable& inputs, int seat, int64_t first_frame) {
    // With the last input of each, which may go past this, four spans fit in a datagram.
    const size_t most_bytes = seat == 0 ? 400 : 90;
    InputSpan span{std::max(first_frame, inputs.start())};
    ByteWriter changes;
    for (int64_t frame = span.first_frame;
         frame < inputs.end(seat) && span.inputs.size() < longest_span && changes.bytes().size() < most_bytes;
         ++frame) {
        const Input& input = inputs.at(seat, frame);
        if (span.inputs.empty() || input != span.inputs.back()) {
            changes.number(1);
            write_input(changes, input);
        }
        span.inputs.push_back(input);
    }
    return span;
}

void add_span(InputTable& inputs, int seat, const InputSpan& span, int64_t frame_limit) {
    const int64_t end = std::min(span.first_frame + std::ssize(span.inputs), frame_limit);
    while (inputs.end(seat) >= span.first_frame && inputs.end(seat) < end)
        inputs.add(seat, shared_part(span.inputs[inputs.end(seat) - span.first_frame], seat));
}

std::string to_bytes(const Hello& hello) {
    ByteWriter out;
    out.text(hello.code);
    out.text(hello.version);
    out.number(hello.only_watches ? 1 : 0);
    return std::string(out.bytes());
}

Hello read_hello(std::string_view bytes) {
    ByteReader in{bytes};
    return {std::string(in.text()), std::string(in.text()), in.flag()};
}

std::string to_bytes(const Farewell& farewell) {
    ByteWriter out;
    out.number(static_cast<int>(farewell.reason));
    out.text(farewell.version);
    return std::string(out.bytes());
}

Farewell read_farewell(std::string_view bytes) {
    ByteReader in{bytes};
    return {static_cast<Farewell::Reason>(in.integer(static_cast<int>(Farewell::Reason::game_over))),
            std::string(in.text())};
}

std::string to_bytes(const Update& update) {
    ByteWriter out;
    each_number(update, [&](auto number, int64_t /*least*/, int64_t /*most*/) {
        out.signed_number(static_cast<int64_t>(number));
    });
    for (const InputSpan& span : update.spans) write_span(out, span);
    return std::string(out.bytes());
}

Update read_update(std::string_view bytes) {
    ByteReader in{bytes};
    Update update;
    each_number(update, [&]<class Number>(Number& number, int64_t least, int64_t most) {
        number = static_cast<Number>(in.signed_number(least, most));
    });
    for (InputSpan& span : update.spans) span = read_span(in);
    return update;
}

}  // namespace mote
