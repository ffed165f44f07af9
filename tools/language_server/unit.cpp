#include "tools/language_server/unit.hpp"

#include <algorithm>
#include <map>

#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/cart/source_lines.hpp"
#include "runtime/console/program.hpp"
#include "tools/check/unsaved_files.hpp"

namespace mote::lsp {
namespace {

// A Mote cart reads pasted spaces as spaces, and skips what cannot be seen. Each becomes as many spaces as it
// has bytes, so that nothing moves. What is attached to a word stays, and plain_name removes it.
void append_tidied(std::string& text, std::string_view line) {
    for (text += take_ascii(line); !line.empty(); text += take_ascii(line)) {
        const auto [code, bytes] = take_character(line);
        const bool follows_word = !text.empty() && (digit_value(text.back(), 36) || text.back() == '_' ||
                                                    static_cast<uint8_t>(text.back()) >= 128);
        const bool is_space = is_unusual_space(code) || (is_invisible(code) && !follows_word);
        text += is_space ? std::string(bytes.size(), ' ') : std::string(bytes);
    }
}

}  // namespace

Unit::Unit(const Cart& cart, Files& files, const Unit* earlier)
    : path_(real_name(cart.path)),
      code_(paste_lines(cart, files)),
      syntax_(syntax_of(code_.text(), lua_bytes)) {
    if (syntax_.compiles) {
        last_good_ = std::make_shared<const GoodParse>(GoodParse{code_.text(), syntax_});
    } else {
        last_good_ = earlier != nullptr ? earlier->last_good_ : std::make_shared<const GoodParse>();
        syntax_ = half_written_syntax(code_, *last_good_);
    }
    resolve_names();
}

std::string Unit::paste_lines(const Cart& cart, Files& files) {
    const SourceLines source(cart.source);
    const std::vector<Source::LineRange>& ranges = cart.source.line_ranges;
    std::string text;
    const auto add = [&](std::shared_ptr<const TextFile> file, size_t number, std::string_view line) {
        if (!lines_.empty()) text += '\n';
        lines_.push_back({text.size(), std::move(file), number});
        if (cart.dialect == Dialect::mote) return append_tidied(text, line);
        text += line;
    };
    for (size_t index = 0; index < ranges.size(); ++index) {
        std::shared_ptr<const TextFile> file = files.read(real_name(ranges[index].origin.file));
        if (file && file->text().find('\0') != nowhere) file = nullptr;
        const int end = index + 1 < ranges.size() ? ranges[index + 1].first_line : source.count() + 1;
        size_t number = ranges[index].origin.line - 1;
        for (int line = ranges[index].first_line; line < end; ++line, ++number) {
            // Empty code has a line, which the file does not.
            const bool is_typed = file && (!source.text_of(line).empty() || trim(file->line(number)).empty());
            add(is_typed ? file : nullptr, number,
                is_typed ? std::string(file->line(number)) : readable(source.text_of(line)));
        }
        // The blank line after the code is not part of it, but people type there.
        if (file && number < file->line_count() && trim(file->line(number)).empty())
            add(file, number, file->line(number));
    }
    if (lines_.empty()) add(nullptr, 0, "");
    return text;
}

void Unit::resolve_names() {
    std::map<size_t, const Syntax::Local*> declarations;
    for (const Syntax::Local& local : syntax_.locals) declarations[local.name.start] = &local;
    std::map<size_t, const Syntax::Function*> functions;
    for (const Syntax::Function& function : syntax_.functions) functions[function.name] = &function;

    std::map<std::string, std::vector<const Syntax::Local*>> started;  // By name, with the innermost last.
    const auto visible = [&](const std::string& name, size_t offset) {
        std::vector<const Syntax::Local*>& locals = started[name];
        while (!locals.empty() && locals.back()->scope.end <= offset) locals.pop_back();
        return locals.empty() ? nullptr : locals.back();
    };
    auto next = syntax_.locals.begin();
    for (const Syntax::Name& name : syntax_.names) {
        const size_t offset = name.span.start;
        for (; next != syntax_.locals.end() && next->scope.start <= offset; ++next)
            started[name_of(*next)].push_back(&*next);
        Mention& mention = mentions_.emplace_back(Mention{name, plain_name(code_.text_of(name.span))});
        if (const auto found = functions.find(offset); found != functions.end())
            mention.function = found->second;
        if (name.is_field) continue;
        mention.local = name.use == Use::declared ? declarations[offset] : visible(mention.name, offset);
        mention.has_own_env = mention.local == nullptr && visible("_ENV", offset) != nullptr;
    }
}

const Unit::Mention* Unit::mention_at(size_t offset) const {
    const auto found = std::ranges::lower_bound(mentions_, offset, {},
                                                [](const Mention& mention) { return mention.span.end; });
    return found != mentions_.end() && found->span.touches(offset) ? &*found : nullptr;
}

const Unit::Mention* Unit::table_of(const Mention& field) const {
    return field.table == nowhere ? nullptr : mention_at(field.table);
}

std::string Unit::name_of(const Syntax::Local& local) const {
    return local.name.start == local.name.end ? "self" : plain_name(code_.text_of(local.name));
}

std::string Unit::table_name(const Mention& table) const {
    if (table.local == nullptr || table.local->name.start != table.local->name.end) return table.name;
    const Mention* method = mention_at(code_.span(code_.index_before(table.local->name.start)).start);
    const Mention* owner = method != nullptr ? table_of(*method) : nullptr;
    return owner != nullptr ? owner->name : table.name;
}

std::optional<size_t> Unit::offset_of(const std::string& path, Position position) const {
    for (const Line& line : lines_) {
        if (line.number == position.line && line.file && line.file->path() == path)
            return line.start + line.file->byte_at(position);
    }
    return std::nullopt;
}

const Unit::Line& Unit::line_at(size_t offset) const {
    return *(std::ranges::upper_bound(lines_, offset, {}, &Line::start) - 1);
}

std::optional<Location> Unit::location_of(Span span) const {
    const Line& first = line_at(span.start);
    if (!first.file) return std::nullopt;
    const Line& last = line_at(span.end).file == first.file ? line_at(span.end) : first;
    return Location{first.file->path(),
                    {first.file->position_at(first.number, span.start - first.start),
                     first.file->position_at(last.number, span.end - last.start)}};
}

}  // namespace mote::lsp
