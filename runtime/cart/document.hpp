// A .cart file split into its header and sections, whose contents are not yet parsed. A tool can replace one
// section and keep every other byte. A section starts with its opener: a line such as "== sprite hero ticks=8
// ==", which gives its kind, its name and its options.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/text.hpp"
#include "runtime/cart/lines.hpp"

namespace mote {

// One section of a document. Its string views and lines are valid until that document changes.
struct Section {
    std::string kind;  // In lower case. The kind of a raw section has two words, such as "raw sheet".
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

// A document is cheap to copy, since copies share their text until one of them changes.
class Document {
public:
    static constexpr std::string_view signature = "mote cart";
    static constexpr int version = 1;

    // Throws CartError if the file is not a .cart, or is of a newer version.
    Document(const std::string& path, std::string_view bytes);

    const std::string& path() const { return contents_->path; }
    const std::string& text() const { return contents_->text; }  // UTF-8, with the file's own line ends.
    std::string bytes() const { return to_encoding(text(), encoding_); }

    // The lines between the signature and the first section.
    Lines header() const { return contents_->header; }
    const std::vector<Section>& sections() const { return contents_->sections; }
    const Section* find(std::string_view kind, std::string_view name = "") const;

    // Puts in the text of one whole section. If there is a section of that kind and name, it is replaced, but
    // keeps its comments and any x- options that the new text does not set. Otherwise the new section goes
    // after the last of its kind.
    void put(std::string_view section) { put_all({std::string(section)}); }
    // Replaces all of Section::text, opener and comments included, with `text`.
    void replace(const Section& section, std::string_view text) {
        replace_sections({{&section, std::string(text)}});
    }
    // Changes the name in the section's opener. Other sections that use the name are not updated.
    void rename(std::string_view kind, std::string_view name, std::string_view new_name) {
        rename_all(kind, {{std::string(name), std::string(new_name)}});
    }
    // Removes a section, but keeps the comments at its end, which belong to the next one.
    void remove(std::string_view kind, std::string_view name = "") { remove_all(kind, {std::string(name)}); }

    // Each of the above parses the document again. These do so once for many sections, which for `put_all`
    // must be of one kind.
    void put_all(const std::vector<std::string>& sections);
    void replace_sections(const std::map<const Section*, std::string>& texts);
    void rename_all(std::string_view kind, const std::map<std::string, std::string>& new_names);
    void remove_all(std::string_view kind, const std::vector<std::string>& names);

    // Puts these sections in this order, among the places that they now have. The comments that lead up to a
    // section move with it.
    void reorder(std::string_view kind, const std::vector<std::string>& names);

private:
    struct Contents {
        std::string path;
        std::string text;
        std::vector<Line> lines;
        Lines header;
        std::vector<Section> sections;
        std::map<std::pair<std::string_view, std::string_view>, const Section*> by_kind_and_name;
    };

    // A part of the text, and what is to take its place.
    using Splice = std::pair<std::string_view, std::string>;

    void add(std::string_view kind, std::string_view section);
    void parse(const std::string& path, std::string text);
    void splice(const std::vector<Splice>& splices);

    Encoding encoding_;
    std::shared_ptr<const Contents> contents_;
};

// Whether UTF-8 text starts as a .cart does.
bool is_document(std::string_view text);
bool is_opener(std::string_view line);
// Whether a key, option or kind starts with "x-". Those belong to other programs, and Mote ignores them.
bool is_extension(std::string_view word);

// `word` as it should be written in the section's opener: in capitals if the opener is in capitals.
std::string spelt_for(const Section& section, std::string_view word);

// Adds a section to the text of a .cart, with a blank line before it.
void append_section(std::string& text, std::string_view section);

// A line of content that `is_special` would take for an opener, a comment or the like is written with a
// backslash in front.
using LineTest = bool (*)(std::string_view line);
std::string escape_line(std::string_view line, LineTest is_special);
std::string_view unescape_line(std::string_view line, LineTest is_special);

}  // namespace mote
