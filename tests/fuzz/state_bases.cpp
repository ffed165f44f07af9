#include "tests/fuzz/state_bases.hpp"

#include <algorithm>
#include <map>

#include "api/api.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/replay/state_file.hpp"
#include "runtime/script/saved_thread.hpp"
#include "tests/fuzz/program_generator.hpp"
#include "tests/fuzz/targets.hpp"

#include "runtime/script/lua.hpp"

namespace mote::fuzz {
namespace {

// `rest` ends a frame in a builtin, and `busy` in the middle of Lua code: `ls` costs the cart much, and the
// host little.
constexpr std::string_view helpers = R"(
    threads = {}
    local create = cocreate
    function cocreate(body) return add(threads, create(body)) end
    function collect() stat(0) end
    function rest() flip() collect() end
    function busy() for i = 1, 18 do ls() end end
    function note(...) if (rnd(4) < 1) busy()
    end
)";

struct Program {
    Dialect dialect;
    std::string code;
    int frames;                   // A state is taken after every second one.
    std::vector<uint8_t> pads{};  // For its first frames.
};

constexpr std::string_view in_calls = R"(
    local outer = cocreate(function(a)
      local inner = cocreate(function(...) busy() return yield(...) end)
      coresume(inner, a + 1)
      pcall(function() rest() error("one", 0) end)
      xpcall(function() return nil + 1 end, function() busy() return "two" end)
      xpcall(string.rep, function() rest() return "three" end)
      xpcall(nil, flip)
      xpcall(function() pcall(flip) rest() error() end, function() return "five" end)
      pcall(tostring, setmetatable({}, {__tostring = function() busy() return "six" end}))
      pcall(print, "\^d1a")
      yield()
      coresume(inner, "seven")
    end)
    coresume(outer, 1) rest() coresume(outer)
    local failed = cocreate(function() local n = 8 get = function() n += 1 end (function() n = n.x end)() end)
    coresume(failed) cocreate(print) rest()
    get() trace(failed) coresume(failed) coresume(threads[#threads], 1) failed = nil rest() get())";

constexpr std::string_view in_metamethods = R"(
    local meta = {}
    for name in all(split"add,unm,len,index,newindex,eq,lt,concat,call,peek") do
      meta["__" .. name] = function() rest() return name end
    end
    local a, b = setmetatable({}, meta), setmetatable({}, meta)
    a.x = 1
    s = a + 1 .. -a .. #a .. a.x .. tostr(a == b) .. tostr(a <= b) .. ("x" .. a .. "y" .. b) .. a() .. @a)";

constexpr std::string_view in_loops = R"(
    local weak, gone = setmetatable({[{}] = 1, [print] = {}}, {__mode = "kv"}), {a = 1, [{}] = 2, [rest] = 3}
    local function long() return "a constant that is too long to be interned, and so is one object" end
    for i in function(_, i) rest() return not i and 1 or nil end do end
    for word in string.gmatch("one two", "%a+") do rest() end
    for v in all{3, long()} do rest() end
    for k in pairs(gone) do gone[k] = nil collect() rest() end
    for i, v in ipairs{6} do rest() weak[i] = v end
    for i = 1, 2 do local n = i keep = function() n += 1 end busy() keep() end
    local function tail(...) return flip(...) end
    list = {select("#", 1, 2, tail(1, 2, 3)), ls(), busy()}
    for i = 1, 18 do list = {ls()} end
    foreach({1}, rest) table.sort({2, 1}, function(x, y) rest() return x < y end))";

constexpr std::string_view with_hardware = R"(
    ?"\a0s4x2c2egc3"
    ?"\a1s2i6x1c2egc3"
    poke(0x3240, 0x4a) poke(0x3100, 0x80, 0x81, 0x42, 0x43) poke(0x5f2d, 1) poke(0x5f41, 0x21)
    music(0, 300) sfx(1, 3) cartdata"x" extcmd"label" printh("a", "log") extcmd"?"
    menuitem(1, "slow", function() print("\^d1ab", 1, 1) rest() end)
    function _update60()
      for code in all(split"0,1,2,4,6,12,16,20,26,31,32,38,80,90,100,120") do stat(code) end
      dset(1, t()) cstore(rnd(9), 0x5f00, 9) serial(0x808, 0, 99) serial(0x800, 0, 1) serial(0x804, 0, 1)
      sfx(1) tline(0, 0, 9, 9, 0, 0)
      if (btnp(4)) save"a.p8" extcmd"screen"
    end
    function _draw() print("\^w\^owa5\^h\vb.\*2a\^d1b\t\b\^g\^#c\r\n\^r3\^x5de") end)";

constexpr std::string_view with_assets = R"(
    local book, cells = anim"a", mapcells("b", "b")
    local once, objects = anim("a", true), mapobjects"b"
    sfx"a" sfx"c" music"d" cartdata"x" savedata("k", {1, "a", {}}) sset("a", 0, 0, 3)
    function _update()
      once:step() objects() loaddata"k" sset(once, 1, 1, 4) spr(once, 0, 0, {angle = .1})
      book:step() spr(book, 0, 0) spr("a", 1, 1) sspr("a", 0, 0, 2, 2, 0, 0, 9, 9) map"b" mget("b", 0, 0)
      tline("b", 0, 0, 9, 9, 0, 0) maphit("b", 0, 0, 24, 16, "b") cells() mset("b", 1, 0, "a")
      for x, y in mapcells"b" do end
      if (btnp(4)) mapreset"b" save"a.cart"
    end
== music d ==
[ a . a ]
)";

