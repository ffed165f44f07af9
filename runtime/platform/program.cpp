#include "runtime/platform/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "runtime/platform/streams.hpp"
#include "runtime/platform/windows.hpp"

#ifdef _WIN32
#include <shellapi.h>
#endif

namespace mote {

#ifdef _WIN32

namespace {

bool is_connected(std::FILE* stream) {
    return GetFileType(handle_of(fileno(stream))) != FILE_TYPE_UNKNOWN;
}

void connect_streams() {
    const bool has_input = is_connected(stdin), has_output = is_connected(stdout);
    const bool has_errors = is_connected(stderr);
    const bool has_console = !(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS);
    // The shell does not wait for such a program, and goes on reading the keys itself.
    if (!has_input) std::freopen("NUL", "rb", stdin);
    // Only a handle that can also read is known to be a console.
    if (!has_output) std::freopen(has_console ? "CONOUT$" : "NUL", "w+b", stdout);
    if (!has_errors) std::freopen(has_console ? "CONOUT$" : "NUL", "w+b", stderr);
    if (!has_errors && !has_console) keep_unseen_errors();

    // Otherwise line breaks would be changed, and input would end at a Ctrl+Z.
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(fileno(stream), _O_BINARY);
    std::setvbuf(stderr, nullptr, _IONBF, 0);
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    // An empty drive is then an error like any other, and not a question in a box.
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    connect_streams();
    // Before Windows 10 of 2019, argv is not UTF-8, whatever the manifest asks.
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int i = 0; i < count; ++i) words.push_back(from_wide(wide[i]));
    LocalFree(wide);
    return words;
}

void show_unseen_errors(const std::string& title) {
    const std::string text = take_unseen_errors();
    if (!text.empty())
        MessageBoxW(nullptr, to_wide(text).c_str(), to_wide(title).c_str(), MB_ICONERROR | MB_SETFOREGROUND);
}

#else

std::vector<std::string> start_program(int argc, char** argv) {
    // A closed standard stream gets a descriptor that fails when used. Otherwise the next file to be opened
    // would get its number, which is the lowest that is free, and with it all that a cart prints.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
    return {argv, argv + argc};
}

void show_unseen_errors(const std::string& /*title*/) {}

#endif

}  // namespace mote
