// A .cart file as its header and sections, before any of them is understood. A tool can replace one
// section and keep every other byte.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/text.hpp"
#include "runtime/cart/lines.hpp"

namespace mote {

// Its views last until the document that it came from changes.
struct Section {
    std::string kind;  // In lower case. A raw section's has two words, such as "raw sheet".
    std::string name;  // Empty if it has none.
    std::string_view written_name;
    std::vector<std::string_view> options;
    bool in_capitals = false;  // The opener is written all in upper case, so its names are too.

    Line opener;
    Lines body;
    std::string_view text;  // Exactly as in the file, from the opener up to the next one.

    // The lines of the body that are neither blank nor comments.
    std::vector<Line> content() const;
};

// Cheap to copy.
class Document {
public:
    static constexpr std::string_view signature = "mote cart";
    static constexpr int version = 1;

    // Throws CartError for a file that is no .cart, or of a newer version.
    Document(const std::string& path, std::string_view bytes);

    const std::string& path() const { return contents_->path; }
    const std::string& text() const { return contents_->text; }  // UTF-8, with the file's own line ends.
    std::string bytes() const { return to_encoding(text(), encoding_); }

    Lines header() const { return contents_->header; }  // After the signature.
    const std::vector<Section>& sections() const { return contents_->sections; }
    const Section* find(std::string_view kind, std::string_view name = "") const;

    // Takes the text of one section. It replaces the section of its kind and name, whose comments stay, as do
    // the x- options that the new text does not set. Otherwise it goes after the last of its kind.
    void put(std::string_view section) { put_all({std::string(section)}); }
    // The same for many sections of one kind, at the cost of one.
    void put_all(const std::vector<std::string>& sections);
    // `text` stands in place of all of Section::text.
    void replace(const Section& section, std::string_view text) { splice(section.text, text); }
    // Changes the name in the opener, and nothing that uses it.
    void rename(std::string_view kind, std::string_view name, std::string_view new_name);
    // Comments that lead up to the next section stay.
    void remove(std::string_view kind, std::string_view name = "");

private:
    struct Contents {
        std::string path;
        std::string text;
        std::vector<Line> lines;
        Lines header;
        std::vector<Section> sections;
    };

    void add(std::string_view kind, std::string_view section);
    void parse(const std::string& path, std::string text);
    void splice(std::string_view old_text, std::string_view new_text);

    Encoding encoding_;
    std::shared_ptr<const Contents> contents_;
};

// Whether UTF-8 text starts as a .cart does.
bool is_document(std::string_view text);
bool is_opener(std::string_view line);
// Keys, options and kinds that belong to other programs.
bool is_extension(std::string_view word);

// A word for the section's opener: in capitals, if that is.
std::string spelt_for(const Section& section, std::string_view word);

// Adds a section to the text of a .cart, with a blank line before it.
void append_section(std::string& text, std::string_view section);

// A line that would be read as something else is written with a \ in front.
using LineTest = bool (*)(std::string_view line);
std::string escape_line(std::string_view line, LineTest is_special);
std::string_view unescape_line(std::string_view line, LineTest is_special);

}  // namespace mote
