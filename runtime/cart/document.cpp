#include "runtime/cart/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "runtime/base/cart_error.hpp"
#include "runtime/cart/pasted.hpp"

namespace mote {
namespace {

bool opens_section(const Line& line) {
    return is_opener(line.text);
}

void check_signature(const Line& line) {
    const std::string_view number = trim(trim(line.text).substr(Document::signature.size()));
    const int version = parse_count(number).value_or(0);
    if (version == Document::version) return;
    throw CartError::unreadable(
        line.file,
        version > Document::version
            ? fmt::format("this is a Mote cart of version {}, and this Mote reads up to version {}", version,
                          Document::version)
            : fmt::format("the first line must be '{} {}'", Document::signature, Document::version));
}

Section parse_opener(const Line& line) {
    const std::vector<std::string_view> words = line.words();
    auto word = words.begin() + 1;
    const auto end = words.end() - 1;

    Section section{.kind = lower_case(*word++), .opener = line};
    section.in_capitals =
        std::none_of(line.text.begin(), line.text.end(), [](char c) { return c >= 'a' && c <= 'z'; });
    if (section.kind == "raw" && word != end) section.kind.append(" ").append(lower_case(*word++));
    section.written_name = word->substr(0, 0);

    if (section.kind == "meta") {
        // Other programs choose these names, so anything goes.
        section.written_name = trim({word->data(), end->data()});
        section.name = section.written_name;
        return section;
    }
    if (word != end && word->find('=') == std::string_view::npos && !is_extension(*word)) {
        section.written_name = *word++;
        section.name =
            section.in_capitals ? lower_case(section.written_name) : std::string(section.written_name);
    }
    section.options.assign(word, end);
    return section;
}

// `lines` are the lines of `text` from its first opener to its end.
std::vector<Section> parse_sections(Lines lines, std::string_view text) {
    const size_t count = std::count_if(lines.begin(), lines.end(), opens_section);
    std::vector<Section> sections;
    for (auto line = lines.begin(); line != lines.end();) {
        if (sections.size() == limit::sections.most) line->fail(line->text, limit::sections.excess(count));
        const auto next = std::find_if(line + 1, lines.end(), opens_section);
        Section& section = sections.emplace_back(parse_opener(*line));
        section.body = {line + 1, next};
        section.text = {line->text.data(),
                        next == lines.end() ? text.data() + text.size() : next->text.data()};
        line = next;
    }
    return sections;
}

// The blank lines and comments at a section's end, which lead up to the next one.
Lines tail_of(const Section& section) {
    size_t size = 0;
    for (auto line = section.body.rbegin(); line != section.body.rend(); ++line, ++size) {
        const bool is_filler =
            section.kind == "code" ? size == 0 && line->is_blank() : line->is_blank() || line->is_comment();
        if (!is_filler) break;
    }
    return section.body.last(size);
}

// The part of a section's text before `rest`, which is some of its last lines.
std::string_view text_before(const Section& section, Lines rest) {
    return rest.empty() ? section.text : std::string_view(section.text.data(), rest.front().text.data());
}

// The section that a new one goes after: the last of its kind, or else the last of the nearest kind that
// usually comes before it.
const Section* section_to_follow(const std::vector<Section>& sections, std::string_view kind) {
    constexpr std::string_view last_to_first[] = {"raw music", "raw sfx", "raw map", "raw flags", "label",
                                                  "raw sheet", "sample",  "music",   "sound",     "objects",
                                                  "map",       "sprite",  "code"};
    for (auto* sought = std::ranges::find(last_to_first, kind); sought != std::end(last_to_first); ++sought) {
        const auto last = std::ranges::find(sections.rbegin(), sections.rend(), *sought, &Section::kind);
        if (last != sections.rend()) return &*last;
    }
    return nullptr;
}

std::string opener_with_extensions(const Section& fresh, const Section& old) {
    const std::string_view opener = trim_end(fresh.opener.text);
    std::string text(opener.substr(0, opener.size() - 2));
    for (const std::string_view option : old.options) {
        const auto key_of = [](std::string_view word) { return word.substr(0, word.find('=')); };
        const bool is_there = std::ranges::find(fresh.options, key_of(option), key_of) != fresh.options.end();
        if (is_extension(option) && !is_there) text.append(option).append(" ");
    }
    return text + "==";
}

// The part of the old section that the fresh one replaces, and the text that goes there.
std::pair<std::string_view, std::string> replacement_for(const Section& old, const Section& fresh,
                                                         std::string_view line_end) {
    Lines tail = tail_of(old);
    std::string text = opener_with_extensions(fresh, old).append(line_end);
    for (const Line& line : old.body.first(old.body.size() - tail.size()))
        if (old.kind != "code" && line.is_comment()) text.append(line.text).append(line_end);
    // A line's own \r must not be taken for part of its end.
    for (const Line& line : fresh.body)
        text.append(line.text).append(line.text.ends_with('\r') ? "\r\n" : line_end);
    if (!fresh.body.empty() && fresh.body.back().is_blank() && !tail.empty() && tail.front().is_blank())
        tail = tail.subspan(1);
    return {text_before(old, tail), text};
}

std::string_view without_escapes(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of('\\'), line.size()));
}

}  // namespace

