#include "tests/support/running_cart.hpp"

using namespace mote::test;

namespace {

bool is_refused(const std::string& code) {
    return output_of("printh'ran' " + code).starts_with("error: ");
}

}  // namespace

TEST_CASE("number literals have no exponent, so a name may follow at once") {
    CHECK(values_of("a, b, x, e2e3", "a=1b=2 x=1e2e3=5") == "1 2 1 5");
    CHECK(values_of("0b10.01, 0x.8, 5., 32768, 0xffff, 65536") == "2.25 0.5 5 -32768 -1 0");
    CHECK(is_refused("x = 1..2"));
}

TEST_CASE("operators bind as on the console") {
    CHECK(values_of("-2^4, 0x1f2&0xff<<4, 1|2^^3&6, 7\\2*2, 1 ..2<<1, 3&1==1, 5~3, 1!=2") ==
          "-16 496 1 6 24 true 6 true");
    CHECK(values_of("@a^2, @a^^6, %a%5, $(a-2)", "a=3 poke(9, 4) poke(3, 7, 0)") == "4 1 2 7");
}

TEST_CASE("an operator gives the same for constants, registers and numeric strings") {
    for (const char* op :
         {"+", "-", "*", "/", "\\", "%", "^", "&", "|", "^^", "<<", ">>", ">>>", "<<>", ">><"}) {
        for (const auto& [a, b] : {std::pair{"(-7.25)", "(3)"}, {"(0x7fff.8)", "(-0.5)"}, {"(5)", "(0)"}}) {
            const std::string o = op;
            const std::string setup = std::string("local a, b = ") + a + ", " + b +
                                      " local s = tostr(a, 1) " + "local want = " + a + o + b;
            CAPTURE(setup);
            CHECK(values_of("a" + o + "b == want, a" + o + b + " == want, " + a + o + "b == want, s" + o +
                                "b == want",
                            setup) == "true true true true");
        }
    }
}

TEST_CASE("the new operators have metamethods") {
    const std::string setup = R"(
        m = {}
        for name in all(split'idiv,and,or,xor,not,shl,shr,lshr,rotl,rotr,peek,peek2,peek4') do
          m['__'..name] = function() flip() return name end
        end
        v = setmetatable({}, m))";
    CHECK(values_of("v\\1, v&1, 1|v, v^^1, ~v, v<<1, v>>1, v>>>1, v<<>1, v>><1, @v, %v, $v", setup) ==
          "idiv and or xor not shl shr lshr rotl rotr peek peek2 peek4");
}

TEST_CASE("compound assignment takes a whole expression and works out its target once") {
    CHECK(values_of("a, s, x", "a=2 a*=3+4 s='a' s..='b'..'c' local x=-3 x+=x<0 and -1 or 1") == "14 abc -4");
    CHECK(values_of("t[1], calls", "t={5} calls=0 function f() calls+=1 return 1 end t[f()]<<=\n1") ==
          "10 1");
    CHECK(is_refused("local x+=1"));
    CHECK(is_refused("f()+=1"));
}

TEST_CASE("a short if or while takes the statements that start on its line") {
    CHECK(values_of("a, b, c", "if (false) a=1 b=2\nc=3") == "[nil] [nil] 3");
    CHECK(values_of("x", "x=0 while (x<5) x+=2\nx+=100") == "106");
    CHECK(values_of("x", "if(1==1) if(2==3) x=1 else x=2 else x=3") == "2");
    CHECK(values_of("x", "if (true) x=max(1,\n2)") == "2");
    CHECK(values_of("x", "if (true) x=1\n(max)(1)") == "1");
    CHECK(values_of("f()", "function f() if (true) return\nmax(1) end") == "");
}

TEST_CASE("end and a later else belong to the block around a short form") {
    CHECK(values_of("x", "x=0 for i=1,3 do if(i==2)x+=1 else x+=10 end x+=100") == "121");
    CHECK(values_of("x", "if false then\nif (true) x=1\nelse x=2 end") == "2");
    CHECK(values_of("x", "x=0 for i=1,3 do if(i==2)do x+=1 end x+=10 end") == "31");
    CHECK(is_refused("if(x)x=1 end"));
    CHECK(is_refused("if x x=1"));
    CHECK(is_refused("while x then end"));
}

TEST_CASE("? calls print with the rest of its line") {
    const std::string spy = "function print(...) printh(select('#', ...)) return 9 end\n";
    CHECK(output_of(spy + "?1,2,3 -- note\nif(true)?[[a\nb]],2\n?\nx=?1\nprinth(x)") == "3 2 0 1 9");
    CHECK(output_of(spy + "a,b=?1\n,2 printh(a..b)") == "1 92");
    CHECK(is_refused("do ?1 end"));
}

