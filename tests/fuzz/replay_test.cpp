// Every input that has ever broken a target stays in seeds/, and is run again here.
#include <doctest/doctest.h>

#include <filesystem>

#include "runtime/platform/files.hpp"
#include "tests/fuzz/targets.hpp"

using namespace mote;

TEST_CASE("no seed or earlier find breaks its target") {
    int inputs = 0;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(MOTE_SOURCE_DIR "/tests/fuzz/seeds")) {
        if (!file.is_regular_file()) continue;
        CAPTURE(file.path());
        const auto target = fuzz::targets.at(file.path().parent_path().filename().string());
        CHECK_NOTHROW(target(read_file(file.path().string())));
        ++inputs;
    }
    CHECK(inputs > 0);
}

TEST_CASE("each target takes a bundled cart") {
    const std::string cart = read_file(MOTE_SOURCE_DIR "/carts/coins.cart");
    for (const auto& target : fuzz::targets) {
        CAPTURE(target.first);
        CHECK_NOTHROW(target.second(cart));
    }
}
