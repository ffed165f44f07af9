#include "runtime/inspect/syntax.hpp"

#include <algorithm>
#include <utility>

#include "runtime/script/script.hpp"

#include "runtime/script/lua.hpp"

extern "C" {
#include "runtime/vm/parse_events.h"
}

namespace mote {
namespace {

class SyntaxListener {
public:
    explicit SyntaxListener(std::string_view code) : code_(code) {}

    void hear(mote_ParseEvent event, int start, int end);

    Syntax syntax;

private:
    using Span = Syntax::Span;
    using Use = Syntax::Name::Use;
    static constexpr size_t nowhere = Syntax::nowhere;

    struct OpenFunction {
        size_t index = nowhere;
        std::vector<Span> declared;  // Locals whose scope has not started.
    };

    // The token that was taken `back` before the last one.
    Span taken(size_t back = 0) const { return back < tokens_.size() ? tokens_.rbegin()[back] : Span{}; }
    // Where that token is, if it is the latest name.
    size_t name_at(size_t back) const {
        const bool is_name = !syntax.names.empty() && syntax.names.back().span.end == taken(back).end;
        return is_name ? taken(back).start : nowhere;
    }
    // The name that the value which starts after `taken(back)` is given to.
    size_t target_before(size_t back) const {
        const Span sign = taken(back);
        const bool is_assigned = code_.substr(sign.start, sign.end - sign.start) == "=";
        return is_assigned && name_at(back + 1) == only_target_ ? only_target_ : nowhere;
    }

    void start_scope(bool are_parameters);
    void end_block(size_t end);
    void start_function(size_t bracket, bool is_method);

    std::string_view code_;
    std::vector<Span> tokens_;
    std::vector<OpenFunction> functions_{1};
    std::vector<std::vector<size_t>> blocks_;  // The locals of each open block.
    std::vector<size_t> tables_;               // For each open constructor, the name that it is given to.
    size_t only_target_ = nowhere;
    size_t function_end_ = nowhere;
};

void SyntaxListener::start_scope(bool are_parameters) {
    for (const Span name : std::exchange(functions_.back().declared, {})) {
        blocks_.back().push_back(syntax.locals.size());
        syntax.locals.push_back({name, {taken().end, nowhere}, are_parameters, blocks_.size() == 1});
    }
}

void SyntaxListener::end_block(size_t end) {
    for (const size_t local : blocks_.back()) syntax.locals[local].scope.end = end;
    blocks_.pop_back();
}

void SyntaxListener::start_function(size_t bracket, bool is_method) {
    const size_t own_name = name_at(0);
    // Before the last name of `function a.b:c` come other names, each with a sign after it.
    size_t keyword = own_name == nowhere ? 0 : 1;
    while (code_[taken(keyword).start] == '.' || code_[taken(keyword).start] == ':') keyword += 2;
    functions_.push_back({syntax.functions.size()});
    if (is_method) functions_.back().declared.push_back({bracket, bracket});
    syntax.functions.push_back({{taken(keyword).start, nowhere},
                                {bracket, bracket},
                                own_name == nowhere ? target_before(1) : own_name,
                                is_method});
}

void SyntaxListener::hear(mote_ParseEvent event, int start, int end) {
    const auto offset = [&](int left) { return code_.size() - std::clamp<int>(left, 0, code_.size()); };
    const Span next{offset(start), offset(end)};
    switch (event) {
        case MOTE_PARSED_TOKEN: tokens_.push_back(next); break;
        case MOTE_PARSED_VARIABLE: syntax.names.push_back({taken()}); break;
        case MOTE_PARSED_LOCAL:
            syntax.names.push_back({taken(), Use::declared});
            functions_.back().declared.push_back(taken());
            break;
        case MOTE_PARSED_FIELD: syntax.names.push_back({taken(), Use::read, true, name_at(2)}); break;
        case MOTE_PARSED_KEY:
            syntax.names.push_back({taken(), Use::set, true, tables_.back()});
            only_target_ = name_at(0);
            break;
        case MOTE_PARSED_TARGET:
        case MOTE_PARSED_CHANGE:
            if (name_at(0) != nowhere)
                syntax.names.back().use = event == MOTE_PARSED_TARGET ? Use::set : Use::changed;
            break;
        case MOTE_PARSED_ONLY_TARGET: only_target_ = name_at(0); break;
        case MOTE_PARSED_PARAMETERS:
            syntax.functions[functions_.back().index].parameters.end = taken().end;
            start_scope(true);
            break;
        case MOTE_PARSED_SCOPE_START: start_scope(false); break;
        case MOTE_PARSED_BLOCK_START: blocks_.emplace_back(); break;
        case MOTE_PARSED_BLOCK_END:
            end_block(std::min(next.start, std::exchange(function_end_, nowhere)));
            break;
        case MOTE_PARSED_SHORT_BLOCK_END:
            end_block(std::min(next.start, code_.substr(0, next.start).find('\n', taken().end)));
            break;
        case MOTE_PARSED_FUNCTION_START:
        case MOTE_PARSED_METHOD_START: start_function(next.start, event == MOTE_PARSED_METHOD_START); break;
        case MOTE_PARSED_FUNCTION_END:
            syntax.functions[functions_.back().index].span.end = taken().end;
            function_end_ = taken().start;
            functions_.pop_back();
            break;
        case MOTE_PARSED_TABLE_START: tables_.push_back(target_before(0)); break;
        case MOTE_PARSED_TABLE_END: tables_.pop_back(); break;
    }
}

}  // namespace

Syntax syntax_of(std::string_view code, int heap_bytes) {
    Script script({}, heap_bytes);
    script.open({});
    SyntaxListener listener(code);
    const auto hear = [](void* context, mote_ParseEvent event, int start, int end) {
        static_cast<SyntaxListener*>(context)->hear(event, start, end);
    };
    mote_ParseListener source{code.data(), code.size(), hear, &listener};
    lua_State* thread = script.thread(Script::Task::main);
    G(thread)->shared.first_line = 1;  // A short if cannot be on a line 0.
    listener.syntax.compiles = lua_load(thread, mote_read_for_listener, &source, "=", nullptr) == LUA_OK;
    return std::move(listener.syntax);
}

}  // namespace mote