constexpr std::string_view with_other_carts = R"(
    cartdata"x" dset(1, 2) poke(0, 7) cstore() cstore(0, 0, 4, "next") cstore(0, 0, 4, "none") rest()
    load("next", "back", "p"))";

std::vector<Program> programs() {
    using enum Dialect;
    const uint8_t pause = bit(Button::pause), down = bit(Button::down), x = bit(Button::x);
    std::vector<Program> list{
        {mote, std::string(in_calls), 24},
        {mote, std::string(in_metamethods), 22},
        {mote, std::string(in_loops), 34},
        {pico8, std::string(with_hardware), 12, {0, 0, 0, 0, 0, 0, 0, 0, pause}},
        {pico8,
         "menuitem(2, 'slow', function() print('\\^d1a') rest() end) function _draw() busy() end",
         16,
         {0, 0, pause, pause, 0, 0, 0, 0, down, x}},
        {mote, std::string(with_assets), 4},
        {mote, std::string(with_other_carts), 14},
        {pico8, "function _init() rest() end function _draw() local t = {} t.x.y = 1 end", 4},
    };
    for (uint32_t seed = 0; seed < 6; ++seed)
        list.push_back({mote, generate_program(choices_from_seed(seed)), 8});
    return list;
}

std::shared_ptr<const Cart> cart_of(const Program& program) {
    Cart cart = *cart_with_code(program.dialect, std::string(helpers) + program.code);
    if (program.dialect == Dialect::mote) cart.assets.samples.push_back({"c", std::vector<int16_t>(4000, 9)});
    return std::make_shared<const Cart>(std::move(cart));
}

// A field's name is its length, and then that many of these.
std::vector<std::vector<size_t>> fields_in(std::string_view bytes) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_06";
    std::map<std::string_view, std::vector<size_t>> by_name;
    for (size_t i = 0; i < bytes.size(); ++i) {
        const std::string_view name = bytes.substr(i + 1, static_cast<uint8_t>(bytes[i]));
        if (name.empty() || name.size() > 20 || name.find_first_not_of(letters) != name.npos) continue;
        i += name.size();
        by_name[name].push_back(i + 1);
    }
    std::vector<std::vector<size_t>> fields;
    fields.reserve(by_name.size());
    for (auto& [name, places] : by_name) fields.push_back(std::move(places));
    return fields;
}

