#include "runtime/console/program.hpp"

#include <fmt/format.h>

#include <array>

#include "runtime/base/limits.hpp"
#include "runtime/cart/tokens.hpp"
#include "runtime/console/failure.hpp"

namespace mote {
namespace {

// PICO-8 copies these builtins into top-level locals. Carts rely on that to reach them after changing _ENV.
constexpr std::string_view local_builtins =
    "time,sub,chr,ord,tostr,tonum,add,del,deli,clip,color,pal,palt,fillp,pget,pset,sget,sset,fget,fset,"
    "circ,circfill,rect,rectfill,oval,ovalfill,line,spr,sspr,mget,mset,tline,peek,poke,peek2,poke2,peek4,"
    "poke4,memcpy,memset,max,min,mid,flr,ceil,cos,sin,atan2,srand,band,bor,bxor,bnot,shl,shr,lshr,rotl,rotr";

constexpr std::array<std::string_view, 5> callback_names = {"_init", "_update", "_update60", "_draw",
                                                            "_mainloop"};
constexpr std::string_view callbacks_key = "callbacks";
constexpr std::string_view gave_way_key = "gave way to _update60";

// Callbacks may be top-level locals, so only code in the same chunk can reach them.
std::string epilogue() {
    std::string text = fmt::format("\nreturn '{}', {{", callbacks_key);
    std::string all;
    for (const std::string_view name : callback_names) {
        const std::string gives_way = name == name_of(Callback::update)
                                          ? fmt::format("if _update60 then return '{}' end", gave_way_key)
                                          : "";
        text += fmt::format("function() {1} if {0} then return {0}() end end,", name, gives_way);
        all += fmt::format("{},", name);
    }
    return text + fmt::format("function() return {} nil end}}", all);
}

std::optional<Fault> check_limits(std::string_view code) {
    const auto too_large = [](const Limit& limit, size_t amount) {
        return Fault{.message = "program too large: " + limit.excess(amount)};
    };
    if (!limit::pico8_characters.allows(code.size())) return too_large(limit::pico8_characters, code.size());
    const size_t tokens = count_tokens(code);
    if (!limit::pico8_tokens.allows(tokens)) return too_large(limit::pico8_tokens, tokens);
    return std::nullopt;
}

void start_kept(Script& script, int index) {
    const Heap heap = script.heap();
    const Value kept = heap.field(heap.registry(), callbacks_key);  // A forged state may lack it.
    script.start(Script::Task::main, kept.is_table() ? Table(kept).get(index + 1) : Value());
}

}  // namespace

std::string with_prologue(const Source& source) {
    return fmt::format("local {0}={0};\n{1}", local_builtins, source.text);
}

int first_line_of_module(const Cart& cart, std::span<const std::shared_ptr<const Cart>> earlier) {
    int line = cart.source.line_count() + 2;
    for (const auto& module : earlier) line += module->source.line_count() + 2;
    return line;
}

std::optional<Fault> start_program(Script& script, const Cart& cart, Coverage* coverage) {
    if (cart.dialect == Dialect::pico8) {
        if (auto fault = check_limits(cart.source.text)) return fault;
    }
    const std::string code = with_prologue(cart.source);
    auto compiled = script.compile({code + epilogue(), 0, coverage});
    // Without the epilogue, a message is about the cart's own text, and a final `return` is allowed.
    if (std::holds_alternative<Fault>(compiled)) compiled = script.compile({code, 0, coverage});
    if (const auto* fault = std::get_if<Fault>(&compiled)) return *fault;
    script.start(Script::Task::main, std::get<Value>(compiled));
    return std::nullopt;
}

void check_compiles(const Cart& cart) {
    Script script({}, lua_bytes);
    script.open({});
    if (const auto fault = start_program(script, cart))
        throw std::runtime_error(report(explain(*fault, cart)));
}

bool keep_callbacks(Script& script) {
    const Heap heap = script.heap();
    const auto results = script.results(Script::Task::main);
    const bool reached_epilogue =
        results.size() == 2 && results[0] == heap.string(callbacks_key) && results[1].is_table();
    if (reached_epilogue) heap.set(heap.registry(), results[0], results[1]);
    return reached_epilogue;
}

std::string_view name_of(Callback callback) {
    return callback_names[static_cast<int>(callback)];
}

void start_callback(Script& script, Callback callback) {
    start_kept(script, static_cast<int>(callback));
}

bool update_was_skipped(Script& script) {
    const auto results = script.results(Script::Task::main);
    return results.size() == 1 && results[0].is_string() && results[0].string() == gave_way_key;
}

void start_lookup(Script& script) {
    start_kept(script, callback_names.size());
}

}  // namespace mote
