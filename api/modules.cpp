#include <fmt/format.h>

#include "api/families.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/console/program.hpp"

namespace mote {
namespace {

constexpr int cycles_per_module = 16384;

std::shared_ptr<const Cart> find(Call& call, ConsoleContext& console) {
    const std::string file = module_file(readable(name_argument(call.expect(0, Type::string))));
    call.charge(cycles_per_module);
    auto module = console.storage->find_module(*console.running.cart, file);
    if (!module) throw ScriptError(fmt::format("there is no {} beside the cart to require", quote(file)));
    return module;
}

// Several names may lead to one file.
std::string module_key(Call& call, ConsoleContext& console) {
    const std::string& path = find(call, console)->path;
    const auto known = std::ranges::find(console.running.modules, path, &Cart::path);
    return std::to_string(known - console.running.modules.begin());
}

Results compile_module(Call& call, ConsoleContext& console) {
    const auto module = find(call, console);
    if (const size_t count = console.running.modules.size() + 1; !limit::includes.allows(count)) {
        throw ScriptError(limit::includes.excess(count));
    }
    const int first_line = first_line_of_module(*console.running.cart, console.running.modules);
    console.running.modules.push_back(module);
    const auto compiled =
        call.compile({with_prologue(module->source), first_line, console.coverage_of(module)});
    if (const auto* function = std::get_if<Value>(&compiled)) return call.results(*function);

    const Fault& fault = std::get<Fault>(compiled);
    if (!fault.is_syntax_error) throw OutOfMemory();
    return call.raise(call.string(fmt::format("{}:{}: {}", cart_chunk, fault.line, fault.message)));
}

constexpr Builtin modules[] = {
    {.name = "module_key", .call = from_lua<module_key>},
    {.name = "compile_module", .call = from_lua<compile_module>},
    {.name = "require",
     .signature = "name",
     .doc = "Run name.lua from beside the cart, once, and give what it returns.",
     .lua = R"(
        local module_key, compile_module, assert = module_key, compile_module, assert
        local by_name, by_key, begun = {}, {}, {}
        return function(name)
          if by_name[name] == nil then
            local key = module_key(name)
            if by_key[key] == nil then
              assert(not begun[key], "'" .. name .. "' requires itself, or failed when it was first required")
              begun[key] = true
              local result = compile_module(name)(name)
              by_key[key] = result == nil or result
            end
            by_name[name] = by_key[key]
          end
          return by_name[name]
        end)"},
};

constexpr std::string_view module_notes = R"(
`require("levels.cave")` runs `levels/cave.lua`. A module shares the cart's globals, and keeps its own locals.
)";

}  // namespace

Family modules_family() {
    return {.title = "Modules", .builtins = modules, .dialect = Dialect::mote, .notes = module_notes};
}

}  // namespace mote