std::vector<Line> Section::content() const {
    std::vector<Line> lines;
    for (const Line& line : body)
        if (!line.is_blank() && !line.is_comment()) lines.push_back(line);
    return lines;
}

Document::Document(const std::string& path, std::string_view bytes) : encoding_(encoding_of(bytes)) {
    parse(path, tidy_document(from_encoding(bytes)));
}

const Section* Document::find(std::string_view kind, std::string_view name) const {
    const auto found = contents_->by_kind_and_name.find({kind, name});
    return found == contents_->by_kind_and_name.end() ? nullptr : found->second;
}

void Document::put_all(const std::vector<std::string>& sections) {
    const std::string_view line_end = line_end_of(text());
    std::vector<Splice> replacements;
    std::string kind, added;
    for (const std::string& section : sections) {
        const std::vector<Line> lines = split_lines(path(), section);
        if (lines.empty() || !opens_section(lines[0]) ||
            std::any_of(lines.begin() + 1, lines.end(), opens_section))
            throw std::invalid_argument("Document::put takes the text of one section");
        const Section fresh = parse_sections(lines, section)[0];
        kind = fresh.kind;
        if (const Section* const old = find(fresh.kind, fresh.name)) {
            replacements.push_back(replacement_for(*old, fresh, line_end));
        } else {
            added.append(added.empty() ? "" : "\n").append(section);
        }
    }
    splice(replacements);
    if (!added.empty()) add(kind, added);
}

void Document::add(std::string_view kind, std::string_view section) {
    const Section* const before = section_to_follow(sections(), kind);
    if (!before || before == &sections().back()) {
        std::string longer = text();
        append_section(longer, section);
        return parse(path(), std::move(longer));
    }
    const std::string_view kept = text_before(*before, tail_of(*before));
    splice({{kept.substr(kept.size()),
             replace_all(std::string("\n").append(section), "\n", line_end_of(text()))}});
}

void Document::replace_sections(const std::map<const Section*, std::string>& texts) {
    std::vector<Splice> splices;
    for (const auto& [section, text] : texts)
        if (text != section->text) splices.emplace_back(section->text, text);
    splice(splices);
}

void Document::rename_all(std::string_view kind, const std::map<std::string, std::string>& new_names) {
    std::vector<Splice> splices;
    for (const auto& [name, new_name] : new_names)
        if (const Section* const section = find(kind, name))
            splices.emplace_back(section->written_name, spelt_for(*section, new_name));
    splice(splices);
}

void Document::remove_all(std::string_view kind, const std::vector<std::string>& names) {
    std::vector<Splice> splices;
    for (const std::string& name : names) {
        const Section* const section = find(kind, name);
        if (!section) continue;
        Lines tail = tail_of(*section);
        while (!tail.empty() && tail.front().is_blank()) tail = tail.subspan(1);
        splices.emplace_back(text_before(*section, tail), "");
    }
    splice(splices);
}

