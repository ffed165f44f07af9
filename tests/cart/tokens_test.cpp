#include "runtime/cart/tokens.hpp"

#include <doctest/doctest.h>

using namespace mote;

TEST_CASE("punctuation, closing brackets, end, local and comments are free") {
    CHECK(count_tokens("local t={1,2};") == 5);
    CHECK(count_tokens("function a.b:c() end") == 5);
    CHECK(count_tokens("::l:: goto l") == 3);
    CHECK(count_tokens("-- a\n// b\n--[==[ ]] c\n]==] d") == 1);
}

TEST_CASE("a string is one token, whatever it holds") {
    CHECK(count_tokens(R"(s="x".."=")") == 5);
    CHECK(count_tokens(R"(?"a\"--" 'b' [=[]]]=])") == 4);
    CHECK(count_tokens("'a\\z\n  b' 'end'") == 2);
}

TEST_CASE("each operator is one token") {
    for (const char* code :
         {"a..=b", "a>><=b", "a<<>b", "a>>>=b", "a^^=b", "a\\=b", "a!=b", "a<=b", "a= ..."})
        CHECK(count_tokens(code) == 3);
}

TEST_CASE("a number stops at the first character that is not its own") {
    CHECK(count_tokens("1e5") == 2);
    CHECK(count_tokens("0x1f.8g") == 2);
    CHECK(count_tokens("0b102") == 2);
    CHECK(count_tokens(".5 \x87x") == 2);
}

TEST_CASE("a sign is free where it touches a number and follows no value") {
    CHECK(count_tokens("a.b=-1") == 4);
    CHECK(count_tokens("return -1,(~.5)*-2") == 6);
    CHECK(count_tokens("a=b-1") == 5);
    CHECK(count_tokens("a=(b)-1") == 6);
    CHECK(count_tokens("a=- 1") == 4);
    CHECK(count_tokens("a=-b") == 4);
}

TEST_CASE("code that is cut off still has a count") {
    for (const char* code : {"'a", "'a\\", "'\\z", "[[a", "[=", "-", "0x", "a --[["})
        CHECK(count_tokens(code) >= 1);
    CHECK(count_tokens("") == 0);
}
