#include "tools/debugger/launch.hpp"

#include <filesystem>

#include "runtime/base/text.hpp"
#include "runtime/platform/paths.hpp"
#include "tools/debugger/debugged.hpp"

namespace mote {

Exit serve_debug_adapter() {
    DebuggedRun run;
    Adapter adapter([&](Adapter::Json arguments) {
        for (const char* name : {"program", "input", "state", "root"}) {
            if (arguments.contains(name) && arguments[name].is_string())
                arguments[name] = with_slashes(arguments[name]);
        }
        if (const std::string folder = arguments.value("cwd", ""); !folder.empty())
            std::filesystem::current_path(to_path(folder));
        const bool is_test = lower_case(arguments.value("program", "")).ends_with(".test.lua");
        run = is_test ? prepare_test(adapter, arguments) : prepare_cart(adapter, arguments);
    });
    while (!adapter.is_ready() && !adapter.should_end_game()) adapter.serve(idle_patience);

    Exit exit = Exit::success;
    try {
        if (adapter.is_ready()) exit = run();
    } catch (const std::runtime_error& error) {
        adapter.print(std::string(error.what()) + "\n", "stderr");
        exit = Exit::bad_usage;
    }
    adapter.debugger.attach(nullptr);
    run = {};
    adapter.tell_of_end(static_cast<int>(exit));
    while (!adapter.has_editor_left()) adapter.serve(idle_patience);
    return Exit::success;
}

}  // namespace mote
