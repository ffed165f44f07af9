// The part of Play for a game that is played online: its tick, its display, and its page of the menu.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/hosts/play/play.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

// The ping is always there, so it keeps to a corner in which few games have a score.
void draw_status(Picture& picture, const std::string& line, bool is_held_up) {
    const int width = text_width(line) + 1, height = glyph_height + 1;
    const Point corner =
        is_held_up ? Point{(screen_side - width) / 2, 0} : Point{screen_side - width, screen_side - height};
    fill_area(picture, Rect::sized(corner, width, height), colour::black);
    draw_text(picture, line, corner + Point{1, 1}, is_held_up ? colour::yellow : colour::silver);
}

void draw_lobby(Picture& picture, const std::string& line, const std::vector<std::string>& invitation) {
    constexpr int middle = screen_side / 2, columns = screen_side / glyph_width - 2;
    fill_area(picture, {0, 0, screen_side, screen_side}, colour::navy);
    draw_centred(picture, line, {middle, invitation.empty() ? 60 : 30}, colour::white);
    if (invitation.empty()) return;
    draw_centred(picture, "a friend joins with", {middle, 54}, colour::lavender);
    int y = 66;
    for (const std::string& part : invitation) {
        for (const std::string& row : wrap_text(part, columns, 3)) {
            draw_centred(picture, row, {middle, y}, colour::yellow);
            y += line_pitch;
        }
    }
}

}  // namespace

bool Play::refuses_online() {
    if (session_.online() == nullptr) return false;
    notice_.post("not while playing online");
    return true;
}

void Play::run_online(const Input& input) {
    OnlinePlay& online = *session_.online();
    online_mouse_ = {input.held.mouse.x, input.held.mouse.y};
    const Driver::Effects effects = online.tick(input);
    if (!menu_.is_open() && !online.has_ended()) sound(online.netplay().samples());
    meter_.follow(session_.console());
    host_.follow_frame(effects);
    if (const std::string news = online.take_news(); !news.empty()) {
        notice_.post(news);
        if (menu_.is_open()) menu_.refresh();
    }
    if (online.is_guest()) return;
    if (has_failure(effects)) save_failure();
    tell_of_saves(effects);
    tell_of_missing_cart(effects);
    if (!online.has_ended()) return;
    notice_.post(online.fault().value_or(""));
    session_.stop_hosting();
}

void Play::draw_online(Picture& picture) const {
    const OnlinePlay& online = *session_.online();
    if (const auto& end = online.netplay().end())
        return draw_message_box(picture, end->message, "f12 for the menu");
    const NetplayStatus status = online.netplay().status();
    if (status.players_to_start > 0) return draw_lobby(picture, status_line(status), online.invitation());
    const bool is_held_up = status.awaited || status.is_catching_up;
    if (is_held_up || shows_ping_) draw_status(picture, status_line(status), is_held_up);
}

void Play::start_hosting() try {
    time_ = {};
    prompt_.close();
    session_.host();
} catch (const std::runtime_error& error) {
    write_error(std::string("mote: ") + error.what());
    notice_.post(error.what());
}

HostMenu::Page Play::online_page() {
    HostMenu::Page page{"online", {}};
    const OnlinePlay* online = session_.online();
    if (online == nullptr) {
        page.entries.push_back({.label = "host this game",
                                .choose = [this] { start_hosting(); },
                                .help = "opens a udp port for friends who have the code"});
        return page;
    }

    const bool has_clipboard = host_.is_fullscreen().has_value();
    const auto copy = [this, line = fmt::format("{}", fmt::join(online->invitation(), " "))] {
        host_.follow_frame({{.kind = Event::Kind::clipboard, .data = line}});
        notice_.post("copied");
    };
    for (const std::string& part : online->invitation()) {
        page.entries.push_back({.label = part,
                                .choose = has_clipboard ? std::function<void()>(copy) : [] {},
                                .help = has_clipboard ? "a friend types these three. choose to copy them"
                                                      : "a friend types these three"});
    }
    const NetplayStatus status = online->netplay().status();
    page.entries.push_back({.label = "players", .values = {std::to_string(status.players)}});
    page.entries.push_back({.label = "spectators", .values = {std::to_string(status.spectators)}});
    if (online->is_guest()) page.first_selected = page.entries.size();
    page.entries.push_back({.label = "show ping",
                            .choose = [this] { shows_ping_ = !shows_ping_; },
                            .values = {shows_ping_ ? "on" : "off"},
                            .help = "who is waiting for whom is always shown"});
    if (online->is_guest()) {
        page.entries.push_back(
            {.label = "leave", .choose = [this] { session_.close_game(); }, .help = "the others play on"});
    } else {
        page.entries.push_back({.label = "stop hosting",
                                .choose = [this] { session_.stop_hosting(); },
                                .help = "you play on alone"});
    }
    return page;
}

}  // namespace mote
