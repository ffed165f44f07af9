#include "runtime/platform/streams.hpp"

#include <unistd.h>

#include <cstdio>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/windows.hpp"

namespace mote {

std::string without_control_codes(std::string_view bytes) {
    std::string harmless;
    while (!bytes.empty()) {
        const auto [code, text] = take_character(bytes);
        const bool is_control = (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
        const bool is_character = code != Character::invalid && code != 0xfffe && code != 0xffff;
        harmless += is_character && !is_control ? text : "\uFFFD";
    }
    return harmless;
}

namespace {

// The streams belong to the process, so these are global.
HeldText* held_text = nullptr;
std::optional<std::string> unseen_errors;
std::mutex unseen_errors_mutex;

#ifdef _WIN32

// Here isatty is true of NUL too.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return isatty(fileno(stream)) != 0 && GetConsoleMode(handle_of(fileno(stream)), &mode);
}

// The console's code page belongs to the shell too, so it is left alone, and the text goes as UTF-16.
void write_to_terminal(std::FILE* stream, const std::string& text) {
    std::fflush(stream);
    const std::wstring wide = to_wide(text);
    DWORD written = 0;
    WriteConsoleW(handle_of(fileno(stream)), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
}

// Windows has no SIGPIPE, so a run would go on for ever after `mote | more` has been left.
void notice_lost_reader() {
    if (was_output_lost() && GetFileType(handle_of(fileno(stdout))) == FILE_TYPE_PIPE) note_lost_display();
}

#else

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void write_to_terminal(std::FILE* stream, const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stream);
}

void notice_lost_reader() {}

#endif

void write_to(std::FILE* stream, std::string_view bytes) {
    if (held_text && held_text->hold(stream, bytes)) return;
    if (is_terminal(stream)) return write_to_terminal(stream, without_control_codes(bytes));
    if (!bytes.empty()) std::fwrite(bytes.data(), 1, bytes.size(), stream);
    notice_lost_reader();
}

std::string only_text(std::string_view bytes) {
    const std::string text = without_control_codes(bytes);
    return is_in_github_actions() ? replace_all(replace_all(text, "::", ": :"), "##[", "## [") : text;
}

}  // namespace

bool is_in_github_actions() {
    return environment_variable("GITHUB_ACTIONS") == "true";
}

int take_standard_input() {
#ifdef _WIN32
    // While a thread waits on a pipe, so does every question about it. A DLL may ask one as it is loaded.
    const int descriptor = dup(fileno(stdin));
    std::freopen("NUL", "rb", stdin);
    SetStdHandle(STD_INPUT_HANDLE, handle_of(fileno(stdin)));
    return descriptor;
#else
    return STDIN_FILENO;
#endif
}

void write_output(std::string_view bytes) {
    write_to(stdout, bytes);
}

void flush_output() {
    std::fflush(stdout);
    notice_lost_reader();
}

bool was_output_lost() {
    return std::ferror(stdout) != 0;
}

void write_message(std::string_view text) {
    write_output(only_text(text));
}

void write_error(std::string_view text) {
    flush_output();
    write_to(stderr, only_text(text));
    if (!text.ends_with('\n')) write_to(stderr, "\n");

    const std::scoped_lock lock(unseen_errors_mutex);
    if (!unseen_errors) return;
    constexpr size_t most_bytes = 2000;  // A message box does not scroll.
    if (unseen_errors->size() + text.size() > most_bytes) unseen_errors->clear();
    *unseen_errors += without_control_codes(text.substr(0, most_bytes));
    if (!unseen_errors->ends_with('\n')) *unseen_errors += '\n';
}

void keep_unseen_errors() {
    const std::scoped_lock lock(unseen_errors_mutex);
    unseen_errors.emplace();
}

std::string take_unseen_errors() {
    const std::scoped_lock lock(unseen_errors_mutex);
    return unseen_errors ? std::exchange(*unseen_errors, "") : "";
}

HeldText::HeldText() : holds_output_(is_terminal(stdout)), holds_errors_(is_terminal(stderr)) {
    flush_output();
    held_text = this;
}

HeldText::~HeldText() {
    held_text = nullptr;
    if (dropped_ > 0)
        write_error("mote: " + std::to_string(dropped_) + " bytes of earlier text are left out");
    for (const Piece& piece : pieces_) {
        write_to(piece.stream, piece.bytes);
        std::fflush(piece.stream);
    }
}

bool HeldText::hold(std::FILE* stream, std::string_view bytes) {
    constexpr size_t most_bytes = 64 * 1024;
    if (!(stream == stdout ? holds_output_ : holds_errors_)) return false;
    if (bytes.empty()) return true;
    pieces_.push_back({stream, std::string(bytes)});
    size_ += bytes.size();
    while (size_ > most_bytes) {
        // Drop a whole piece where possible, since a piece is usually a line.
        std::string& oldest = pieces_.front().bytes;
        const size_t count = oldest.size() > most_bytes ? oldest.size() - most_bytes : oldest.size();
        oldest.erase(0, count);
        if (oldest.empty()) pieces_.pop_front();
        size_ -= count;
        dropped_ += count;
    }
    return true;
}

}  // namespace mote
