// One line of text that is being typed.
#pragma once

#include <string>
#include <vector>

#include "tools/editor/screens/ui.hpp"

namespace mote::editor {

class TextField {
public:
    TextField() = default;
    explicit TextField(std::string_view utf8) { insert(utf8); }

    std::string text() const;
    void select_all();  // What is typed next takes the place of the text.

    // Takes one character of Input::Moment::typed. With Shift, a letter is a capital.
    void type(char code);
    // Takes the arrows, Home, End, Delete and a paste.
    void take_keys(const Ui& ui);
    void draw(Ui& ui, Rect area, bool has_focus, int colour = ink::white) const;

private:
    void insert(std::string_view utf8);
    bool erase_selection();

    std::vector<std::string> characters_;
    int cursor_ = 0;
    bool is_selected_ = false;
};

// UTF-8 as Ui::glyphs can draw it, with ? for each character that the console lacks.
std::string to_glyphs(std::string_view utf8);

}  // namespace mote::editor
