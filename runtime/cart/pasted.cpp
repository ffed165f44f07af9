#include "runtime/cart/pasted.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/cart/document.hpp"
#include "runtime/cart/includes.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/tokens.hpp"

namespace mote {
namespace {

struct LookAlike {
    std::string_view name;
    std::string plain;
};

std::optional<LookAlike> look_alike_of(char32_t code) {
    const auto is_one_of = [&](std::u32string_view codes) { return codes.find(code) != codes.npos; };
    if (is_one_of(U"“”„‟″«»")) return LookAlike{"a curly quote", "\""};
    if (is_one_of(U"‘’‚‛′´‹›")) return LookAlike{"a curly quote", "'"};
    if (is_one_of(U"‐‑‒–—―−")) return LookAlike{"a dash", "-"};
    if (code == U'×') return LookAlike{"a mathematical sign", "*"};
    if (code == U'÷') return LookAlike{"a mathematical sign", "/"};
    if (code == U'≠') return LookAlike{"a mathematical sign", "!="};
    if (code == U'≤') return LookAlike{"a mathematical sign", "<="};
    if (code == U'≥') return LookAlike{"a mathematical sign", ">="};
    // Full-width letters and digits can be meant as part of a name.
    if (code < U'！' || code > U'～') return std::nullopt;
    const char ascii = static_cast<char>(code - U'！' + '!');
    if (ascii == '_' || digit_value(ascii, 36)) return std::nullopt;
    return LookAlike{"a full-width sign", std::string(1, ascii)};
}

bool is_blank_oddity(char32_t code) {
    return is_invisible(code) || is_unusual_space(code);
}

bool has_blank_oddity(std::string_view text) {
    for (take_ascii(text); !text.empty(); take_ascii(text))
        if (is_blank_oddity(take_character(text).code)) return true;
    return false;
}

// Moves text from `rest` to `result`, and knows the line and column that it has come to.
class Tidier {
public:
    Tidier(std::string_view text, std::vector<OddCharacter>& odd_characters)
        : rest(text), oddities_(odd_characters) {}

    // Moves `size` bytes as they are.
    void copy(size_t size) {
        std::string_view part = rest.substr(0, size);
        for (size_t end = 0; (end = part.find('\n')) != part.npos; part.remove_prefix(end + 1)) {
            ++line_;
            column_ = 1;
        }
        for (column_ += static_cast<int>(take_ascii(part).size()); !part.empty(); ++column_)
            take_character(part);
        result += rest.substr(0, size);
        rest.remove_prefix(size);
    }

    // Moves `size` bytes and tidies them, except for the characters in `kept`.
    void tidy(size_t size, std::u32string_view kept = {}) {
        for (const size_t left = rest.size() - size; rest.size() > left;) {
            // Most of a cart is ASCII, which needs no tidying.
            std::string_view part = rest.substr(0, rest.size() - left);
            copy(take_ascii(part).size());
            if (part.empty()) return;

            const Character next = peek();
            if (!is_blank_oddity(next.code) || kept.find(next.code) != kept.npos) {
                copy(next.text.size());
                continue;
            }
            note(is_invisible(next.code) ? OddCharacter::Kind::invisible : OddCharacter::Kind::space);
            if (!is_invisible(next.code)) result += ' ';
            rest.remove_prefix(next.text.size());
            ++column_;
        }
    }

    // Moves a line and tidies it, except for `verbatim`, which is a view into the line.
    void tidy_around(std::string_view line, std::string_view verbatim) {
        tidy(verbatim.data() - line.data());
        copy(verbatim.size());
        tidy(line.end() - verbatim.end());
    }

    void tidy_character_of_code() {
        const Character next = peek();
        if (look_alike_of(next.code)) note(OddCharacter::Kind::look_alike);
        if (!needs_emoji_style(next.code)) return tidy(next.text.size());

        constexpr std::string_view style = "\ufe0f";
        if (rest.substr(next.text.size()).starts_with(style)) return copy(next.text.size() + style.size());
        note(OddCharacter::Kind::bare_glyph);
        copy(next.text.size());
        result += style;
    }

    void end_line() {
        result += rest.substr(0, 1);
        rest.remove_prefix(std::min<size_t>(1, rest.size()));
        ++line_;
        column_ = 1;
    }

    bool is_at_line_start() const { return column_ == 1; }

    std::string_view rest;
    std::string result;

private:
    Character peek() const {
        std::string_view ahead = rest;
        return take_character(ahead);
    }

    // The list is capped, so that a file full of odd_characters cannot fill the memory. There is always room
    // for one look-alike, since that is reported as a mistake.
    void note(OddCharacter::Kind kind) {
        constexpr size_t most_noted = 10'000;
        if (oddities_.size() < most_noted + (kind == OddCharacter::Kind::look_alike ? 1 : 0))
            oddities_.push_back({kind, peek().code, line_, column_});
    }

    int line_ = 1;
    int column_ = 1;
    std::vector<OddCharacter>& oddities_;
};

// The part of an #include line after the keyword: the name of a file, and any comment after it.
std::string_view included_name_in(std::string_view line) {
    size_t start = line.find('#');
    for (std::string_view rest = line.substr(start); !rest.empty(); start = rest.data() - line.data()) {
        const char32_t code = take_character(rest).code;
        if (code == ' ' || code == '\t' || is_unusual_space(code)) break;
    }
    return trim_pasted(line.substr(start));
}

// The invisible characters and unusual spaces that this line of a map's legend uses as keys. They must
// survive tidying.
std::u32string keys_among(std::string_view line) {
    std::u32string keys;
    for (std::string_view word : split_at(line, ' ')) {
        if (word = trim(word); word.empty()) continue;
        const char32_t key = take_character(word).code;
        if (is_blank_oddity(key) && word.size() > 1 && word[0] == '=' && word[1] != '=') keys += key;
    }
    return keys;
}

// Tidies a .cart line by line, according to the kind of section that each line is in.
class DocumentTidier {
public:
    DocumentTidier(std::string_view text, std::vector<OddCharacter>& odd_characters)
        : tidier_(text, odd_characters) {}

