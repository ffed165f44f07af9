// A prompt over the stopped game: an expression shows its value, and a statement changes the game.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "runtime/session/evaluate.hpp"
#include "runtime/session/keys.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {

class Prompt {
public:
    explicit Prompt(Session& session) : session_(session) {}

    bool is_open() const { return is_open_; }
    void open();
    void close() { is_open_ = false; }

    // The first is for the keys that type nothing. Call the second in every frame while it is open.
    void handle(const KeyEvent& event);
    void feed(const Input& input);
    void draw(Picture& picture, std::string_view hint) const;  // The hint is shown until there is an answer.

    int top() const;  // Of what it covers.
    const std::string& line() const { return line_; }

private:
    struct Row {
        std::string text;
        uint8_t shade;
    };

    void type(char code);
    void enter();
    void complete_name();
    void recall(int way);
    void show(std::string_view utf8, uint8_t shade);
    void scroll(int rows);
    Scope scope() const;

    Session& session_;
    bool is_open_ = false;
    std::string line_;  // P8SCII, as the rows are.
    size_t cursor_ = 0;
    std::vector<std::string> history_;
    size_t recalled_ = 0;  // The size of the history, while the line is a new one.
    std::deque<Row> rows_;
    int scrolled_ = 0;  // Rows from the end.
};

}  // namespace mote