void map_chunks(BaseState& base) {
    ByteReader in{std::string_view(base.plain).substr(base.heap.start)};
    const auto number = [&] {
        base.chunks.push_back(base.plain.size() - in.rest.size());
        return in.number();
    };
    const auto text = [&] { in.take(number()); };
    for (int totals = 0; totals < 5; ++totals) number();
    for (size_t left = number(); left > 0; --left) {
        text();
        number();
        if (number() > 0) text();
        text();
    }
    base.objects = {base.plain.size() - in.rest.size(), in.rest.size()};
}

// A thread's bytes are its stack and its open upvalues, and then its calls.
void map_threads(const Heap& heap, BaseState& base) {
    const Value probe = heap.coroutine({});
    const lua_State* main = G(thvalue(to_lua(&probe)))->mainthread;
    std::vector<const lua_State*> threads{main, thvalue(main->stack + 1), thvalue(main->stack + 2)};
    const Value made = heap.field(heap.globals(), "threads");
    for (int i = 1; made.is_table() && !Table(made).get(i).is_nil(); ++i) {
        const Value thread = Table(made).get(i);
        threads.push_back(thvalue(to_lua(&thread)));
    }
    for (const lua_State* thread : threads) {
        ByteWriter calls;
        write_calls(*thread, calls);
        const size_t start = base.plain.find(calls.bytes(), base.objects.start);
        require(start != std::string::npos, "a state holds the calls of each thread");
        const size_t stack = thread->stacksize + 2 * (thread->top - thread->stack);
        constexpr size_t upvalues = 6;
        // Threads that are in a call count for more.
        for (int copies = thread->ci == &thread->base_ci ? 1 : 4; copies > 0; --copies) {
            base.stacks.push_back({start - stack, stack});
            base.calls.push_back({start - upvalues, upvalues + calls.bytes().size()});
        }
    }
}

BaseState base_of(Console& console) {
    BaseState base{.plain = save_state(console)};
    const size_t heap_size = read_state(base.plain).heap.size();
    base.heap = {base.plain.size() - heap_size, heap_size};
    base.fields = fields_in(std::string_view(base.plain).substr(0, base.heap.start));
    if (heap_size == 0) return base;
    map_chunks(base);
    map_threads(console.script().heap(), base);
    return base;
}

}  // namespace

Storage& base_storage() {
    struct Files : Storage {
        std::shared_ptr<const Cart> find_cart(const Cart&, const std::string& name) override {
            return name == "next" ? next : nullptr;
        }
        std::shared_ptr<const Cart> find_module(const Cart&, const std::string&) override { return module; }

        std::shared_ptr<const Cart> next = cart_with_code(
            Dialect::mote, "local m = require'm' m.go() reload(0, 0, 4, 'none') extcmd'go_back'");
        std::shared_ptr<const Cart> module = std::make_shared<const Cart>(
            read_cart("m.lua", "local n = 0 flip() return {go = function() n += 1 flip() end}",
                      [](const std::string&) { return std::nullopt; }));
    };
    static Files files;
    return files;
}

const std::vector<BaseState>& base_states() {
    static const std::vector<BaseState> bases = [] {
        std::vector<BaseState> list;
        for (const Program& program : programs()) {
            Console console(mote::builtins(), base_storage(), cart_of(program));
            for (int frame = 0; frame < program.frames; ++frame) {
                Input input{.moment = {.typed = "ab", .pasted = "c", .dropped_file = "def"}};
                if (frame < std::ssize(program.pads)) input.held.pads[0] = program.pads[frame];
                console.step(input);
                if (frame % 2 == 0) list.push_back(base_of(console));
                if (frame % 2 == 0 && console.status() != Status::running) break;
            }
        }
        return list;
    }();
    return bases;
}

}  // namespace mote::fuzz
