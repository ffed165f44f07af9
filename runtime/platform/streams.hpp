// Standard output and error. A terminal is never sent control codes that came from a cart.
#pragma once

#include <cstdio>
#include <deque>
#include <string>
#include <string_view>

namespace mote {

// Returns valid UTF-8 in which every control code but line breaks and tabs has been replaced with U+FFFD.
std::string without_control_codes(std::string_view bytes);

bool is_in_github_actions();

// Returns a descriptor of standard input, for a thread that is to read all of it.
int take_standard_input();

void write_output(std::string_view bytes);
void flush_output();
bool was_output_lost();

// write_message and write_error are for text that people read, which may quote a cart. They always remove
// control codes, and anything that GitHub Actions would obey as a command. write_error adds a final line
// break if there is none.
void write_message(std::string_view text);
void write_error(std::string_view text);

// For a program that has no standard error: from now on, the end of what write_error is given is kept.
void keep_unseen_errors();
std::string take_unseen_errors();

// While a HeldText exists, text that the functions above would write to a terminal is held back, so that it
// does not spoil a game's picture. The destructor writes the newest 64 KiB of it.
class HeldText {
public:
    HeldText();
    ~HeldText();
    HeldText(const HeldText&) = delete;
    HeldText& operator=(const HeldText&) = delete;

    // False if the stream is not a terminal.
    bool hold(std::FILE* stream, std::string_view bytes);

private:
    struct Piece {
        std::FILE* stream;
        std::string bytes;
    };

    bool holds_output_;
    bool holds_errors_;
    std::deque<Piece> pieces_;
    size_t size_ = 0;
    size_t dropped_ = 0;
};

}  // namespace mote