    std::string run() {
        const char separator = line_end_of(tidier_.rest).back();
        for (; !tidier_.rest.empty(); tidier_.end_line())
            take_line(tidier_.rest.substr(0, tidier_.rest.find(separator)));
        return std::move(tidier_.result);
    }

private:
    void take_line(std::string_view line) {
        const std::string plain = lower_case(tidy_text(line));
        const bool opens = is_opener(plain);
        if (opens) {
            const std::string_view words = trim(std::string_view(plain).substr(2));
            kind_ = words.substr(0, words.find_first_of(blanks));
            kept_.clear();
        }
        const bool is_text = kind_ == "code" || kind_ == "meta" || is_extension(kind_);
        if (opens ? kind_ == "meta" && is_opener(line) : is_text) return tidier_.copy(line.size());

        const std::string_view start = trim(plain);
        if (start.starts_with("--") && line.find("--") != line.npos &&
            kept_.find(first_of(line)) == kept_.npos)
            return tidier_.tidy_around(line, line.substr(line.find("--")));
        const bool is_credit = start.starts_with("title") || start.starts_with("author");
        if (kind_.empty() && (is_credit || is_extension(start)) && line.find(':') != line.npos)
            return tidier_.tidy_around(line, trim_pasted(line.substr(line.find(':') + 1)));

        if (kind_ == "objects") return tidy_outside_quotes(line);
        if (kind_ == "map") {
            for (const char32_t key : keys_among(line) + Character::emoji_style)
                if (kept_.find(key) == kept_.npos) kept_ += key;
        }
        tidier_.tidy(line.size(), kept_);
    }

    void tidy_outside_quotes(std::string_view line) {
        for (size_t quote = line.find('"'); quote != line.npos; quote = line.find('"')) {
            size_t end = quote + 1;
            while (end < line.size() && line[end] != '"') end += line[end] == '\\' ? 2 : 1;
            end = std::min(end + 1, line.size());
            tidier_.tidy(quote, kept_);
            tidier_.copy(end - quote);
            line.remove_prefix(end);
        }
        tidier_.tidy(line.size(), kept_);
    }

    static char32_t first_of(std::string_view line) { return take_character(line).code; }

    Tidier tidier_;
    std::string kind_;  // Empty in the header.
    std::u32string kept_;
};

}  // namespace

std::string tidy_text(std::string_view text) {
    std::string result;
    for (result += take_ascii(text); !text.empty(); result += take_ascii(text)) {
        const auto [code, bytes] = take_character(text);
        if (!is_invisible(code)) result += is_unusual_space(code) ? " " : bytes;
    }
    return result;
}

std::string tidy_code(std::string_view code, std::vector<OddCharacter>& odd_characters) {
    if (std::string_view rest = code; take_ascii(rest).size() == code.size()) return std::string(code);
    Tidier tidier(code, odd_characters);
    while (!tidier.rest.empty()) {
        const std::string_view line =
            tidier.is_at_line_start() ? tidier.rest.substr(0, tidier.rest.find('\n')) : "";
        if (line.find('#') != line.npos && is_include(tidy_text(line))) {
            tidier.tidy_around(line, included_name_in(line));
        } else if (const size_t size = string_or_comment_size(tidier.rest)) {
            tidier.copy(size);
        } else {
            tidier.tidy_character_of_code();
        }
    }
    return std::move(tidier.result);
}

std::string tidy_document(std::string_view text, std::vector<OddCharacter>& odd_characters) {
    if (!has_blank_oddity(text) || !is_document(tidy_text(text))) return std::string(text);
    return DocumentTidier(text, odd_characters).run();
}

std::string tidy_document(std::string_view text) {
    std::vector<OddCharacter> unused;
    return tidy_document(text, unused);
}

std::string_view trim_pasted(std::string_view text) {
    std::string_view kept = text.substr(text.size());
    for (std::string_view rest = text; !rest.empty();) {
        const auto [code, bytes] = take_character(rest);
        const bool styles_last = code == Character::emoji_style && kept.end() == bytes.begin();
        if ((is_blank_oddity(code) && !styles_last) || trim(bytes).empty()) continue;
        kept = {kept.empty() ? bytes.begin() : kept.begin(), bytes.end()};
    }
    return kept;
}

int typed_column(std::span<const OddCharacter> odd_characters, int line, int column) {
    for (const OddCharacter& odd : odd_characters) {
        if (odd.line != line) continue;
        if (odd.kind == OddCharacter::Kind::invisible && odd.column <= column) ++column;
        if (odd.kind == OddCharacter::Kind::bare_glyph && odd.column < column) --column;
    }
    return column;
}

std::string describe(const OddCharacter& odd) {
    const auto number = static_cast<uint32_t>(odd.code);
    std::string character;
    append_character(character, odd.code);
    if (const std::optional<LookAlike> alike = look_alike_of(odd.code))
        return fmt::format("{} is {}; type {} in its place", character, alike->name, alike->plain);
    if (odd.kind == OddCharacter::Kind::bare_glyph)
        return fmt::format("{0} lacks the U+FE0F that makes it a glyph; write {0}\ufe0f", character);
    if (odd.kind == OddCharacter::Kind::space)
        return fmt::format("this space is U+{:04X}; type an ordinary one", number);
    return fmt::format("there is an invisible character here, U+{:04X}; delete it", number);
}

}  // namespace mote
