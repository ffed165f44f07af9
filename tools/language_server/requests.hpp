// The answers to the protocol's requests about one file. Each gives the `result` of the response.
#pragma once

#include <stdexcept>
#include <string>

#include "tools/language_server/symbols.hpp"

namespace mote::lsp {

enum class ErrorCode {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    internal_error = -32603,
    server_not_initialized = -32002,
    request_failed = -32803,
};

class RequestError : public std::runtime_error {
public:
    RequestError(ErrorCode of_code, const std::string& why) : std::runtime_error(why), code(of_code) {}

    ErrorCode code;
};

// What the editor has said that it can show.
struct ClientAbilities {
    bool markdown_in_hovers = false;
    bool markdown_in_completions = false;
    bool markdown_in_signatures = false;
    bool parameter_offsets = false;
    bool nested_symbols = false;
};

struct Request {
    Project& project;
    const ClientAbilities& client;
    std::string path;
    const Json& params;

    Position position() const { return params.at("position").get<Position>(); }
    std::optional<Cursor> cursor() const { return cursor_at(project, path, position()); }
};

Json complete(const Request& request);
Json hover(const Request& request);
Json signature_help(const Request& request);
Json definition(const Request& request);
Json references(const Request& request);
Json highlights(const Request& request);
Json prepare_rename(const Request& request);
Json rename(const Request& request);
Json outline(const Request& request);
Json code_lenses(const Request& request);

// These are Mote's own, for its plug-ins; see docs/guide/editor-setup.md.
Json games_of_file(const Request& request);
Json tests_in_file(const Request& request);

}  // namespace mote::lsp
