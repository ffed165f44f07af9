// Talks to a real `mote lsp` through pipes, as an editor does.
#pragma once

#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "tests/support/workspace.hpp"

namespace mote::test {

using Json = nlohmann::json;
using Texts = std::vector<std::string>;

// The code starts on line 2, counting from 0.
inline std::string cart_text(const std::string& code) {
    return "mote cart 1\n== code ==\n" + code + "\n";
}

class Client {
public:
    static Json usual_abilities() {
        return Json::parse(R"({"textDocument": {
            "hover": {"contentFormat": ["markdown"]},
            "rename": {"prepareSupport": true},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
            "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}}}})");
    }

    // With null for `abilities`, it does not initialize the server.
    explicit Client(const Json& abilities = usual_abilities()) {
        int in[2], out[2];
        REQUIRE((pipe(in) == 0 && pipe(out) == 0));
        process_ = fork();
        if (process_ == 0) {
            dup2(in[0], STDIN_FILENO);
            dup2(out[1], STDOUT_FILENO);
            for (const int end : {in[0], in[1], out[0], out[1]}) close(end);
            execl(mote_under_test().c_str(), "mote", "lsp", nullptr);
            _exit(127);
        }
        close(in[0]);
        close(out[1]);
        to_ = fdopen(in[1], "w");
        from_ = fdopen(out[0], "r");
        if (abilities.is_null()) return;
        offers =
            ask("initialize", {{"capabilities", abilities}, {"rootUri", uri("")}})["result"]["capabilities"];
        tell("initialized", Json::object());
    }
    ~Client() {
        if (process_ != 0) CHECK(wait_for_exit(true) >= 0);
        if (to_ != nullptr) std::fclose(to_);
        std::fclose(from_);
    }
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    // The exit code, or minus the signal.
    int wait_for_exit(bool closes_input = false) {
        if (closes_input) std::fclose(std::exchange(to_, nullptr));
        int status = 0;
        waitpid(std::exchange(process_, 0), &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }
    void send_signal(int number) const { kill(process_, number); }

    void send_bytes(const std::string& bytes) {
        std::fwrite(bytes.data(), 1, bytes.size(), to_);
        std::fflush(to_);
    }
    void send(const std::string& body) {
        send_bytes("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
    }
    void tell(const std::string& method, const Json& params) {
        send(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump());
    }

    Json receive() {
        std::string header;
        for (int c; !header.ends_with("\r\n\r\n") && (c = std::fgetc(from_)) != EOF;)
            header += static_cast<char>(c);
        REQUIRE(header.starts_with("Content-Length: "));
        std::string body(std::stoul(header.substr(16)), ' ');
        REQUIRE(std::fread(body.data(), 1, body.size(), from_) == body.size());
        Json message = Json::parse(body);
        if (message.value("method", "") == "textDocument/publishDiagnostics")
            published_[name_in(message["params"]["uri"])] = message["params"];
        return message;
    }
    Json response() {
        for (;;) {
            if (Json message = receive(); message.contains("id")) return message;
        }
    }
    Json ask(const std::string& method, const Json& params) {
        send(Json{{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}}.dump());
        Json answer = response();
        REQUIRE(answer["id"] == last_id_);
        return answer;
    }

    std::string uri(const std::string& name) const {
        const std::string start = is_under_wine() ? "file:///Z%3A" : "file://";
        return start + replace_all(std::filesystem::weakly_canonical(disk.path(name)).string(), " ", "%20");
    }
    std::string name_in(const std::string& of) const {
        return replace_all(of.substr(uri("x").size() - 1), "%20", " ");
    }

    // Opens the file or replaces its text, without saving. A | in the text is not typed, but places the
    // cursor.
    Client& type(const std::string& name, std::string text) {
        if (const size_t mark = text.find('|'); mark != std::string::npos) {
            cursor_ = {{"line", 0}, {"character", 0}};
            for (std::string_view before = std::string_view(text).substr(0, mark); !before.empty();) {
                const char32_t code = take_character(before).code;
                cursor_["line"] = cursor_["line"].get<int>() + (code == '\n' ? 1 : 0);
                cursor_["character"] =
                    code == '\n' ? 0 : cursor_["character"].get<int>() + (code > 0xffff ? 2 : 1);
            }
            text.erase(mark, 1);
        }
        file_ = name;
        const int version = ++versions_[name];
        Json file = {{"uri", uri(name)}, {"version", version}};
        if (version > 1) {
            tell("textDocument/didChange", {{"textDocument", file}, {"contentChanges", {{{"text", text}}}}});
        } else {
            file.update({{"languageId", "lua"}, {"text", text}});
            tell("textDocument/didOpen", {{"textDocument", file}});
        }
        return *this;
    }
    Client& type(const std::string& code) { return type("game.cart", cart_text(code)); }

    // The result of a request at the cursor, or the message of its error.
    Json at_cursor(const std::string& method, Json params = Json::object()) {
        params.update({{"textDocument", {{"uri", uri(file_)}}}, {"position", cursor_}});
        const Json answer = ask(method.starts_with("mote/") ? method : "textDocument/" + method, params);
        if (answer.contains("error")) CHECK_MESSAGE(answer["error"]["code"] == -32803, answer.dump());
        return answer.contains("error") ? answer["error"]["message"] : answer.at("result");
    }

    // Such as "3:4-9", which is a line and two columns, all from 0.
    static std::string text_of(const Json& range) {
        return range["start"]["line"].dump() + ":" + range["start"]["character"].dump() + "-" +
               range["end"]["character"].dump();
    }

    // Such as "game.cart 3:4-9, hero.lua 0:0-5".
    std::string places(const std::string& method) {
        std::string text;
        for (const Json& each : at_cursor(method, {{"context", {{"includeDeclaration", true}}}}))
            text += (text.empty() ? "" : ", ") + name_in(each["uri"]) + " " + text_of(each["range"]);
        return text;
    }

    // In the order in which an editor lists them.
    Texts completions() {
        std::map<std::string, std::string> sorted;
        for (const Json& item : at_cursor("completion")) sorted[item["sortText"]] = item["label"];
        Texts labels;
        for (const auto& [order, label] : sorted) labels.push_back(label);
        return labels;
    }
    bool offers_name(const std::string& name) { return std::ranges::count(completions(), name) == 1; }

    std::string hover() {
        const Json shown = at_cursor("hover");
        return shown.is_null() ? "" : shown["contents"]["value"];
    }

    // Waits for the findings in the newest text of a file, and gives them as lines of "3:4-9 message".
    std::string findings(const std::string& name = "game.cart") {
        while (!published_.contains(name) ||
               (versions_[name] > 0 && published_[name]["version"] != versions_[name]))
            receive();
        std::string text;
        for (const Json& each : published_[name]["diagnostics"])
            text += (text.empty() ? "" : "\n") + text_of(each["range"]) + " " +
                    each["message"].get<std::string>();
        published_.erase(name);
        return text;
    }

    Workspace disk;
    Json offers;

private:
    pid_t process_ = 0;
    std::FILE* to_ = nullptr;
    std::FILE* from_ = nullptr;
    int last_id_ = 0;
    std::string file_;
    Json cursor_ = {{"line", 0}, {"character", 0}};
    std::map<std::string, int> versions_;
    std::map<std::string, Json> published_;
};

}  // namespace mote::test
