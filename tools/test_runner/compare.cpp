#include "tools/test_runner/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "api/families.hpp"
#include "runtime/cart/names.hpp"

namespace mote {
namespace {

using Located = CartProxy::Located;

constexpr int deepest_comparison = 200;
constexpr int deepest_shown = 3;
constexpr size_t longest_shown = 400;

class Comparison {
public:
    struct Difference {
        std::string path;
        Located got;
        Located want;
    };

    Comparison(CartProxy& cart_proxy, Allowance& allowance, Heap test)
        : cart_proxy_(cart_proxy), allowance_(allowance), test_(test) {}

    // A table of the test's may hold proxies.
    Located resolve(Value value, Heap heap) const {
        return is_tests(heap) ? cart_proxy_.look_through(test_, value) : Located{value, heap};
    }

    std::optional<Difference> find(const Located& got, const Located& want, int depth = 0) {
        if (got.value.is_string())
            allowance_.spend(std::ssize(got.value.string()) / price::bytes_copied_per_cycle);
        if (is_same(got.value, want.value)) return std::nullopt;
        if (!got.value.is_table() || !want.value.is_table()) return Difference{"", got, want};
        if (!begun_.emplace(identity(got), identity(want)).second) return std::nullopt;
        if (depth == deepest_comparison) throw ScriptError("these tables are nested too deeply to compare");

        Entries all;
        for (const auto& [order, entry] : entries(got)) all.emplace(order, Pair{entry.first, entry.second});
        const Entries wanted = entries(want);
        for (const auto& [order, entry] : wanted) all.emplace(order, Pair{entry.first, {{}, test_}});
        for (const auto& [order, entry] : all) {
            const auto other = wanted.find(order);
            auto difference = find(
                entry.second, other != wanted.end() ? other->second.second : Located{{}, test_}, depth + 1);
            if (!difference) continue;
            difference->path = fmt::format("{}{}{}", is_name(entry.first.value) ? "." : "",
                                           show_key(entry.first), difference->path);
            return difference;
        }
        return std::nullopt;
    }

    std::string show(const Located& item, int depth = 0) const {
        if (item.value.is_string()) return show_string(item.value.string());
        if (item.value.is_nil()) return "nil";
        if (!item.value.is_table()) return text_of(item.value);
        if (depth == deepest_shown) return "{...}";

        std::string text;
        for (int index = 1; const auto& [order, entry] : entries(item)) {
            if (!text.empty()) text += ", ";
            if (text.size() > longest_shown >> depth) return "{" + text + "...}";
            if (entry.first.value == Value(index)) {
                ++index;
            } else {
                text += show_key(entry.first) + "=";
            }
            text += show(entry.second, depth + 1);
        }
        return "{" + text + "}";
    }

private:
    using Identity = std::pair<bool, uint32_t>;
    using Order =
        std::tuple<Type, Fixed, std::string_view, Identity>;  // Equal for equal keys of either state.
    using Pair = std::pair<Located, Located>;
    using Entries = std::map<Order, Pair>;

    bool is_tests(Heap heap) const { return Value(heap.registry()) == Value(test_.registry()); }
    Identity identity(const Located& item) const {
        return {item.value.serial() != 0 && is_tests(item.heap), item.value.serial()};
    }

    static bool is_same(Value a, Value b) {
        return a.is_string() && b.is_string() ? a.string() == b.string() : a == b;
    }
    static bool is_name(Value key) { return key.is_string() && is_valid_name(key.string()); }

    Entries entries(const Located& table) const {
        Entries sorted;
        const Heap heap = table.heap;
        for (auto entry = heap.next(Table(table.value), {}); entry;
             entry = heap.next(Table(table.value), entry->key)) {
            allowance_.spend(price::entry);
            const Located key = resolve(entry->key, heap);
            const Fixed number =
                key.value.is_number() ? key.value.number() : Fixed{key.value.truthy() ? 1 : 0};
            sorted.emplace(Order{key.value.type(), number, key.value.is_string() ? key.value.string() : "",
                                 identity(key)},
                           Pair{key, resolve(entry->value, heap)});
        }
        return sorted;
    }

    std::string show_key(const Located& key) const {
        return is_name(key.value) ? std::string(key.value.string())
                                  : fmt::format("[{}]", show(key, deepest_shown));
    }

    static std::string show_string(std::string_view text) {
        std::string shown = "\"";
        for (const char c : text.substr(0, longest_shown)) {
            if (c == '"' || c == '\\') shown += '\\';
            shown += c == '\n'                      ? "\\n"
                     : static_cast<uint8_t>(c) < 16 ? fmt::format("\\{:03}", int{c})
                                                    : std::string(1, c);
        }
        return shown + (text.size() > longest_shown ? "\"..." : "\"");
    }

    CartProxy& cart_proxy_;
    Allowance& allowance_;
    Heap test_;
    std::set<std::pair<Identity, Identity>> begun_;  // Tables may lead back to themselves.
};

std::string with_bits(const std::string& text, Value number) {
    const auto bits = static_cast<uint32_t>(number.number().raw);
    return fmt::format("{} (0x{:04x}.{:04x})", text, bits >> 16, bits & 0xffff);
}

}  // namespace

std::optional<std::string> describe_difference(CartProxy& cart_proxy, Allowance& allowance, Heap test,
                                               Value got, Value want) {
    Comparison comparison(cart_proxy, allowance, test);
    const Located whole_got = comparison.resolve(got, test);
    const Located whole_want = comparison.resolve(want, test);
    const auto difference = comparison.find(whole_got, whole_want);
    if (!difference) return std::nullopt;

    std::string shown_got = comparison.show(difference->got);
    std::string shown_want = comparison.show(difference->want);
    if (shown_got == shown_want && difference->got.value.is_number()) {
        shown_got = with_bits(shown_got, difference->got.value);
        shown_want = with_bits(shown_want, difference->want.value);
    }
    std::string part = fmt::format("got {}, want {}", shown_got, shown_want);
    if (difference->path.empty()) return part;
    return fmt::format("at {}: {}\n     got: {}\n    want: {}", difference->path, part,
                       comparison.show(whole_got), comparison.show(whole_want));
}

}  // namespace mote
