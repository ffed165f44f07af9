// Calls that reach the host: text, streams, captures and the window.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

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
constexpr int most_captures = 4096;

struct Capture {
    Kind kind;
    std::string_view extension;
    int weight;  // How many captures it counts as, and how many frames it costs.
    int largest_scale;
};

constexpr Capture screenshot{Kind::screenshot, ".png", 1, 16};
constexpr Capture video{Kind::save_video, ".gif", 64, 4};
constexpr Capture audio{Kind::save_audio, ".wav", 64, 0};

void count_output(OutputTotals& totals, size_t bytes) {
    if (totals.bytes + bytes > size_t{most_output_mebibytes} << 20)
        throw ScriptError(fmt::format("too much output: the limit is {} MiB", most_output_mebibytes));
    totals.bytes += static_cast<int64_t>(bytes);
}

void count_file(OutputTotals& totals, const std::string& name) {
    if (std::ranges::find(totals.files, name) != totals.files.end()) return;
    if (totals.files.size() == most_log_files)
        throw ScriptError(fmt::format("printh has written too many files: the limit is {}", most_log_files));
    totals.files.push_back(name);
}

void emit(ConsoleContext& console, Kind kind, const std::string& name, const std::string& data) {
    if (kind == Kind::write || kind == Kind::append) count_file(console.output, name);
    auto& events = console.events;
    const bool can_join = kind == Kind::output || kind == Kind::append;
    if (can_join) count_output(console.output, data.size());
    if (can_join && !events.empty() && events.back().kind == kind && events.back().name == name) {
        events.back().data += data;
    } else {
        events.push_back({kind, name, data});
    }
}

std::string log_file(const ConsoleContext& console, const std::string& name) {
    const std::string safe = replace_all(safe_file_name(readable(name)), "%", "_");
    return console.files_folder() + safe + (safe.ends_with(".txt") || safe.ends_with(".p8l") ? "" : ".p8l");
}

Results printh(Call& call, ConsoleContext& console, Given<Value> value, Value file, bool overwrites) {
    if (!value) return call.results();
    if (has_tostring(call)) return call.defer();
    std::string text = text_of(*value);
    call.charge(32 + static_cast<int>(text.size() / 4));
    text.resize(std::min(text.find('\0'), text.size()));

    const std::string name = name_argument(file);
    if (name.empty()) {
        emit(console, Kind::output, "", to_utf8(text) + "\n");
    } else if (name == "@clip") {
        console.input.devkit.clipboard = text;
        emit(console, Kind::clipboard, "", to_utf8(text));
    } else {
        emit(console, overwrites ? Kind::write : Kind::append, log_file(console, name), to_utf8(text) + "\n");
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

int send(ConsoleContext& console, int address, int length) {
    std::string bytes;
    for (int i = 0; i < length; ++i) bytes += static_cast<char>(console.machine.memory.peek(address + i));
    emit(console, Kind::output, "", bytes);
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
        case 0x805: moved = send(console, address, length); break;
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
    if (console.output.captures + form.weight > most_captures) {
        throw ScriptError(
            fmt::format("too many captures: the limit is {}, and a video or a sound counts as {}",
                        most_captures, video.weight));
    }
    console.output.captures += form.weight;
    const int scale = std::clamp(call[1].integer(), 0, form.largest_scale);
    call.charge(cycles_per_frame * std::max(form.weight, scale * scale / 16));
    return scale;
}

void capture(Call& call, ConsoleContext& console, const Capture& form, std::string data = {}) {
    const int scale = begin_capture(call, console, form);
    std::string name = std::exchange(console.output.capture_name, {});
    if (name.empty()) name = stem_of(console.running.cart->path) + "_%d";
    if (!name.ends_with(form.extension)) name += form.extension;
    console.events.push_back(
        {form.kind, console.files_folder() + safe_file_name(name), std::move(data), scale});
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
    } else if (name == "label") {  // A cart never changes its own file.
        begin_capture(call, console, screenshot);
        console.events.push_back(
            {Kind::screenshot, console.files_folder() + "label.png", picture_bytes(console), 1});
    } else if (name == "rec" || name == "rec_frames") {
        emit(console, name == "rec" ? Kind::start_video : Kind::start_video_of_flips, "", "");
    } else if (name == "video") {
        capture(call, console, video);
    } else if (name == "audio_rec") {
        emit(console, Kind::start_audio, "", "");
    } else if (name == "audio_end") {
        capture(call, console, audio);
    } else if (name == "set_filename") {
        console.output.capture_name = readable(name_argument(argument));
    } else if (name == "set_title") {
        emit(console, Kind::title, "", to_utf8(name_argument(argument).substr(0, longest_title)));
    } else if (name != "folder") {  // A cart may not open the host's programs.
        console.warn_once("unknown extcmd " + quote(to_utf8(name)));
    }
    if (console.game.next || console.running.request != CartState::Request::none) call.suspend();
}

constexpr Builtin outside[] = {
    {.name = "printh",
     .signature = "text, [file], [overwrite]",
     .doc = "Write a line to standard output, to a file in the save folder, or with \"@clip\", to the "
            "clipboard.",
     .call = from_lua<printh>,
     .lua = after_tostring},
    {.name = "serial",
     .signature = "channel, address, length",
     .doc = "Move bytes: 0x800 a dropped file, 0x802 a dropped image, 0x804 and 0x805 standard input and "
            "output, 0x808 PCM sound.",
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
