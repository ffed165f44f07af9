#include "runtime/platform/streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "runtime/base/text.hpp"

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

HeldText* held_text = nullptr;  // The streams belong to the process, so this is global.

void write_to(std::FILE* stream, std::string_view bytes) {
    if (held_text && held_text->hold(stream, bytes)) return;
    const std::string text = isatty(fileno(stream)) != 0 ? without_control_codes(bytes) : std::string(bytes);
    std::fwrite(text.data(), 1, text.size(), stream);
}

std::string only_text(std::string_view bytes) {
    const std::string text = without_control_codes(bytes);
    return is_in_github_actions() ? replace_all(replace_all(text, "::", ": :"), "##[", "## [") : text;
}

}  // namespace

bool is_in_github_actions() {
    const char* value = std::getenv("GITHUB_ACTIONS");
    return value != nullptr && std::string_view(value) == "true";
}

void reserve_closed_streams() {
#ifndef _WIN32
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // A new descriptor is the lowest that is free.
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
#endif
}

void make_streams_binary() {
#ifdef _WIN32
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(fileno(stream), _O_BINARY);
#endif
}

void write_output(std::string_view bytes) {
    write_to(stdout, bytes);
}

void flush_output() {
    std::fflush(stdout);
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
}

HeldText::HeldText() : holds_output_(isatty(STDOUT_FILENO) != 0), holds_errors_(isatty(STDERR_FILENO) != 0) {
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
