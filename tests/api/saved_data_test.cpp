#include "runtime/console/saved_value.hpp"
#include "tests/support/running_cart.hpp"

using namespace mote;
using namespace mote::test;

namespace {

std::string with_cartdata(const std::string& code) {
    return output_of(mote_cart("cartdata'x' " + code));
}

// The file that the code leaves.
std::string values_saved_by(const std::string& code) {
    RunningCart run(mote_cart("cartdata'x' " + code));
    REQUIRE(run.run_to_end().error() == "");
    const OpenSave& open = run.console.state().saves.open.at("cdata/x.data.txt");
    return to_text(open.id, *open.save);
}

std::string output_with_file(const std::string& file, const std::string& code) {
    RunningCart run(mote_cart("cartdata'x' " + code));
    run.storage.saves["cdata/x.data.txt"] = file;
    run.run_to_end();
    return run.output + run.error();
}

}  // namespace

TEST_CASE("savedata writes a line for each key, in a fixed order") {
    CHECK(values_saved_by(R"(savedata("two words", true) savedata("gone", 1) savedata("gone", nil)
                             savedata("a", {z = false, [9] = "\n\"\\♥", 0.1, {}, [-1] = 1, [true] = 2, ["1"] = 3}))") ==
          "mote data 1\n"
          R"(a = {[-1]=1,0.1,{},[9]="\x0a\"\\\x87",["1"]=3,z=false,[true]=2})"
          "\n[\"two words\"] = true\nend\n");
}

TEST_CASE("loaddata gives back every byte and every bit, as a copy") {
    const std::string value =
        "v = {s = '', [0.5] = {0x8000, 0x7fff.ffff, -0x.0001}} for i = 0, 255 do v.s ..= chr(i) end ";
    const std::string compare =
        "w = loaddata'v' printh(w.s == v.s) for i = 1, 3 do printh(w[0.5][i] == v[0.5][i]) end "
        "w.s = 1 printh(#loaddata'v'.s) printh(loaddata'other')";
    const std::string same = "true true true true 256 [nil]";
    CHECK(with_cartdata(value + "savedata('v', v) " + compare) == same);
    CHECK(output_with_file(values_saved_by(value + "savedata('v', v)"), value + compare) == same);
}

TEST_CASE("every number has a text that reads back as itself") {
    int wrong = 0;
    for (int32_t fraction = 0; fraction < 0x10000; ++fraction) {
        for (const Fixed number : {Fixed{fraction}, Fixed{INT32_MIN + fraction}})
            wrong += parse_number(to_exact_text(number)) != number;
    }
    CHECK(wrong == 0);
}

TEST_CASE("savedata refuses what it cannot keep, and changes nothing then") {
    const auto refusal = [](const std::string& code) {
        return with_cartdata("savedata('k', 1) printh(select(2, pcall(function() " + code +
                             " end))) printh(loaddata'k')");
    };
    CHECK(refusal("savedata('k', {f = cls})").ends_with("(a function cannot be saved) 1"));
    CHECK(refusal("savedata('k', {[{}] = 1})").ends_with("(a key that is a table cannot be saved) 1"));
    CHECK(refusal("t = {} t.t = t savedata('k', t)").ends_with("more than 32 deep) 1"));
    CHECK(refusal("savedata('k')").ends_with("give nil to delete the key) 1"));
    CHECK(refusal("savedata(1, 2)").ends_with("(string expected, got number) 1"));
    CHECK(refusal("t = {} for i = 1, 30 do t = {t, t} end savedata('k', t)")
              .ends_with("for one cartdata id 1"));
    CHECK(refusal("s = ('a'):rep(30000) savedata('a', s) savedata('b', s) savedata('k', s)")
              .ends_with("for one cartdata id 1"));
    CHECK(refusal("for i = 1, 1024 do savedata('k' .. i, 1) end").find("keys of saved data") !=
          std::string::npos);
    CHECK(output_of(mote_cart("loaddata'k'")) == "error: loaddata called before cartdata()");
    CHECK(output_of("printh(savedata)") == "[nil]");
}

TEST_CASE("tables as deep as the limit are read back") {
    const std::string file = values_saved_by("t = {7} for i = 2, 32 do t = {t} end savedata('k', t)");
    CHECK(output_with_file(file, "t = loaddata'k' for i = 1, 32 do t = t[1] end printh(t)") == "7");
}

TEST_CASE("a file of values may be edited by hand, and one that is cut or damaged gives nothing") {
    const std::string file = "mote data 1\nk = {1,n=\"a\"}\nend\n";
    const std::string read = "v = loaddata'k' printh(v and v[1] .. v.n)";
    CHECK(output_with_file("\xef\xbb\xbfmote data 1\r\n\r\n k={ 1, n = \"a\" } \r\nend", read) == "1a");
    for (size_t size = 0; size + 1 < file.size(); ++size)
        CHECK(output_with_file(file.substr(0, size), read) == "[nil]");
    for (const std::string& line : std::vector<std::string>{"k = {1 2}", "k = cls()", "k = \"\\q\"", "1",
                                                            "k = 1, j = 2", "k = " + std::string(9999, '{')})
        CHECK(output_with_file("mote data 1\n" + line + "\nend\n", read) == "[nil]");
    CHECK(output_with_file("mote data 2\n", read).ends_with("update Mote"));
}

TEST_CASE("cartdata says that there is a save if there are only values") {
    CHECK(output_with_file("mote data 1\nk = 1\nend\n", "printh(cartdata'x') printh(cartdata'y')") ==
          "true false");
}
