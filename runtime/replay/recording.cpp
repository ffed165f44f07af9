#include "runtime/replay/recording.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>
#include <utility>

#include "runtime/base/base64.hpp"
#include "runtime/base/cart_error.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/base/words.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/cart/pasted.hpp"

namespace mote {
namespace {

using namespace words;

constexpr int format_version = 1;

uint64_t parse_hash(std::string_view text) {
    uint64_t hash = 0;
    if (text.size() != 16 || std::from_chars(text.data(), text.data() + 16, hash, 16).ptr != text.data() + 16)
        throw std::invalid_argument("expected a hash of 16 hex digits, not " + quote(text));
    return hash;
}

// Takes a file line by line, and throws std::invalid_argument at the first mistake.
class Reader {
public:
    void read(std::string_view line);
    Recording finish();

private:
    void read_version(std::string_view& line);
    void read_field(std::string_view key, std::string_view value);
    void read_file_hash(std::string_view& line, Recording::Files::Hashes& hashes);
    void read_change(std::string_view frame_number, std::string_view line);

    Recording recording_;
    std::set<std::string> fields_seen_;
    std::string* block_ = nullptr;   // What a line that starts with | adds to.
    std::string_view base64_block_;  // How a message names that, if it is in base64.
    int64_t last_frame_ = -1;
};

void Reader::read(std::string_view line) {
    const std::string first = lower_case(take_word(line));
    if (first.empty()) return;

    const bool is_past_header = last_frame_ >= 0;
    if (first == "mote" && !recording_.header && !is_past_header) {
        read_version(line);
    } else if (!recording_.header || is_past_header || digit_value(first.front(), 10)) {
        return read_change(first, line);
    } else if (first == "|") {
        if (block_ == nullptr)
            throw std::invalid_argument(
                "a line with | must follow 'save', 'stdin', 'serial-in', 'files' or 'state'");
        const std::string_view word = take_word(line);
        const auto bytes = base64_block_.empty() ? unescape(word) : from_base64(word);
        if (!bytes)
            throw std::invalid_argument(
                fmt::format("{} damaged: expected base64, not {}", base64_block_, quote(word)));
        *block_ += *bytes;
    } else if (first == "module" || first == "other-cart") {
        read_file_hash(line,
                       first == "module" ? recording_.header->files.modules : recording_.header->files.carts);
    } else {
        read_field(first, first == "state" || first == "files" ? "" : take_word(line));
    }
    if (const std::string_view extra = take_word(line); !extra.empty())
        throw std::invalid_argument("unexpected " + quote(extra) + "; a space in a value is written %20");
}

Recording Reader::finish() {
    if (fields_seen_.contains("state") && recording_.header->state.empty())
        throw std::invalid_argument("the state is cut off");
    return std::move(recording_);
}

void Reader::read_version(std::string_view& line) {
    if (lower_case(take_word(line)) != "input") throw std::invalid_argument("this is not an input file");
    const int64_t version = number(take_word(line), 1, INT32_MAX, "a version");
    if (version > format_version) {
        throw std::invalid_argument(fmt::format(
            "this is an input file of version {}, and this Mote reads up to version {}; update Mote", version,
            format_version));
    }
    recording_.header.emplace(Recording::Header{});
}

void Reader::read_field(std::string_view key, std::string_view value) {
    Recording::Header& header = *recording_.header;
    Settings& settings = header.settings;
    block_ = nullptr;
    base64_block_ = {};
    if (key == "cart") {
        header.cart_hash = parse_hash(value);
    } else if (key == "frames") {
        header.frames = number(value, 0, INT32_MAX, "a count of frames");
    } else if (key == "seed") {
        settings.seed = number(value, 0, UINT32_MAX, "a seed");
    } else if (key == "date") {
        settings.date = parse_date(value);
    } else if (key == "utc-offset") {
        settings.utc_offset = parse_utc_offset(value);
    } else if (key == "cpu") {
        settings.cpu = static_cast<int>(number(value, 1, most_cpu, "a multiplier"));
    } else if (key == "param") {
        settings.parameter = unescape(value);
    } else if (key == "save") {
        if (value.empty()) throw std::invalid_argument("expected the name of a save");
        block_ = &header.readings.saves[unescape(value)];
    } else if (key == "stdin") {
        block_ = &header.readings.standard_input;
        if (!value.empty()) header.readings.standard_input_start = number(value, 0, INT64_MAX, "an offset");
    } else if (key == "serial-in") {
        block_ = &header.readings.input_file;
        if (!value.empty()) header.readings.input_file_start = number(value, 0, INT64_MAX, "an offset");
    } else if (key == "state") {
        block_ = &header.state;
        base64_block_ = "the state is";
    } else if (key == "files") {
        block_ = &header.readings.shared_files.emplace();
        base64_block_ = "the files are";
    } else {
        const std::vector<std::string> known{"cart",   "frames",     "seed",  "date",  "utc-offset",
                                             "cpu",    "param",      "save",  "stdin", "serial-in",
                                             "module", "other-cart", "state", "files"};
        throw std::invalid_argument("unknown field " + quote(key) + did_you_mean(key, known));
    }
    const std::string field = key == "save" ? "save " + unescape(value) : std::string(key);
    if (!fields_seen_.insert(field).second) throw std::invalid_argument(quote(field) + " is given twice");
}

void Reader::read_file_hash(std::string_view& line, Recording::Files::Hashes& hashes) {
    block_ = nullptr;
    const std::string path = unescape(take_word(line));
    if (!hashes.emplace(path, parse_hash(take_word(line))).second)
        throw std::invalid_argument(quote(path) + " is given twice");
}

void Reader::read_change(std::string_view frame_number, std::string_view line) {
    const int64_t frame = number(frame_number, 0, INT32_MAX, "a frame number");
    if (frame <= last_frame_)
        throw std::invalid_argument(fmt::format("frame {} must come after frame {}", frame, last_frame_));
    recording_.inputs.note(frame, parse_input(line));
    if (const size_t count = recording_.inputs.changes().size(); !limit::input_changes.allows(count))
        throw std::invalid_argument(limit::input_changes.excess(count));
    last_frame_ = frame;
}

// Writes bytes as lines that start with |. It breaks lines where the data does, so that a change to one line
// of a save changes one line here.
std::string block_text(std::string_view bytes) {
    constexpr size_t longest = 72;
    std::string text;
    while (!bytes.empty()) {
        const size_t length = std::min(bytes.substr(0, longest).find('\n'), longest - 1) + 1;
        text += "| " + escape(bytes.substr(0, length)) + "\n";
        bytes.remove_prefix(std::min(length, bytes.size()));
    }
    return text;
}

std::string stream_text(std::string_view key, size_t start, std::string_view bytes) {
    if (bytes.empty()) return "";
    return (start == 0 ? fmt::format("{}\n", key) : fmt::format("{} {}\n", key, start)) + block_text(bytes);
}

std::string base64_text(std::string_view key, std::string_view bytes) {
    constexpr size_t bytes_per_line = 54;
    std::string text = fmt::format("{}\n", key);
    for (size_t start = 0; start < bytes.size(); start += bytes_per_line)
        text += "| " + to_base64(bytes.substr(start, bytes_per_line)) + "\n";
    return text;
}

std::string settings_text(const Settings& settings) {
    std::string text = fmt::format("seed {}\ndate {}\n", settings.seed, settings.date);
    if (settings.utc_offset != 0) text += fmt::format("utc-offset {}\n", settings.utc_offset);
    if (settings.cpu != 1) text += fmt::format("cpu {}\n", settings.cpu);
    if (!settings.parameter.empty()) text += "param " + escape(settings.parameter) + "\n";
    return text;
}

std::string header_text(const Recording::Header& header) {
    std::string text = fmt::format("mote input {}\n", format_version);
    if (header.cart_hash) text += fmt::format("cart {:016x}\n", *header.cart_hash);
    for (const auto& [path, hash] : header.files.modules)
        text += fmt::format("module {} {:016x}\n", escape(path), hash);
    for (const auto& [path, hash] : header.files.carts)
        text += fmt::format("other-cart {} {:016x}\n", escape(path), hash);
    if (header.frames) text += fmt::format("frames {}\n", *header.frames);
    if (header.state.empty()) text += settings_text(header.settings);

    const Readings& readings = header.readings;
    for (const auto& [name, bytes] : readings.saves)
        text += "save " + escape(name) + "\n" + block_text(bytes);
    text += stream_text("stdin", readings.standard_input_start, readings.standard_input);
    text += stream_text("serial-in", readings.input_file_start, readings.input_file);
    if (readings.shared_files) text += base64_text("files", *readings.shared_files);
    if (!header.state.empty()) text += base64_text("state", header.state);
    return text;
}

}  // namespace

int64_t Recording::length() const {
    if (header && header->frames) return *header->frames;
    return inputs.changes().empty() ? 0 : inputs.changes().rbegin()->first + 1;
}

Recording parse_recording(std::string_view text, const std::string& file) {
    const std::string decoded = tidy_text(decode_text(text));
    text = decoded;
    Reader reader;
    int line_number = 0;
    try {
        while (!text.empty()) {
            const std::string_view line = take_until(text, "\n");
            ++line_number;
            reader.read(line.substr(0, line.find('#')));
        }
        return reader.finish();
    } catch (const std::invalid_argument& error) {
        throw CartError(CartError::Kind::unreadable, file, line_number, 0, error.what());
    }
}

std::string to_text(const Recording& recording) {
    const auto& changes = recording.inputs.changes();
    std::string text = recording.header ? header_text(*recording.header) : "";
    if (recording.header && !changes.empty()) text += '\n';
    for (const auto& [frame, input] : changes) text += fmt::format("{} {}\n", frame, to_words(input));
    return text;
}

}  // namespace mote