TEST_CASE("the arguments of ? end with their line, and the expression around it goes on") {
    const std::string sum = "function print(a, b) return a + (b or 0) end t = {5}\n";
    CHECK(values_of("x", sum + "x = 2 * ?1, 2\n+ 10") == "16");
    CHECK(values_of("x", sum + "x = ?1, 2\n* 10") == "30");
    CHECK(values_of("x", sum + "x = max(?1, -2\n..'0', -99)") == "-10");
    CHECK(values_of("x[1], x[2]", sum + "x = {??1\n- 2, ?3\n}") == "-1 3");
    CHECK(values_of("x", sum + "if ?4\n== 4 then x = 1 end") == "1");
    CHECK(is_refused("x = ?t\n[1]"));

    // An operand that is still owed, and anything in brackets or in a function, may be on later lines.
    CHECK(values_of("x", sum + "x = ?1 +\n2") == "3");
    CHECK(values_of("x", sum + "x = ?(1\n+ 2), t[3\n- 2]\n* 2") == "16");
    CHECK(values_of("x()", "function print(f) return f end x = ?function() return 1\n+ 2 end\n") == "3");
}

TEST_CASE("the condition of a short form need only start with a bracket") {
    CHECK(values_of("a, b, c", "n=2 if (n)<3 a=1\nif (n)>3 b=1\nif (n>3) or n==2 c=1 else c=2") ==
          "1 [nil] 1");
    CHECK(values_of("x", "x=0 while (x)<5 x+=2\nx+=100") == "106");
    CHECK(values_of("x", "if ({7})[1] x=1") == "1");
    CHECK(output_of("if (x)==1\nx=2\nend").starts_with("error: 'then' expected"));
}

TEST_CASE("comments, glyphs and escapes") {
    CHECK(values_of("x, ♥x, ⬆️", "x=4//2\n♥x=7") == "4 7 2");
    CHECK(values_of(R"(ord('\*\#\-\|\+\^\0123', 1, 8))") == "1 2 3 4 5 6 12 51");
    CHECK(is_refused("x='\\q'"));
}

TEST_CASE("a string is indexed by character") {
    CHECK(values_of("s[1], s[-1], s['2'], s[2.9], s[0], s[4], s.len", "s='abc'") ==
          "a c b b [nil] [nil] [nil]");
}

TEST_CASE("a numeric for ends rather than wraps") {
    const auto passes = [](const std::string& range) {
        return values_of("n", "n=0 for i=" + range + " do n+=1 end");
    };
    CHECK(passes("32760,32767") == "8");
    CHECK(passes("32766,32768") == "0");
    CHECK(passes("-32768,-32767") == "2");
    CHECK(passes("-32767,-32768,-1") == "2");
    CHECK(passes("'1','2',0.25") == "5");
}

TEST_CASE("pairs visits numeric keys in the console's order") {
    const auto order = [](const std::string& keys) {
        return output_of("l={} for k in all{" + keys + "} do l[k]=1 end for k in pairs(l) do printh(k) end");
    };
    CHECK(order("100,200,300,400") == "300 100 200 400");
    CHECK(order("100,1,50") == "1 100 50");
}

TEST_CASE("a table can use every whole number as a key") {
    CHECK(values_of("#l, l[-32768], l[32767]", "l={} for i=1,32767 do l[i]=1 end l[-32768]=2") ==
          "32767 2 1");
}

TEST_CASE("many builtins are locals, which outlive a change of _ENV") {
    CHECK(values_of("f{}", "function f(_ENV) return flr(1.5), abs end") == "1 [nil]");
}

TEST_CASE("faults of upstream Lua 5.2.4 are mended") {
    CHECK(output_of("for k in next, {7}, nil, 4, 5 do local a = 1 printh(k + a) end") == "2");
    CHECK(output_of("n=0 local a ::back:: local b printh(b) b=1 n+=1 if (n<2) goto back") == "[nil] [nil]");
    CHECK(
        output_of("n=0 if true then goto a ::b:: printh'b' goto done ::a:: printh'a' goto b end ::done::") ==
        "a b");
    CHECK(values_of("1 <= v", "v=setmetatable({}, {__le=function() flip() return true end})") == "true");
    CHECK(values_of("v <= v", "v=setmetatable({}, {__lt=function() flip() return true end})") == "false");
}
