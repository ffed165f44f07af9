// The code that Lua compiles as one piece: a cart, a module or a test file, with its includes pasted in. It
// is kept as it was typed, in UTF-8, so that an offset in it leads straight to a place in one of the user's
// files.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/cart/cart.hpp"
#include "tools/language_server/files.hpp"
#include "tools/language_server/half_written.hpp"

namespace mote::lsp {

class Unit {
public:
    using Use = Syntax::Name::Use;

    // A name, with what it refers to.
    struct Mention : Syntax::Name {
        std::string name;
        const Syntax::Local* local = nullptr;
        const Syntax::Function* function = nullptr;  // The one that is given to it here.
        bool has_own_env =
            false;  // It is no local, but under a local _ENV, so it may be a field or a global.

        bool is_definition() const { return use == Use::set || use == Use::declared; }
    };

    // `earlier` is the unit that this one replaces, or null.
    Unit(const Cart& cart, Files& files, const Unit* earlier);
    Unit(const Unit&) = delete;
    Unit& operator=(const Unit&) = delete;

    const std::string& path() const { return path_; }
    const LexedText& code() const { return code_; }
    const Syntax& syntax() const { return syntax_; }
    const std::vector<Mention>& mentions() const { return mentions_; }

    const Mention* mention_at(size_t offset) const;  // The one that a cursor there touches.
    const Mention* table_of(const Mention& field) const;
    std::string name_of(const Syntax::Local& local) const;
    // The name of the table that a mention stands for, which for `self` is the one that has the method.
    std::string table_name(const Mention& table) const;

    std::optional<size_t> offset_of(const std::string& path, Position position) const;
    // Nothing for code from a file that is not text. A span that runs into another file is cut to its first
    // line.
    std::optional<Location> location_of(Span span) const;

private:
    struct Line {
        size_t start;
        std::shared_ptr<const TextFile> file;  // Null if it is in no text file.
        size_t number;
    };

    std::string paste_lines(const Cart& cart, Files& files);
    void resolve_names();
    const Line& line_at(size_t offset) const;

    std::string path_;
    std::vector<Line> lines_;
    LexedText code_;
    Syntax syntax_;
    std::shared_ptr<const GoodParse> last_good_;
    std::vector<Mention> mentions_;
};

}  // namespace mote::lsp
