// The state that all the editor's pages share: the draft, the controls, the open dialog and the selection.
#pragma once

#include "tools/editor/screens/dialogs.hpp"
#include "tools/editor/screens/sound_preview.hpp"

namespace mote::editor {

struct EditorContext {
    explicit EditorContext(const std::string& path) : draft(path) {}

    const Content& content() const { return draft.content(); }
    int& chosen(Kind kind) { return chosen_[static_cast<int>(kind)]; }

    // Between the asset bar and the status line.
    Rect page_area() const { return {0, 17, ui.bounds().right, ui.bounds().bottom - 7}; }

    // Shows a notice in the status bar for a while, in place of the hint.
    void tell(std::string text) {
        notice = std::move(text);
        notice_frames = 60 + 4 * static_cast<int>(notice.size());
    }

    Draft draft;
    Ui ui;
    SoundPreview sound_preview{draft};
    Dialog dialog;
    std::optional<std::string> copied;  // For the host's clipboard.
    std::string notice;
    int notice_frames = 0;
    int64_t frame = 0;
    int frames_per_update = 2;

private:
    std::array<int, kinds.size()> chosen_{};
};

}  // namespace mote::editor
