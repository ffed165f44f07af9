// The limits on the size of carts and of other input files, and the message for going past one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mote {

struct Limit {
    std::size_t most;
    std::string_view unit;  // What is counted, in the words of a message.

    bool allows(std::size_t amount) const { return amount <= most; }
    // Says which limit `amount` is past, and by how much.
    std::string excess(std::size_t amount) const;
};

namespace limit {

// Mote's own limits, which keep a hostile file from using up time or memory.
constexpr Limit file_size{16 << 20, "bytes in the file"};
constexpr Limit file_lines{1'000'000, "lines in the file"};
constexpr Limit input_file_size{256 << 20, "bytes in the input file"};
constexpr Limit input_changes{4'000'000, "changes of input"};
constexpr Limit state_size{64 << 20, "bytes in the unpacked state"};
constexpr Limit shared_files{64 << 20, "bytes in the files that a game has opened online"};
constexpr Limit picture_side{4096, "pixels along a side of the picture"};
constexpr Limit code_size{2 << 20, "characters of code"};
constexpr Limit includes{256, "includes"};
constexpr Limit included_size{32 << 20, "bytes in included files"};
constexpr Limit sections{4096, "sections"};
constexpr Limit line_words{4096, "words in a line"};
constexpr Limit name_length{128, "characters in the name"};
constexpr Limit cpu{64, "times the console's speed"};
constexpr Limit sprite_side{1024, "pixels along a side of the sprite"};
constexpr Limit sprite_frames{1024, "frames in the sprite"};
constexpr Limit sprite_tags{64, "tags on the sprite"};
constexpr Limit map_side{4096, "cells along a side of the map"};
constexpr Limit map_cells{1 << 20, "cells in all maps"};
constexpr Limit map_objects{32767, "objects on the map"};
constexpr Limit object_properties{256, "properties of the object"};
constexpr Limit object_text{4096, "bytes in the text"};
constexpr Limit painted_frames{1024, "frames that sset has changed"};
constexpr Limit painted_pixels{1 << 20, "pixels in the frames that sset has changed"};
constexpr Limit saved_data{64 << 10, "bytes of saved data"};
constexpr Limit saved_depth{32, "tables inside one another"};
constexpr Limit song_patterns{1024, "patterns in the music"};
constexpr Limit sample_length{22050 * 120, "values in the sample"};
constexpr Limit zip_entries{20'000, "files and folders in the zip"};
constexpr Limit zip_list_size{4 << 20, "bytes in the zip's list of files"};
constexpr Limit zip_name_length{1024, "bytes in a name in the zip"};
constexpr Limit zip_search_size{64 << 20, "bytes in the zip's carts"};

// PICO-8's limits. A cart past them can still be read, so that it can be counted and converted.
constexpr Limit pico8_tokens{8192, "tokens"};
constexpr Limit pico8_characters{65535, "characters of code"};
constexpr Limit pico8_compressed{15616, "bytes of compressed code"};

}  // namespace limit
}  // namespace mote
