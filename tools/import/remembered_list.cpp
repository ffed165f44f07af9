#include "tools/import/remembered_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "runtime/base/file_error.hpp"
#include "runtime/cart/document.hpp"
#include "runtime/cart/p8.hpp"
#include "runtime/cart/revision.hpp"

namespace mote {
namespace {

constexpr Limit remembered_imports{256, "remembered imports"};

// A cart's text and its list, in either of the formats that can have one.
class ListInCart {
public:
    explicit ListInCart(const CartFile& cart) : text_(from_encoding(cart.bytes)) {
        if (is_document(text_)) {
            document_.emplace(cart.path, cart.bytes);
            sections_ = document_->sections();
        } else if (is_p8(text_)) {
            lines_ = split_lines(cart.path, text_);
            sections_ = p8_sections(lines_, text_);
        }
    }

    bool is_possible() const { return document_ || !lines_.empty(); }
    const std::string& text() const { return document_ ? document_->text() : text_; }

    const Section* section() const {
        const auto found = std::ranges::find_if(sections_, [](const Section& section) {
            return section.kind == "meta:imports" ||
                   (section.kind == "meta" && lower_case(section.name) == "imports");
        });
        return found == sections_.end() ? nullptr : &*found;
    }

    // The cart's text with a new line in place of the one of that number, or else at the end of the list.
    std::string text_with(const std::string& fresh, int number) const {
        std::string changed = text();
        const Section* list = section();
        if (list == nullptr && document_) {
            append_section(changed, "== meta imports ==\n" + fresh + "\n");
        } else if (list == nullptr) {
            const std::string_view end = line_end_of(changed);
            changed += fmt::format("{0}__meta:imports__{1}{2}{1}", changed.ends_with(end.back()) ? "" : end,
                                   end, fresh);
        } else {
            Revision revision(*list);
            const std::vector<Line> lines = list->content();
            if (const auto old = std::ranges::find(lines, number, &Line::number); old != lines.end()) {
                revision[trim(old->text)] = fresh;
            } else {
                revision.add_line_after(lines.empty() ? list->opener : lines.back(), fresh);
            }
            changed.replace(list->text.data() - text().data(), list->text.size(), revision.text());
        }
        return changed;
    }

private:
    std::string text_;
    std::optional<Document> document_;
    std::vector<Line> lines_;
    std::vector<Section> sections_;
};

// A backslash is taken for a Windows path's, so quotes have no escape, and a path can hold no quote.
std::optional<std::string> next_word(std::istream& line) {
    std::string word;
    if ((line >> std::ws).eof()) return std::nullopt;
    if (!(line >> std::quoted(word, '"', '\0'))) throw std::invalid_argument("a quote is not closed");
    return word;
}

RememberedImport parse_remembered(const Line& line) try {
    std::istringstream in{std::string(line.text)};
    RememberedImport import{.request = {replace_all(next_word(in).value_or(""), "\\", "/")},
                            .line = line.number};
    while (const auto word = next_word(in)) {
        if (word->starts_with('#')) {
            import.hash = lower_case(word->substr(1));
            break;
        }
        const auto flag = std::ranges::find(import_flags(), lower_case(*word), &ImportFlag::flag);
        if (flag == import_flags().end())
            throw std::invalid_argument(quote(*word) +
                                        " is not an option of an import; a path with spaces needs quotes");
        import.request.flags[std::string(flag->flag)] = flag->value.empty() ? "" : next_word(in).value_or("");
    }
    import.options = parse_options(import.request);
    return import;
} catch (const std::invalid_argument& error) {
    line.fail(trim(line.text), error.what());
}

// A path that starts with anything but a letter could be taken for a comment, or for the start of a section.
std::string as_word(const std::string& text, bool is_path) {
    const bool is_plain = !text.empty() && text.find_first_of(" \t") == std::string::npos &&
                          (!is_path || text[0] == '.' || digit_value(text[0], 36));
    return is_plain ? text : '"' + text + '"';
}

}  // namespace

std::vector<RememberedImport> read_remembered(const CartFile& cart) {
    const ListInCart list(cart);
    std::vector<RememberedImport> imports;
    for (const Line& line : list.section() != nullptr ? list.section()->content() : std::vector<Line>()) {
        line.check(line.text, remembered_imports, imports.size() + 1);
        imports.push_back(parse_remembered(line));
    }
    return imports;
}

void write_remembered(CartFile& cart, const RememberedImport& import) {
    const ListInCart list(cart);
    if (!list.is_possible()) throw FileError(cart.path, "only a .cart or a .p8 can remember an import");
    const std::string& path = import.request.file;
    const auto refuse_path = [&] {
        throw FileError(path, "a cart cannot remember this path; rename the file");
    };
    if (path.find_first_of("\"\r\n") != std::string::npos || find_invalid_utf8(path)) refuse_path();

    const std::string text = list.text_with(to_text(import.request) + " #" + import.hash, import.line);
    CartFile changed{cart.path, to_encoding(text, encoding_of(cart.bytes))};
    // A .cart takes an unusual space for a plain one, for one thing.
    const auto is_same = [&](const RememberedImport& each) { return each.request.file == path; };
    if (std::ranges::none_of(read_remembered(changed), is_same)) refuse_path();
    if (!limit::file_size.allows(changed.bytes.size()))
        throw FileError(cart.path, limit::file_size.excess(changed.bytes.size()));
    cart = std::move(changed);
}

std::string to_text(const ImportRequest& request) {
    std::string text = as_word(request.file, true);
    for (const auto& [flag, value, about] : import_flags()) {
        const auto given = request.flags.find(std::string(flag));
        if (given == request.flags.end()) continue;
        text.append(" ").append(flag);
        if (!value.empty()) text.append(" ").append(as_word(given->second, false));
    }
    return text;
}

}  // namespace mote
