// A program grows from the grammar below, by replacing each <rule> with one of its forms.
//
// Variables mostly keep one type, so that a program gets far before it fails. But where a number or a table
// is wanted there may also be a string, an object with metamethods, or now and then something wrong. Every
// part of a program runs under pcall, so an error ends only that part.
#include "tests/fuzz/program_generator.hpp"

#include <map>
#include <random>
#include <vector>

namespace mote::fuzz {
namespace {

// Each function burns fuel, which ends any recursion. `o` and `p` have every metamethod, and each of those
// first calls `hook`, which the program keeps replacing with code of its own.
constexpr std::string_view program_start = R"(
local fuel, u1, u2, ut, hook = 400, 3, -2.5, {1, 2, 3, x = 4}, function() end
g1, g2, gt = 7, .25, {5, 6, y = 7}
a, b, t, s, v, w = 1, 2.5, {3, x = 4}, "five", 6, 7
local function burn() fuel -= 1 return fuel < 0 end
local long = "a string that is too long to be interned, and long enough for its length to cost cycles "
local meta = {}
for i, name in ipairs(split"add,sub,mul,div,mod,pow,idiv,and,or,xor,shl,shr,lshr,rotl,rotr,not,unm,len,call,index") do
  meta["__" .. name] = function() if (not burn()) hook()
    return i end
end
for name in all(split"eq,lt,newindex") do
  meta["__" .. name] = function(a) if (not burn()) hook()
    return fuel % 2 == 0 end
end
meta.__concat = function() if (not burn()) hook()
  return fuel % 2 == 0 and long or "c" end
meta.__tostring = function() if (not burn()) hook()
  return "o" end
local o, p = setmetatable({}, meta), setmetatable({x = 1}, meta)
local function heir(depth)
  local t = {x = 8, y = 9, 10, m = function(self, a) return a end}
  for i = 1, depth do t = setmetatable({}, {__index = t}) end
  return t
end
local function upto(n) return function(_, i) if (not burn()) hook()
  if (i < n) return i + 1, i
  end, nil, 0 end
local function id(...) return ... end
local function first(a, b, c) return a end
local function third(a, b, c) return c end
local function none() end
local function litter(n) for i = 1, n do local t = {i, i, i, i, i, i, i, i, i, i, i, i} end end
local f1, f2, co = first, id, cocreate(none)
)";

// The first form of each rule must lead to an end, since it is taken when the program is deep enough.
const std::map<std::string_view, std::vector<std::string_view>> grammar{
    {"part", {"note(pcall(<function>, <any>, <any>))\n"}},
    {"function",
     {"function(v, w) <body> <return> end", "function(v, w, ...) <body> <use_varargs> <return> end"}},
    {"body",
     {"if burn() then return 1 end\nlocal a, b, t, s = <constant>, <constant>, <new_table>, <text>\n"
      "<operations> <block> <block> note(a, b, v, w, s, t.x, t[1], #t)\n"}},
    {"operations", {"note(<operation>, <operation>, <operation>, <operation>, <operation>)\n"}},
    {"operation",
     {"<variable> <operator> <constant>", "<constant> <operator> <variable>",
      "<variable> <operator> <variable>", "<variable> % <constant>"}},
    {"use_varargs", {"note(...)", "v, w = ...", "t = {<number>, ...}", "note(select('#', ...), (...))"}},
    {"return",
     {"", "return <number>", "return <any>, <any>, <any>", "return <call>", "return <number>, <call>",
      "return max(<number>, <number>)", "return third(id(<any>, <any>))"}},
    {"block", {"<statement>\n", "<statement>\n<statement>\n", "<statement>\n<statement>\n<statement>\n"}},
    {"statement",
     {"note(<any>)",
      "note(<any>, <any>)",
      "note(<number>, <condition>)",
      "<variable> = <number>",
      "<variable> <operator>= <number>",
      "v = <any>",
      "v, w = <call>",
      "w, v = nil",
      "s = <string>",
      "t = <table>",
      "<place> = <number>",
      "<place> = <any>",
      "<place> = nil",
      "<call>",
      "note(<call>)",
      "if <condition> then <block> end",
      "if <condition> then <block> else <block> end",
      "<loop>",
      "<loop>",
      "<closure>",
      "<unusual>",
      "<unusual>"}},
    {"loop",
     {"for i = 1, 3 do a += i <block> end", "for i = <range> do note(i) <block> end",
      "for i = 1, 4 do <block> if <condition> then break end end",
      "for i = 1, 3 do local c = i f1 = function() return c end if <condition> then break end end",
      "do local n = 0 while n < 3 do n += 1 <block> end end",
      "do local n = 0 repeat local c = n n += 1 f1 = function() return c end until n > 2 or <condition> end",
      "for k, x, y in pairs(<new_table>) do note(k, x, y) <block> end",
      "for k, x in ipairs(<new_table>) do note(k, x) end", "for x in all(<new_table>) do v = x <block> end",
      "for i, x in upto(2) do note(i, x) <block> end",
      "do local l = <list> for x in all(l) do note(x) <change_list> end end",
      "do local l = <list> for i, x in ipairs(l) do note(i, x) <change_list> end end",
      "do local l = <list> for k, x in pairs(l) do note(k, x) l[k] = <removal> end end"}},
    {"list",
     {"{1, 2, 3}", "{4, 4, nil, 4, 5, x = 1}", "{long, long .. '', 'x', t, false, t}",
      "{[70] = 1, unpack(split(long, ''), 1, 3)}", "{[0] = 1, [t] = 2, [long] = 3, x = 4, y = 5}"}},
    {"change_list", {"", "del(l, x)", "if (#l < 8) add(l, <any>)", "l[2] = nil", "deli(l, 1)"}},
    {"removal", {"nil", "<any>", "nil collect()"}},
    {"range",
     {"1, 0", "2, 2", "3, 1, -1", "1, 1, -1", "1, 2, -1", "0, 1, .4", "32766, 32767", "-32767, -32768, -1",
      "'1', '2'", "1, 2, 0", "-32768, 32767, 30000", "1, o"}},
    {"closure",
     {"f1 = <function>", "f2 = <function>", "hook = <function>", "hook = <function>",
      "hook = function() <leave> end", "do local c = a; (function() c += 1 a = c end)() note(c) end",
      "co = cocreate(<function>) note(coresume(co, <any>))", "note(pcall(<function>))"}},
    {"leave", {"yield()", "rest()", "collect()", "litter(300)", "v = o.z", "v = o .. o .. o", "error(o)"}},
    {"unusual",
     {"note(coresume(co, <any>))", "note(yield(<any>))", "rest()", "for x in rest do end", "collect()",
      "litter(400)", "note(pcall(coresume, co))", "note(pcall(tostr, o))", "note(tostr(o))",
      "foreach(<new_table>, f1)", "note(string.gsub('ab', '.', function(c) hook() return c end))",
      "for k, x in pairs(t) do note(k, x) end", "setmetatable(ut, {__index = gt})",
      "local m = {} t = setmetatable({}, m) m.__index = gt m.__index = nil v = t.y m.__index = ut",
      "do local _ENV = t x = a y = x end", "note(pcall(error, <any>))", "v = pcall(first, {}) a = b",
      "note(xpcall(<function>, f1, <any>))",
      "note(xpcall(function() v = o.z + nil end, function(e) hook() return e end))"}},
    {"call",
     {"id(<any>)", "id(<any>, <any>, <any>)", "first(<any>, <any>)", "third(<any>)", "none()", "f1(<any>)",
      "f2(<any>, <any>)", "f1(id(<any>, <any>))", "heir(<depth>):m(<any>)", "o(<any>)", "s:len()",
      "max(<number>, <number>)", "unpack(<new_table>)", "mid(id(<number>, <number>))", "add(t, <number>)"}},
    {"any",
     {"v", "w", "nil", "true", "false", "<number>", "<number>", "<string>", "<table>", "<condition>",
      "<place>", "(<call>)", "(<any> and <any>)", "(v or <any>)", "(w and v)", "(not <any>)"}},
    {"condition",
     {"v", "(not w)", "(<operand> <order> <operand>)", "(<number> <order> <number>)",
      "(<variable> <order> <constant>)", "(<constant> <order> <variable>)", "(a <order> a)",
      "(<string> <order> <string>)", "(o <order> p)", "(<any> <equality> <any>)", "(v <equality> <any>)",
      "(<variable> <equality> <constant>)", "(<string> <equality> <string>)", "(o <equality> p)",
      "(<condition> and <condition>)", "(<condition> or <condition>)"}},
    {"order", {"< ", "<=", "> ", ">="}},
    {"equality", {"==", "!="}},
    {"number",
     {"<variable>", "<constant>", "(<operand> <operator> <operand>)", "(<variable> <operator> <variable>)",
      "(<variable> <operator> <constant>)", "(<constant> <operator> <variable>)", "(<unary> <operand>)",
      "(#<table>)", "(#s)", "(<place> or 1)"}},
    {"operand",
     {"<variable>", "<variable>", "<variable>", "<constant>", "<constant>", "<number>", "<number>",
      "<number>", "<number>", "o", "o", "<odd_operand>"}},
    {"odd_operand", {"'12'", "'0x.8'", "p", "v"}},
    {"operator", {"+", "-", "*", "/", "%", "\\", "^", "&", "|", "^^", "<<", ">>", ">>>", "<<>", ">><"}},
    {"unary", {"-", "-", "~", "@", "%", "$"}},
    {"variable", {"a", "b", "a", "b", "u1", "u2", "g1", "g2"}},
    {"constant",
     {"1", "0", "2", "3", "8", "(-1)", "(-4)", ".5", "1.5", "31", "33", "255", "0x.0001", "0x7fff.ffff",
      "0x8000", "0x1234.5678"}},
    {"string", {"s", "<text>", "(s .. <number>)", "(<text> .. <text>)", "('x' .. o .. s .. p)", "(o .. s)"}},
    {"text", {"'x'", "'y'", "''", "'3'", "long", "'another string of more than forty characters'"}},
    {"table", {"t", "t", "ut", "gt", "<new_table>", "heir(<depth>)", "p", "setmetatable({x = 1}, meta)"}},
    {"depth", {"1", "0", "2", "7", "8", "9", "10"}},
    {"new_table",
     {"{}", "{1, 2, 3}", "{x = 1, y = 2}", "{y = 1, z = 2, w = 3, x = 4, 5}", "{1, nil, 3, [1.5] = 4}",
      "{id(1, 2)}", "{x = <any>, a = <any>, e = <any>, i = 1, x = 2}",
      "{[0] = 1, [-1] = 2, [true] = 3, [long] = 4}"}},
    {"place",
     {"t.x", "t.y", "t.z", "t[<key>]", "t[<key>]", "ut[<key>]", "ut[<key>]", "ut.x", "gt[<key>]", "g3", "o.z",
      "p.x", "p.w", "p[<key>]", "heir(<depth>).x", "heir(<depth>)[<key>]"}},
    {"key", {"1", "2", "3", "4", "0", "1.5", "-1", "a", "b", "s", "#t", "#t + 1", "true", "long", "<any>"}},
};

class Generator {
public:
    explicit Generator(std::string_view choices) : choices_(choices) {}

