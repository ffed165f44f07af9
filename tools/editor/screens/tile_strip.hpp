// The cart's sprites as a map's tiles, and the strip that they are chosen from.
#pragma once

#include "tools/editor/screens/editor_context.hpp"

namespace mote::editor {

// Draws sprites as `map` does: the top left 8x8 pixels of the frame that is due. It lasts for one frame.
class TileSet {
public:
    explicit TileSet(const EditorContext& context);

    void draw(Ui& ui, int sprite, Rect square) const;

private:
    const Content& content_;
    int64_t updates_;
    Bitmap sheet_;  // Of numbered sprites, with colour 0 transparent.
};

// All the sprites, at the foot of a page. They are sixteen to a row, as in the sheet, and on a wide canvas
// the rows that do not fit go on in further banks.
class TileStrip {
public:
    static Rect area(const EditorContext& context);

    // Marks the tiles of `chosen`. Returns the block that the user has just chosen, by a click, a drag or a
    // key.
    std::optional<Grid> show(EditorContext& context, const Grid& chosen);

private:
    std::optional<Grid> take_pointer(const EditorContext& context, Rect strip, int count);

    int first_row_ = 0;
    int last_tile_ = 0;
    std::optional<Point> anchor_;  // The column and row at which a drag began.
};

}  // namespace mote::editor
