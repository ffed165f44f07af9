#include "tools/language_server/server.hpp"

#include <chrono>
#include <map>
#include <optional>
#include <utility>

#include "runtime/base/text.hpp"
#include "tools/language_server/diagnostics.hpp"
#include "tools/language_server/requests.hpp"
#include "tools/protocol/message_stream.hpp"

namespace mote::lsp {
namespace {

using namespace std::chrono_literals;

const std::map<std::string, Json (*)(const Request&)> file_requests = {
    {"textDocument/completion", complete},
    {"textDocument/hover", hover},
    {"textDocument/signatureHelp", signature_help},
    {"textDocument/definition", definition},
    {"textDocument/references", references},
    {"textDocument/documentHighlight", highlights},
    {"textDocument/prepareRename", prepare_rename},
    {"textDocument/rename", rename},
    {"textDocument/documentSymbol", outline},
    {"textDocument/codeLens", code_lenses},
    {"mote/games", games_of_file},
    {"mote/tests", tests_in_file},
};

// Null if the path leads nowhere.
Json value_at(const Json& json, const std::string& path) {
    const Json::json_pointer pointer(path);
    return json.contains(pointer) ? json[pointer] : Json();
}

std::optional<std::string> path_at(const Json& uri) {
    const auto path = path_of_uri(uri.get<std::string>());
    return path ? std::optional(real_name(*path)) : std::nullopt;
}

void send_error(const Json& id, ErrorCode code, const std::string& why) {
    write_framed({{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", code}, {"message", why}}}});
}

void send_notification(const std::string& method, const Json& params) {
    write_framed({{"jsonrpc", "2.0"}, {"method", method}, {"params", params}});
}

void log_error(const std::string& text) {
    send_notification("window/logMessage", {{"type", 1}, {"message", text}});
}

class Server {
public:
    explicit Server(std::string version) : version_(std::move(version)) {}

    bool run();

private:
    enum class Stage { starting, serving, shut_down };

    void take(const std::string& body);
    Json answer(const std::string& method, const Json& params);
    Json initialize(const Json& params);
    void obey(const std::string& method, const Json& params);
    void change_file(const std::string& path, const Json& params);
    void change_folders(const Json& folders, bool are_open);
    void publish_findings();

    std::string version_;
    Stage stage_ = Stage::starting;
    bool is_told_to_exit_ = false;
    bool has_new_text_ = false;
    ClientAbilities client_;
    Project project_;
    Diagnostics diagnostics_;
};

bool Server::run() {
    MessageStream stream;
    while (!is_told_to_exit_) {
        // Findings wait for a pause in the typing, so that they delay no answer. Later looks at the files
        // notice what other programs have written.
        const Incoming incoming = stream.next(has_new_text_ ? 60ms : 1000ms);
        switch (incoming.kind) {
            case Incoming::Kind::message: take(incoming.text); break;
            case Incoming::Kind::framing_error:
                send_error(nullptr, ErrorCode::parse_error, incoming.text);
                break;
            case Incoming::Kind::nothing_yet: publish_findings(); break;
            case Incoming::Kind::end: is_told_to_exit_ = true; break;
        }
    }
    return stage_ == Stage::shut_down;
}

void Server::take(const std::string& body) {
    Json message;
    try {
        message = parse_message(body);
    } catch (const std::runtime_error& error) {
        return send_error(nullptr, ErrorCode::parse_error, error.what());
    }
    const bool is_request = message.contains("id");
    if (!message.contains("method") && (message.contains("result") || message.contains("error"))) return;
    const Json id = value_at(message, "/id");
    const bool has_valid_id = id.is_string() || id.is_number_integer();
    if (value_at(message, "/jsonrpc") != "2.0" || !value_at(message, "/method").is_string() ||
        is_request != has_valid_id) {
        return send_error(
            has_valid_id ? id : Json(), ErrorCode::invalid_request,
            "a message needs a jsonrpc of 2.0 and a method, and any id must be an integer or a string");
    }

    const auto method = message["method"].get<std::string>();
    const auto fail = [&](ErrorCode code, const std::string& why) {
        if (is_request) return send_error(id, code, why);
        if (stage_ != Stage::starting) log_error(method + ": " + why);
    };
    try {
        if (!is_request) return obey(method, message["params"]);
        const Json result = answer(method, message["params"]);
        write_framed({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}});
    } catch (const RequestError& error) {
        fail(error.code, error.what());
    } catch (const Json::exception& error) {
        fail(ErrorCode::invalid_params, error.what());
    } catch (const std::invalid_argument& error) {
        fail(ErrorCode::invalid_params, error.what());
    } catch (const std::exception& error) {
        fail(ErrorCode::internal_error, error.what());
    }
}

Json Server::answer(const std::string& method, const Json& params) {
    if (stage_ == Stage::starting) {
        if (method == "initialize") return initialize(params);
        throw RequestError(ErrorCode::server_not_initialized, "the first request must be initialize");
    }
    if (stage_ == Stage::shut_down)
        throw RequestError(ErrorCode::invalid_request, "the server has shut down");
    if (method == "initialize")
        throw RequestError(ErrorCode::invalid_request, "initialize may be sent only once");
    if (method == "shutdown") {
        stage_ = Stage::shut_down;
        return nullptr;
    }
    const auto handler = file_requests.find(method);
    if (handler == file_requests.end())
        throw RequestError(ErrorCode::method_not_found, "there is no method " + quote(method));
    const auto path = path_at(params.at("textDocument").at("uri"));
    return path ? handler->second({project_, client_, *path, params}) : Json();
}

Json Server::initialize(const Json& params) {
    const Json abilities = value_at(params.at("capabilities"), "/textDocument");
    const auto can = [&](const std::string& path) { return value_at(abilities, path) == true; };
    const auto shows_markdown = [&](const std::string& path) {
        const Json formats = value_at(abilities, path);
        return std::find(formats.begin(), formats.end(), "markdown") != formats.end();
    };
    client_ = {shows_markdown("/hover/contentFormat"),
               shows_markdown("/completion/completionItem/documentationFormat"),
               shows_markdown("/signatureHelp/signatureInformation/documentationFormat"),
               can("/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport"),
               can("/documentSymbol/hierarchicalDocumentSymbolSupport")};
    change_folders(value_at(params, "/workspaceFolders"), true);
    if (const Json root = value_at(params, "/rootUri"); root.is_string())
        change_folders(Json::array({{{"uri", root}}}), true);
    stage_ = Stage::serving;

    constexpr int incremental = 2;
    const Json capabilities = {
        {"positionEncoding", "utf-16"},
        {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
        {"completionProvider", {{"triggerCharacters", {".", ":", "\"", "'"}}}},
        {"hoverProvider", true},
        {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", ","})}}},
        {"definitionProvider", true},
        {"referencesProvider", true},
        {"documentHighlightProvider", true},
        {"renameProvider", can("/rename/prepareSupport") ? Json{{"prepareProvider", true}} : Json(true)},
        {"documentSymbolProvider", true},
        {"codeLensProvider", Json::object()},
        {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}},
    };
    return {{"capabilities", capabilities}, {"serverInfo", {{"name", "mote"}, {"version", version_}}}};
}

void Server::obey(const std::string& method, const Json& params) {
    if (method == "exit") is_told_to_exit_ = true;
    if (stage_ != Stage::serving) return;
    if (method == "workspace/didChangeWorkspaceFolders") {
        change_folders(params.at("event").at("removed"), false);
        change_folders(params.at("event").at("added"), true);
    } else if (method.starts_with("textDocument/did")) {
        const Json& file = params.at("textDocument");
        const auto path = path_at(file.at("uri"));
        if (!path) return;
        if (method == "textDocument/didChange") return change_file(*path, params);
        if (method == "textDocument/didOpen")
            project_.files.open(*path, file.at("uri"), value_at(file, "/version"), file.at("text"));
        if (method == "textDocument/didClose") project_.files.close(*path);
    } else if (method != "workspace/didChangeWatchedFiles") {
        return;
    }
    project_.forget_searches();
    has_new_text_ = true;
}

void Server::change_file(const std::string& path, const Json& params) {
    Files& files = project_.files;
    if (!files.open_files().contains(path)) throw std::invalid_argument("the file is not open");
    const Json& file = params.at("textDocument");
    const auto before = files.read(path);
    for (const Json& change : params.at("contentChanges")) {
        std::string text = change.at("text");
        if (change.contains("range"))
            text = files.read(path)->with_replaced(change["range"].get<Range>(), text);
        files.open(path, file.at("uri"), value_at(file, "/version"), std::move(text));
    }
    project_.note_change(*before);
    has_new_text_ = true;
}

void Server::change_folders(const Json& folders, bool are_open) {
    for (const Json& folder : folders) {
        const auto path = path_at(folder.at("uri"));
        if (path && are_open) project_.folders.insert(*path);
        if (path && !are_open) project_.folders.erase(*path);
    }
}

void Server::publish_findings() {
    has_new_text_ = false;
    if (stage_ != Stage::serving) return;
    try {
        for (const Json& params : diagnostics_.changes(project_))
            send_notification("textDocument/publishDiagnostics", params);
    } catch (const std::exception& error) {
        log_error(std::string("cannot check the files: ") + error.what());
    }
}

}  // namespace

bool serve(const std::string& version) {
    return Server(version).run();
}

}  // namespace mote::lsp
