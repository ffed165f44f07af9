// The subcommands of mote. main.cpp fills in their arguments; each has a file of its own.
// They may throw CartError or FileError, which main reports.
#pragma once

#include <optional>
#include <string>

#include "runtime/hosts/sdl/window.hpp"
#include "runtime/session/run/session.hpp"
#include "tools/import/import_options.hpp"

namespace mote {

// The command line asks for something that cannot be done. what() says why.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct OnlineArguments {
    std::optional<std::string> host;
    std::optional<std::string> join;
    std::optional<std::string> code;
    int players = 2;
    bool spectates = false;
};

struct RunArguments {
    RunOptions options;
    OnlineArguments online;
    std::string input;
    std::optional<int64_t> seed;
    std::optional<int> cpu;
    std::optional<std::string> parameter;
    std::optional<int> scale;
    std::optional<std::string> profile;
    bool watch = false;
    bool watch_replay = false;
    bool hot = false;
    bool writes_in_place = false;
    WindowOptions window;  // Its scale is not used, but the one above.
    bool headless = false;
    bool terminal = false;
};

Exit run_command(const RunArguments& arguments);

struct EditArguments {
    std::string cart;
    std::string input;
    std::string screenshot;
    std::string size;
    std::optional<int64_t> frames;
    std::optional<int> scale;
    bool fullscreen = false;
    bool headless = false;
};

Exit edit_command(const EditArguments& arguments);

struct MonkeyArguments {
    std::string program;  // As the user called it.
    std::string cart;
    std::string root;
    std::string load_state;
    std::optional<std::string> out;
    std::optional<double> seconds;
    std::optional<int64_t> frames;
    int64_t seed = 0;
    std::string parameter;
    int cpu = 1;
    bool traps_overflow = false;
};

Exit monkey_command(const MonkeyArguments& arguments);

struct NewArguments {
    std::string folder;
};

Exit new_command(const NewArguments& arguments);

struct ApiArguments {
    std::string name;
    bool markdown = false;
    bool definitions = false;
};

Exit api_command(const ApiArguments& arguments);

struct CheckArguments {
    std::vector<std::string> files;
    std::string root;
    std::vector<std::string> allowed_rules;
    bool json = false;
    bool strict = false;
};

Exit check_command(const CheckArguments& arguments);

struct ConvertArguments {
    std::string input;
    std::string output;
    std::string root;
};

Exit convert_command(const ConvertArguments& arguments);

struct ImportArguments {
    std::string cart;
    ImportRequest request;  // With no file, all that the cart remembers is imported.
    std::string root;
    bool remembers = false;
};

Exit import_command(const ImportArguments& arguments);

// Has a watched run import again when a source changes.
void follow_remembered_imports(RunOptions& options);

struct LspArguments {};

Exit lsp_command(const LspArguments& arguments);

struct ExportArguments {
    std::string cart;
    std::string output;
    std::string root;
    std::optional<std::string> sfx;  // This and `music` are each a number or a name.
    std::optional<std::string> music;
    std::optional<std::string> map;  // A name; empty for the cart's first or only map.
    std::optional<std::string> sprite;
    std::vector<std::string> extra_files;  // This and `id` are for a whole game.
    std::string id;
    std::string url{};  // This and `description` are for links to a page.
    std::string description{};
    bool sheet = false;
    bool label = false;
    bool netplay = false;  // This, `broker` and `relays` are for a page that plays online.
    std::optional<std::string> broker{};
    std::vector<std::string> relays{};
};

Exit export_command(const ExportArguments& arguments);

// The picture or the sound that a running cart's `export` asks for. See CartFiles::Options.
std::string exported_asset(const Event& event);

struct TestArguments {
    std::vector<std::string> paths;
    std::string filter;
    std::string shard;
    int jobs = 0;  // One for each processor.
    bool update = false;
    bool traps_overflow = false;
    std::string junit;
    std::string coverage;
    std::string html;
};

Exit test_command(const TestArguments& arguments);

}  // namespace mote
