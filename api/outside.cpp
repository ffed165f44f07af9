// Calls that reach the host: text, streams, captures and the window.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "api/captures.hpp"
#include "api/families.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/machine/audio.hpp"

namespace mote {
namespace {

using Kind = Event::Kind;

constexpr size_t longest_title = 256;
constexpr int cycles_per_stream_byte = (1 << 23) / (64 * 1024);  // Streams move 64 KiB a second.

// These are for all the carts that one console runs, so that none can fill a disk.
constexpr int most_output_mebibytes = 256;
constexpr size_t most_log_files = 64;

struct Capture {
    Kind kind;
    std::string_view extension;
    int weight;  // How many captures it counts as, and how many frames it costs.
    int largest_scale;
};

constexpr Capture screenshot{Kind::screenshot, ".png", 1, 16};
constexpr Capture video{Kind::save_video, ".gif", long_capture_weight, 4};
constexpr Capture audio{Kind::save_audio, ".wav", long_capture_weight, 0};

void count_output(OutputTotals& totals, size_t bytes) {
    if (totals.bytes + bytes > size_t{most_output_mebibytes} << 20)
        throw ScriptError(fmt::format("too much output: the limit is {} MiB", most_output_mebibytes));
    totals.bytes += static_cast<int64_t>(bytes);
}

void count_file(OutputTotals& totals, const std::string& name) {
    if (std::ranges::find(totals.files, name) != totals.files.end()) return;
    if (totals.files.size() >= most_log_files)
        throw ScriptError(fmt::format("printh has written too many files: the limit is {}", most_log_files));
    totals.files.push_back(name);
}

void emit(ConsoleContext& console, Event event) {
    const Kind kind = event.kind;
    if (kind == Kind::write || kind == Kind::append) count_file(console.output, event.path);
    auto& events = console.events;
    const bool can_join = kind == Kind::output || kind == Kind::append || kind == Kind::file_output;
    if (can_join) count_output(console.output, event.data.size());
    if (kind == Kind::title || kind == Kind::clipboard) {
        // Only a frame's last one can be seen, and each may be slow for the host.
        const auto earlier = std::ranges::find(events.rbegin(), events.rend(), kind, &Event::kind);
        if (earlier != events.rend()) events.erase(std::next(earlier).base());
    }
    const auto destination = [](const Event& each) {
        return std::tie(each.kind, each.path, each.is_for_desktop, each.is_raw);
    };
    if (can_join && !events.empty() && destination(events.back()) == destination(event)) {
        events.back().data += event.data;
    } else {
        events.push_back(std::move(event));
    }
}

std::string with_log_ending(const std::string& name) {
    return name + (name.ends_with(".txt") || name.ends_with(".p8l") ? "" : ".p8l");
}

Results printh(Call& call, ConsoleContext& console, Given<Value> value, Value file, bool overwrites,
               bool is_for_desktop) {
    if (!value) return call.results();
    if (has_tostring(call)) return call.defer();
    std::string text = text_of(*value);
    call.charge(32 + static_cast<int>(text.size() / 4));
    text.resize(std::min(text.find('\0'), text.size()));

    const std::string name = name_argument(file);
    if (name.empty()) {
        const std::string lines = to_utf8(text) + "\n";
        const size_t first = lines.find('\n') + 1;
        emit(console, {.kind = Kind::output, .data = lines.substr(0, first)});
        if (first < lines.size())
            emit(console, {.kind = Kind::output, .data = lines.substr(first), .is_raw = true});
    } else if (name == "@clip") {
        console.input.devkit.clipboard = text;
        emit(console, {.kind = Kind::clipboard, .data = to_utf8(text)});
    } else {
        const std::string log = replace_all(readable(name), "%", "_");
        emit(console, {.kind = overwrites ? Kind::write : Kind::append,
                       .name = console.files_folder() + with_log_ending(safe_file_name(log)),
                       .data = to_utf8(text) + "\n",
                       .path = console.path_of_name(with_log_ending(log)),
                       .is_for_desktop = is_for_desktop});
    }
    return call.results();
}

int receive(Memory& memory, int address, std::string_view bytes, size_t& total_read) {
    for (const char byte : bytes) memory.poke(address++, byte);
    total_read += bytes.size();
    return static_cast<int>(bytes.size());
}

int receive(Memory& memory, int address, int length, Devkit::Stream& stream) {
    if (!stream.bytes) return 0;
    return receive(memory, address, std::string_view(*stream.bytes).substr(stream.read, length), stream.read);
}

int send(ConsoleContext& console, Kind kind, int address, int length) {
    std::string bytes;
    for (int i = 0; i < length; ++i) bytes += static_cast<char>(console.machine.memory.peek(address + i));
    emit(console, {.kind = kind, .data = bytes, .is_raw = true});
    return length;
}

int serial(Call& call, ConsoleContext& console, int channel, int address, int length) {
    Memory& memory = console.machine.memory;
    Devkit& devkit = console.input.devkit;
    length = std::max(length, 0);
    int moved = 0;
    switch (channel) {
        case 0x800: moved = receive(memory, address, length, devkit.dropped_file); break;
        case 0x802: moved = receive(memory, address, length, devkit.dropped_image); break;
        case 0x804:
            moved = receive(memory, address, console.storage->read_input(devkit.input_read, length),
                            devkit.input_read);
            break;
        case 0x805: moved = send(console, Kind::output, address, length); break;
        case 0x806:
            moved = receive(memory, address, console.storage->read_input_file(devkit.input_file_read, length),
                            devkit.input_file_read);
            break;
        case 0x807: moved = send(console, Kind::file_output, address, length); break;
        case 0x808:
            call.charge(32);
            return queue_pcm(console.machine, address, length);  // Not held to a stream's speed.
        default: break;
    }
    call.charge(32 + cycles_per_stream_byte * moved);
    return moved;
}

// Returns the scale, which is the call's second argument.
int begin_capture(Call& call, ConsoleContext& console, const Capture& form) {
    count_capture(console.output, form.weight);
    const int scale = std::clamp(call[1].integer(), 0, form.largest_scale);
    call.charge(cycles_per_frame * std::max(form.weight, scale * scale / 16));
    return scale;
}

void capture(Call& call, ConsoleContext& console, const Capture& form, std::string data = {}) {
    const int scale = begin_capture(call, console, form);
    std::string name = readable(std::exchange(console.output.capture_name, {}));
    if (name.empty()) name = stem_of(console.running.cart->path) + "_%d";
    if (!name.ends_with(form.extension)) name += form.extension;
    const bool stays_by_cart = call[form.kind == Kind::save_audio ? 1 : 2].integer() > 0;
    console.events.push_back({.kind = form.kind,
                              .name = console.files_folder() + safe_file_name(name),
                              .data = std::move(data),
                              .scale = scale,
                              .path = console.path_of_name(name),
                              .is_for_desktop = !stays_by_cart});
}

std::string picture_bytes(const ConsoleContext& console) {
    Picture picture;
    render(capture_screen(console.machine.memory), picture);
    return {picture.begin(), picture.end()};
}

void extcmd(Call& call, ConsoleContext& console, Value command, Value argument) {
    const std::string name = name_argument(command);
    call.charge(32 + static_cast<int>(name.size() / 16));
    if (name == "pause") {
        console.open_menu();
    } else if (name == "reset") {
        console.restart();
    } else if (name == "go_back" || name == "breadcrumb") {
        console.go_back();
    } else if (name == "shutdown") {
        console.running.request = CartState::Request::shut_down;
    } else if (name == "screen") {
        capture(call, console, screenshot, picture_bytes(console));
    } else if (name == "label") {
        begin_capture(call, console, screenshot);
        console.running.label = std::make_shared<const std::string>(picture_bytes(console));
        // It has no path, since PICO-8 writes no file for it.
        console.events.push_back(
            {Kind::screenshot, console.files_folder() + "label.png", *console.running.label, 1});
    } else if (name == "rec" || name == "rec_frames") {
        emit(console, {name == "rec" ? Kind::start_video : Kind::start_video_of_flips});
    } else if (name == "video") {
        capture(call, console, video);
    } else if (name == "audio_rec") {
        emit(console, {Kind::start_audio});
    } else if (name == "audio_end") {
        capture(call, console, audio);
    } else if (name == "set_filename") {
        console.output.capture_name = name_argument(argument);
    } else if (name == "set_title") {
        emit(console,
             {.kind = Kind::title, .data = to_utf8(name_argument(argument).substr(0, longest_title))});
    } else if (name != "folder") {  // A cart may not open the host's programs.
        console.warn_once("unknown extcmd " + quote(to_utf8(name)));
    }
    if (console.game.next || console.running.request != CartState::Request::none) call.suspend();
}

constexpr Builtin outside[] = {
    {.name = "printh",
     .signature = "text, [file], [overwrite], [desktop]",
     .doc = "Write a line to standard output, to a log file, or with \"@clip\", to the "
            "clipboard.",
     .call = from_lua<printh>,
     .lua = after_tostring},
    {.name = "serial",
     .signature = "channel, address, length",
     .doc = "Move bytes: 0x800 a dropped file, 0x802 a dropped image, 0x804 and 0x805 standard input and "
            "output, 0x806 and 0x807 the files of -i and -o, 0x808 PCM sound.",
     .call = from_lua<serial>},
    {.name = "extcmd",
     .signature = "command, [p1], [p2]",
     .doc = "Ask the system to \"pause\", \"reset\", \"go_back\" or \"shutdown\", or to capture the "
            "\"screen\" or "
            "a \"video\".",
     .call = from_lua<extcmd>},
};

}  // namespace

Family outside_family() {
    return {"The world outside", outside};
}

}  // namespace mote
