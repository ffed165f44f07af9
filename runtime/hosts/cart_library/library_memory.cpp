#include "runtime/hosts/cart_library/library_memory.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/file_error.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

constexpr const char* memory_file = "library.txt";
constexpr int most_played = 60;

bool is_of_kind(std::string_view line, std::string_view kind) {
    return line.starts_with(kind) && line.substr(kind.size()).starts_with(' ');
}

}  // namespace

LibraryMemory::LibraryMemory(const std::string& save_folder) : store_(save_folder) {
    try {
        if (!save_folder.empty()) read();
    } catch (const FileError& error) {
        write_error(error.what());
    }
}

void LibraryMemory::read() {
    const std::string text = decode_text(store_.read(memory_file).value_or(""));
    lines_.clear();
    for (const std::string_view line : split_at(text, '\n')) {
        if (!trim(line).empty()) lines_.emplace_back(line);
    }
}

std::vector<std::string> LibraryMemory::all(std::string_view kind) const {
    std::vector<std::string> values;
    for (const std::string& line : lines_) {
        if (is_of_kind(line, kind)) values.push_back(line.substr(kind.size() + 1));
    }
    std::ranges::reverse(values);
    return values;
}

bool LibraryMemory::has(std::string_view kind, const std::string& value) const {
    return std::ranges::count(lines_, fmt::format("{} {}", kind, value)) > 0;
}

void LibraryMemory::set(std::string_view kind, const std::string& value, bool is_remembered) {
    if (value.find_first_of("\r\n") != std::string::npos) return;  // It would be two lines.
    const auto change = [&] {
        const std::string line = fmt::format("{} {}", kind, value);
        std::erase(lines_, line);
        if (is_remembered) lines_.push_back(line);
        const auto is_played = [](const std::string& each) { return is_of_kind(each, remembered::played); };
        if (std::ranges::count_if(lines_, is_played) > most_played)
            lines_.erase(std::ranges::find_if(lines_, is_played));
    };
    change();
    if (store_.path().empty()) return;
    try {
        store_.with_lock(memory_file, [&] {
            read();
            change();
            store_.write(memory_file, fmt::format("{}\n", fmt::join(lines_, "\n")));
        });
    } catch (const FileError& error) {
        write_error(fmt::format("mote: the library cannot remember this: {}", error.what()));
    }
}

}  // namespace mote
