// Notes and patterns as the text of a .cart's sections, which is what the clipboard holds. Text with no
// section opener is read as the body of one. Reading throws Refusal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/editor/editing/content.hpp"
#include "tools/editor/music/patterns.hpp"

namespace mote::editor {

// A block of notes is a sound section for each channel.
std::string write_notes(const std::vector<Sound>& channels, Range rows);
std::vector<Sound> read_notes(std::string_view text);

// A block of patterns is a music section and the sounds that it plays, so that it can go into another cart.
std::string write_patterns(const Content& content, const Patterns& patterns);
// Adds to `content` those of the sounds that it does not have, note for note. Loops are not read.
Patterns read_patterns(Content& content, std::string_view text);

}  // namespace mote::editor