void Document::reorder(std::string_view kind, const std::vector<std::string>& names) {
    const std::string_view line_end = line_end_of(text());
    std::vector<std::string_view> parts;
    for (const std::string& name : names) {
        const Section* const section = find(kind, name);
        if (!section) continue;
        const char* start = section->text.data();
        if (section != sections().data()) {
            const Lines lead = tail_of(*(section - 1));
            const auto comment = std::ranges::find_if(lead, &Line::is_comment);
            if (comment != lead.end()) start = comment->text.data();
        }
        const std::string_view own = text_before(*section, tail_of(*section));
        parts.emplace_back(start, own.data() + own.size());
    }
    std::vector<std::string_view> places = parts;
    std::ranges::sort(places, {}, [](std::string_view part) { return part.data(); });
    std::vector<Splice> splices;
    for (size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].data() == places[i].data()) continue;
        splices.emplace_back(places[i], parts[i]);
        if (!parts[i].ends_with(line_end.back())) splices.back().second += line_end;
    }
    splice(splices);
}

// Of two splices at one place, the later counts.
void Document::splice(const std::vector<Splice>& splices) {
    if (splices.empty()) return;
    std::map<const char*, const Splice*> in_order;
    for (const Splice& each : splices) in_order[each.first.data()] = &each;
    std::string changed;
    const char* done = text().data();
    for (const auto& [start, each] : in_order) {
        changed.append(done, start).append(each->second);
        done = start + each->first.size();
    }
    parse(path(), std::move(changed.append(done, text().data() + text().size())));
}

void Document::parse(const std::string& path, std::string text) {
    if (!is_document(text)) throw CartError::unreadable(path, "this is not a .cart file");
    const auto contents = std::make_shared<Contents>(Contents{path, std::move(text)});
    contents->lines = split_lines(contents->path, contents->text);

    const Lines lines = contents->lines;
    const auto first =
        std::find_if(lines.begin(), lines.end(), [](const Line& line) { return !line.is_blank(); });
    check_signature(*first);
    const auto opener = std::find_if(first, lines.end(), opens_section);
    contents->header = {first + 1, opener};
    contents->sections = parse_sections({opener, lines.end()}, contents->text);
    for (const Section& section : contents->sections)
        contents->by_kind_and_name.try_emplace({section.kind, section.name}, &section);
    contents_ = contents;
}

bool is_document(std::string_view text) {
    return lower_case(trim(tidy_text(first_written_line(text)))).starts_with(Document::signature);
}

bool is_opener(std::string_view line) {
    line = trim_end(line);
    if (line.size() < 4 || !line.starts_with("==") || !line.ends_with("==")) return false;
    const std::string_view inside = line.substr(2, line.size() - 4), words = trim(inside);
    const bool is_spaced = !words.empty() && words.front() != inside.front() && words.back() != inside.back();
    return is_spaced && digit_value(words[0], 36) >= 10;
}

bool is_extension(std::string_view word) {
    return lower_case(word.substr(0, 2)) == "x-";
}

std::string spelt_for(const Section& section, std::string_view word) {
    return section.in_capitals ? upper_case(word) : std::string(word);
}

void append_section(std::string& text, std::string_view section) {
    const std::string_view line_end = line_end_of(text);
    if (!text.ends_with(line_end.back())) text += line_end;
    if (!text.ends_with(line_end.back() + std::string(line_end))) text += line_end;
    text += replace_all(section, "\n", line_end);
}

std::string escape_line(std::string_view line, LineTest is_special) {
    return std::string(is_special(without_escapes(line)) ? "\\" : "").append(line);
}

std::string_view unescape_line(std::string_view line, LineTest is_special) {
    return line.starts_with('\\') && is_special(without_escapes(line)) ? line.substr(1) : line;
}

}  // namespace mote
