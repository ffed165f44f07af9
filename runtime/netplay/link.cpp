#include "runtime/netplay/link.hpp"

#include <algorithm>
#include <utility>

namespace mote {
namespace {

// The first byte of a datagram.
constexpr char update_mark = 'u', piece_mark = '+', last_piece_mark = '.';

constexpr double smoothing = 1.0 / 12;

}  // namespace

Link::Link(Transport& transport, Transport::Peer peer, Time now, size_t longest_message)
    : transport_(&transport),
      peer_(peer),
      longest_message_(longest_message),
      opened_at_(now),
      last_heard_(now),
      rate_clock_(now) {}

void Link::send(MessageKind kind, std::string_view body) {
    const std::string packed = transport_->pack(std::string(1, static_cast<char>(kind)).append(body));
    for (std::string_view rest = packed; !rest.empty();) {
        const std::string_view piece = rest.substr(0, Transport::longest_datagram - 1);
        rest.remove_prefix(piece.size());
        transport_->send(peer_, std::string(1, rest.empty() ? last_piece_mark : piece_mark).append(piece),
                         Transport::Delivery::reliable);
    }
    ++messages_sent_;
}

void Link::send(Update update, Time now) {
    update.number = ++updates_sent_;
    update.sent_at = clock(now);
    update.echo = clock_difference_ ? clock(now) + *clock_difference_ : 0;
    update.ahead = ahead_;
    transport_->send(peer_, update_mark + to_bytes(update), Transport::Delivery::unreliable);
}

std::variant<std::monostate, Link::Message, Update> Link::take(std::string_view datagram, Time now,
                                                               int64_t present) {
    expect_data(datagram.size() > 1 && datagram.size() <= Transport::longest_datagram,
                "a datagram has the wrong size");
    last_heard_ = now;
    const char mark = datagram.front();
    datagram.remove_prefix(1);
    if (mark == update_mark) {
        count_update(now);
        Update update = read_update(datagram);
        if (update.number <= newest_update_) return {};
        newest_update_ = update.number;
        measure(update, now, present);
        return update;
    }

    expect_data(mark == piece_mark || mark == last_piece_mark, "a datagram is of an unknown kind");
    expect_data(pieces_.size() + datagram.size() <= longest_message_, "a message is too long");
    pieces_.append(datagram);
    if (mark == piece_mark) return {};
    const std::string message = transport_->unpack(std::exchange(pieces_, {}), longest_message_);
    expect_data(!message.empty(), "a message cannot be unpacked");
    ++messages_taken_;
    return Message{static_cast<MessageKind>(message.front()), message.substr(1)};
}

// A peer may send four times what it should, and all that was held up for as long as a link lasts may come at
// once.
void Link::count_update(Time now) {
    constexpr Time each{4};
    rate_clock_ = std::max(rate_clock_, now) + each;
    expect_data(rate_clock_ - now <= patience, "too much has been sent");
}

// Each side hears of the other's present late, so each seems to be ahead. The real lead is half of the
// difference between what the two see.
void Link::measure(const Update& update, Time now, int64_t present) {
    clock_difference_ = update.sent_at - clock(now);
    if (update.echo != 0) {
        const auto trip = static_cast<double>(std::clamp<int64_t>(clock(now) - update.echo, 0, 9999));
        ping_ = ping_ ? *ping_ + (trip - *ping_) * smoothing : trip;
    }
    constexpr int64_t furthest = frames_per_second;
    ahead_ = std::clamp(present - update.present, -furthest, furthest);
    const auto lead = static_cast<double>(ahead_ - std::clamp(update.ahead, -furthest, furthest)) / 2;
    lead_ += (lead - lead_) * smoothing;
}

}  // namespace mote
