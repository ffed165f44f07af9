#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"

using namespace mote;
using Json = nlohmann::json;

namespace {

Json report_of(const std::string& code, const std::string& arguments = "",
               const std::string& name = "game.p8") {
    const Workspace here;
    here.write(name, p8_text(code));
    const int exit = here.mote(name + " --headless --report report.json " + arguments).exit;
    Json report = Json::parse(here.read("report.json").value());
    CHECK(report["exit_code"] == exit);
    return report;
}

}  // namespace

TEST_CASE("a report says how the run ended, and after how many frames") {
    const Json limited = report_of("function _draw() end", "--frames 7");
    CHECK(limited["outcome"] == "frame_limit");
    CHECK(limited["frames"] == 7);
    CHECK(limited["error"].is_null());
    CHECK(report_of("x = 1")["outcome"] == "ended");
    CHECK(report_of("extcmd'shutdown'")["outcome"] == "shut_down");

    const Json stuck = report_of("function _draw()\nwhile true do end\nend");
    CHECK(stuck["outcome"] == "stuck");
    CHECK(stuck["error"]["line"] == 5);
}

TEST_CASE("a report has the peaks of CPU and memory, not their last values") {
    const Json report = report_of(R"(
        function _update60()
          n = (n or 0) + 1
          if (n == 3) big = {} for i = 1, 8192 do big[i] = i end
          if (n == 5) big = nil stat(0)
        end)",
                                  "--frames 20");
    CHECK(report["peak_cpu"] > 0.1);
    CHECK(report["peak_cpu"] < 0.5);
    CHECK(report["peak_memory"] > 8192 * 8);
    CHECK(report["peak_memory"] < 8192 * 32);
}

TEST_CASE("a report has the error and its traceback") {
    const Json report =
        report_of("function fall()\n  assert(false, 'ouch')\nend\nfunction _draw() fall() end");
    CHECK(report["outcome"] == "failed");
    const Json expected = Json::parse(R"json({
        "message": "ouch", "file": "game.p8", "line": 5, "source": "assert(false, 'ouch')",
        "traceback": [{"file": "game.p8", "line": 5, "in": "function 'fall'"},
                      {"file": "game.p8", "line": 7, "in": "function '_draw'"}]})json");
    CHECK(report["error"] == expected);
}

TEST_CASE("a report is valid whatever bytes are in a message or a file's name") {
    const Json report = report_of("s = '' for i = 255, 0, -1 do s ..= chr(i) end assert(false, s)");
    CHECK(contains(report["error"]["message"].get<std::string>(), "#\"!"));
    CHECK(report_of("assert(false)", "", "\xff.p8")["error"]["file"] == "\uFFFD.p8");
}

TEST_CASE("a run that cannot start has a report too") {
    const Json lonely = report_of("#include gone.lua");
    CHECK(lonely["outcome"] == "failed");
    CHECK(lonely["error"]["line"] == 4);
    const Json unplayed = report_of("", "--input gone");
    CHECK(unplayed["outcome"] == "bad_usage");
    CHECK(unplayed["error"]["message"] == "gone: no such file");
}
