// What comes up over a page and takes all the input until it is answered.
#pragma once

#include <functional>
#include <vector>

#include "tools/editor/screens/ui.hpp"

namespace mote::editor {

// Called for each frame. Gives whether it is done. If an action throws, the dialog stays.
using Dialog = std::function<bool(Ui&)>;

struct Answer {
    std::string label;  // Its first letter is its key. Escape gives one that has no action.
    std::function<void()> action;
};

Dialog question(std::string text, std::vector<Answer> answers);

enum class Typing { replaces, adds };
Dialog prompt(std::string title, std::string entry, std::function<void(const std::string&)> accept,
              Typing typing = Typing::replaces);

using PictureOf = std::function<Bitmap(int index)>;
Dialog menu(std::vector<std::string> items, int current, std::function<void(int)> choose,
            PictureOf picture = {});

Dialog help();

}  // namespace mote::editor
