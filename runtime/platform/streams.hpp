// Standard output and error. A terminal is never sent control codes that came from a cart.
#pragma once

#include <cstdio>
#include <deque>
#include <string>
#include <string_view>

namespace mote {

// Valid UTF-8 in which line breaks and tabs are the only control codes.
std::string without_control_codes(std::string_view bytes);

// Fills the place of a standard stream that is closed with one that fails. The next file to be opened would
// otherwise take that place, and get all that a cart prints.
void reserve_closed_streams();

// Or Windows would change the line breaks that a cart writes, and end its input at a ^Z.
void make_streams_binary();

bool is_in_github_actions();

void write_output(std::string_view bytes);
void flush_output();
bool was_output_lost();

// These two are for people to read, and may quote a cart. Wherever they go, they hold no control codes, and
// nothing that GitHub Actions would obey. An error gets a line break if it has none at its end.
void write_message(std::string_view text);
void write_error(std::string_view text);

// While there is one, what these would write to a terminal is kept back. It writes the newest of it at its
// end.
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
