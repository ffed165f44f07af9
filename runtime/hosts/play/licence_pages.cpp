#include "runtime/hosts/play/licence_pages.hpp"

#include "runtime/base/text.hpp"
#include "runtime/hosts/menu/overlay.hpp"

namespace mote {
namespace {

// The lines of a paragraph are joined, and broken again to fit. Debian's files have fields, and
// write a blank line as a dot.
std::vector<std::string> narrow_lines(std::string_view text) {
    constexpr size_t columns = 28;
    std::vector<std::string> lines{""};
    for (const std::string_view line : split_at(text, '\n')) {
        if (trim(line).empty() || trim(line) == ".") {
            if (!lines.back().empty()) lines.resize(lines.size() + 2);
            continue;
        }
        const bool starts_field = line.substr(0, line.find(' ')).ends_with(':');
        if (starts_field && !lines.back().empty()) lines.emplace_back();
        const std::string joined = std::string(trim(lines.back() + " " + std::string(trim(line))));
        lines.pop_back();
        for (std::string& part : wrap_text(joined, columns, SIZE_MAX)) lines.push_back(std::move(part));
        if (lines.empty()) lines.emplace_back();
    }
    while (lines.size() > 1 && lines.back().empty()) lines.pop_back();
    return lines;
}

HostMenu::Page text_page(const ShippedGame::Licence& licence) {
    HostMenu::Page page{licence.of, {}};
    for (std::string& line : narrow_lines(licence.text))
        page.entries.push_back({.label = std::move(line), .choose = [] {}, .help = "up and down scroll"});
    return page;
}

}  // namespace

void open_licences(HostMenu& menu, const std::vector<ShippedGame::Licence>& licences) {
    menu.open([&] {
        HostMenu::Page page{"licences", {}};
        for (const ShippedGame::Licence& licence : licences) {
            page.entries.push_back({.label = licence.of,
                                    .choose = [&] { menu.open([&] { return text_page(licence); }); },
                                    .help = "part of the program that plays this game"});
        }
        return page;
    });
}

}  // namespace mote
