#include "tests/language_server/client.hpp"

using namespace mote;
using namespace mote::test;

TEST_CASE("the server goes through the protocol's stages") {
    Client client(nullptr);
    CHECK(client.ask("textDocument/hover", Json::object())["error"]["code"] == -32002);
    const Json started = client.ask("initialize", {{"capabilities", Json::object()}})["result"];
    CHECK(started["serverInfo"]["name"] == "mote");
    CHECK(started["capabilities"]["renameProvider"] == true);
    CHECK(started["capabilities"]["signatureHelpProvider"]["triggerCharacters"] == Json::array({"(", ","}));
    CHECK(client.ask("initialize", {{"capabilities", Json::object()}})["error"]["code"] == -32600);
    CHECK(client.ask("$/unknown", Json::object())["error"]["code"] == -32601);
    client.tell("$/cancelRequest", {{"id", 1}});
    CHECK(client.ask("shutdown", nullptr).at("result").is_null());
    CHECK(client.ask("textDocument/hover", Json::object())["error"]["code"] == -32600);
    client.tell("exit", nullptr);
    CHECK(client.wait_for_exit() == 0);
}

TEST_CASE("the server ends when it is told to, is signalled or loses its input") {
    Client client;
    SUBCASE("exit") {
        client.tell("exit", nullptr);
        CHECK(client.wait_for_exit() == 1);
    }
    SUBCASE("signal") {
        client.send_signal(SIGTERM);
        CHECK(client.wait_for_exit() == -SIGTERM);
    }
    SUBCASE("half a message") {
        client.send_bytes("Content-Length: 50\r\n\r\n{");
        CHECK(client.wait_for_exit(true) == 1);
        CHECK(client.response()["error"]["code"] == -32700);
    }
}

TEST_CASE("a malformed message gets an error, and the server goes on") {
    Client client;
    for (const std::string& body : Texts{"", "{", "\"\xff\"", "[1e999]", std::string(1'000'000, '[')}) {
        client.send(body);
        const Json answer = client.response();
        CHECK(answer["error"]["code"] == -32700);
        CHECK(answer["id"].is_null());
    }
    for (const std::string header : {"Type: 1\r\n\r\n{}", "Content-Length: -2\r\n\r\n{}",
                                     "Content-Length: 99999999999999999999999\r\n\r\n"}) {
        client.send_bytes(header);
        CHECK(client.response()["error"]["code"] == -32700);
    }
    client.send(std::string((32 << 20) + 1, ' '));
    CHECK(contains(client.response()["error"]["message"].get<std::string>(), "over the limit"));
    for (const std::string body :
         {"[]", "null", "7", "{}", R"({"jsonrpc":"2.0","id":1,"method":7})",
          R"({"id":1,"method":"shutdown"})", R"({"jsonrpc":"2.0","id":{},"method":"shutdown"})"}) {
        client.send(body);
        CHECK(client.response()["error"]["code"] == -32600);
    }

    client.type("x| = 1");
    const Json file = {{"uri", client.uri("game.cart")}};
    for (const Json& params :
         {Json(), Json(7), Json{{"textDocument", {{"uri", 7}}}}, Json{{"textDocument", file}},
          Json{{"textDocument", file}, {"position", {{"line", -1}, {"character", 0}}}}})
        CHECK(client.ask("textDocument/hover", params)["error"]["code"] == -32602);
    client.tell("textDocument/didChange", {{"textDocument", file}, {"contentChanges", 7}});
    client.tell("textDocument/didOpen", {{"textDocument", file}});
    CHECK(client.places("definition") == "game.cart 2:0-1");
}

TEST_CASE("a place or a file that is not there has nothing to show") {
    Client client;
    client.type("x = 1");
    for (const std::string& uri :
         Texts{client.uri("game.cart"), client.uri("gone.cart"), client.uri(""), "untitled:1", "file://%"}) {
        const Json params = {{"textDocument", {{"uri", uri}}},
                             {"position", {{"line", 4'000'000'000U}, {"character", 99}}}};
        for (const std::string method : {"hover", "definition", "signatureHelp", "documentHighlight"})
            CHECK(client.ask("textDocument/" + method, params).at("result").is_null());
        CHECK(client.ask("textDocument/documentSymbol", params).contains("result"));
    }
}

TEST_CASE("changes to a part of the text count columns in UTF-16") {
    Client client;
    client.type("my game.cart", "mote cart 1\r\n== code ==\r\nprint(\"🐱⬅️\") circ(1)\r\n");
    const auto change = [](int from, int to, const std::string& text) {
        return Json{
            {"range",
             {{"start", {{"line", 2}, {"character", from}}}, {"end", {{"line", 2}, {"character", to}}}}},
            {"text", text}};
    };
    client.findings("my game.cart");
    client.tell("textDocument/didChange",
                {{"textDocument", {{"uri", client.uri("my game.cart")}, {"version", 1}}},
                 {"contentChanges", {change(17, 18, "k"), change(7, 7, "😐")}}});
    CHECK(client.findings("my game.cart") == "2:16-20 'cirk' is read but never set; did you mean 'circ'?");
}

TEST_CASE("an editor that can do less gets plain text and flat lists") {
    Client client(Json::object());
    client.type("function f(a) end f|(1)");
    CHECK(client.at_cursor("hover")["contents"]["kind"] == "plaintext");
    CHECK(client.at_cursor("documentSymbol")[0].contains("location"));
    CHECK(client.type("function f(a) end f(|1)")
              .at_cursor("signatureHelp")["signatures"][0]["parameters"][0]["label"] == "a");
}