    std::string program() {
        constexpr int most_parts = 12;
        text_ = program_start;
        for (int part = 0; part < most_parts && !choices_.empty(); ++part) expand("<part>", 0);
        return text_ + "collect() note(u1, u2, g1, g2, g3, fuel)\n";
    }

private:
    void expand(std::string_view form, int depth) {
        while (!form.empty()) {
            const size_t end = form.find('>');
            const auto rule = form[0] == '<' ? grammar.find(form.substr(1, end - 1)) : grammar.end();
            if (rule == grammar.end()) {
                text_ += form[0];
                form.remove_prefix(1);
            } else {
                expand(choose(rule->second, depth), depth + 1);
                form.remove_prefix(end + 1);
            }
        }
    }

    std::string_view choose(const std::vector<std::string_view>& forms, int depth) {
        constexpr int deepest = 15;
        if (depth > deepest || choices_.empty() || forms.size() == 1) return forms[0];
        const auto choice = static_cast<uint8_t>(choices_[0]);
        choices_.remove_prefix(1);
        return forms[choice % forms.size()];
    }

    std::string_view choices_;
    std::string text_;
};

}  // namespace

std::string generate_program(std::string_view choices) {
    return Generator(choices).program();
}

std::string choices_from_seed(uint32_t seed) {
    std::mt19937 dice(seed);
    std::string choices(1000, '\0');
    for (char& choice : choices) choice = static_cast<char>(dice());
    return choices;
}

}  // namespace mote::fuzz
