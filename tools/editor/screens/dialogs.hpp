// Modal dialogs, which appear over a page and take all the input until they are answered.
#pragma once

#include <functional>
#include <vector>

#include "tools/editor/screens/ui.hpp"

namespace mote::editor {

// A dialog is called once a frame, and returns true when it is finished. If an action throws, it stays open.
using Dialog = std::function<bool(Ui&)>;

struct Answer {
    std::string label;  // Its first letter is its key. Escape chooses the answer that has no action.
    std::function<void()> action;
};

Dialog question(std::string text, std::vector<Answer> answers);

enum class Typing { replaces, adds };
// Asks for a name or a number, and gives it in lower case.
Dialog prompt(std::string title, const std::string& entry, std::function<void(const std::string&)> accept,
              Typing typing = Typing::replaces);

using PictureOf = std::function<Bitmap(int index)>;
Dialog menu(std::vector<std::string> items, int current, std::function<void(int)> choose,
            PictureOf picture = {});

// The parts that dialogs are made of. `panel` draws a box in the middle of the canvas, and gives its area.
int panel_width(const Ui& ui);
Rect panel(Ui& ui, int height);
enum class Reply { none, ok, cancel };
Reply ok_or_cancel(Ui& ui, Rect row);

}  // namespace mote::editor
