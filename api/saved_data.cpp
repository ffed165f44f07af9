// savedata and loaddata, which keep a Mote cart's strings and tables from one run to the next.
#include <fmt/format.h>

#include "api/families.hpp"
#include "runtime/console/saved_value.hpp"
#include "runtime/console/saves.hpp"

namespace mote {
namespace {

constexpr Limit saved_keys{1024, "keys of saved data"};
constexpr int cycles_per_value = 8;
constexpr int cycles_per_key = 8;
constexpr int bytes_per_cycle = 16;

std::string too_much_data() {
    return fmt::format("too much data: the limit is {} bytes for one cartdata id", limit::saved_data.most);
}

// Copies a Lua value. One table may be in another many times over, so the work is counted as it is done.
class ValueCopier {
public:
    explicit ValueCopier(const Call& call) : call_(call) {}

    SavedValue copy(Value value, size_t depth = 0) {
        using enum SavedValue::Type;
        const size_t size = value.is_string() ? value.string().size() : 0;
        least_size_ += size + 1;
        if (least_size_ > 2 * limit::saved_data.most) throw ScriptError(too_much_data());
        call_.charge(cycles_per_value + static_cast<int>(size));
        if (value.is_number()) return {number, value.number()};
        if (value.is_boolean()) return {boolean, Fixed{value.truthy()}};
        if (value.is_string()) return {.type = string, .text = std::string(value.string())};
        if (!value.is_table()) call_.refuse(1, fmt::format("a {} cannot be saved", value.type_name()));
        if (!limit::saved_depth.allows(depth + 1)) {
            call_.refuse(1, fmt::format("a table holds itself, or tables are more than {} deep",
                                        limit::saved_depth.most));
        }
        SavedValue copied;
        for (auto entry = call_.next(Table(value), {}); entry; entry = call_.next(Table(value), entry->key)) {
            if (entry->key.is_table()) call_.refuse(1, "a key that is a table cannot be saved");
            copied.entries.push_back({copy(entry->key), copy(entry->value, depth + 1)});
        }
        return copied;
    }

private:
    const Call& call_;
    size_t least_size_ = 0;  // At most twice the size of the text, which leaves out a list's keys.
};

Value to_lua(const Call& call, const SavedValue& value) {
    call.charge(cycles_per_value + static_cast<int>(value.text.size()));
    if (value.type == SavedValue::Type::number) return value.number;
    if (value.type == SavedValue::Type::boolean) return value.number != Fixed{};
    if (value.type == SavedValue::Type::string) return call.string(value.text);
    const Table table = call.table();
    for (const SavedValue::Entry& entry : value.entries) {
        const Value key = to_lua(call, entry.key);
        call.set(table, key, to_lua(call, entry.value));
    }
    return table;
}

std::shared_ptr<const Save> open_values(const Call& call, ConsoleContext& console, std::string_view caller) {
    require_cartdata(console, caller);
    auto save = saved_values(console);
    call.charge(
        static_cast<int>(cycles_per_key * save->values.size() + save->size_of_values() / bytes_per_cycle));
    return save;
}

std::string key_argument(const Call& call) {
    const std::string_view key = call.expect(0, Type::string).string();
    if (!limit::name_length.allows(key.size())) call.refuse(0, limit::name_length.excess(key.size()));
    return std::string(key);
}

void savedata(Call& call, ConsoleContext& console, Value, Given<Value> value) {
    const std::string key = key_argument(call);
    if (!value) call.refuse(1, "value expected; give nil to delete the key");
    const auto before = open_values(call, console, "savedata");
    const std::string text = value->is_nil() ? "" : to_text(ValueCopier(call).copy(*value));
    if (text == before->value(key)) return;
    Save save = *before;
    if (save.value(key).empty() && !saved_keys.allows(save.values.size() + 1))
        throw ScriptError(saved_keys.excess(save.values.size() + 1));
    const size_t size_before = save.size_of_values();
    save.set_value(key, text);
    // What two plays have merged may be past the limit, and must still be able to shrink.
    if (save.size_of_values() > std::max(size_before, limit::saved_data.most))
        throw ScriptError(too_much_data());
    keep_values(console, std::move(save));
}

Value loaddata(Call& call, ConsoleContext& console) {
    const std::string key = key_argument(call);
    const auto value = parse_saved_value(open_values(call, console, "loaddata")->value(key));
    return value ? to_lua(call, *value) : Value();
}

constexpr Builtin saved_data[] = {
    {.name = "savedata",
     .signature = "key, value",
     .doc = "Save a string, number, boolean or table of those under a key of the cartdata id. nil deletes "
            "the key.",
     .call = from_lua<savedata>},
    {.name = "loaddata",
     .signature = "key",
     .doc = "A copy of what savedata has saved under a key, or nil.",
     .call = from_lua<loaddata>},
};

constexpr std::string_view saved_data_notes = R"(
A Mote cart can save more than numbers, up to [64 KiB](saves.md#values) for each id, and `cartdata`
then returns true too. In such a cart, a slot outside 0 to 63
is an error, and so is anything but a number or nil in `dset`.

```lua
cartdata("my_game")
scores = loaddata("scores") or {}
add(scores, {name = "ann", points = 120})
savedata("scores", scores)
```
)";

}  // namespace

Family saved_data_family() {
    return {.title = "Saves and carts",
            .builtins = saved_data,
            .dialect = Dialect::mote,
            .notes = saved_data_notes};
}

}  // namespace mote
