// libFuzzer's way in. It leaves flags with two dashes to us: fuzzer --target=NAME [CORPUS or FILE...]
#include <cstdio>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

namespace {
void (*target)(std::string_view) = nullptr;
}

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    for (const auto& [name, function] : mote::fuzz::targets) {
        if (*count > 1 && (*arguments)[1] == "--target=" + name) target = function;
    }
    if (target != nullptr) return 0;
    std::fputs("the first argument must be --target=NAME, with a name from tests/fuzz/targets.hpp\n", stderr);
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    target({data, size});
    return 0;
}
