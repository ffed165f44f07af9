#include "runtime/hosts/play/notice.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace mote;

namespace {

Picture drawn(const Notice& notice) {
    Picture picture{};
    notice.draw(picture);
    return picture;
}

Picture drawn(std::string_view text) {
    Notice notice;
    notice.post(text);
    return drawn(notice);
}

int covered_rows(const Picture& picture) {
    return screen_side - static_cast<int>(std::count(picture.begin(), picture.end(), 0)) / screen_side;
}

}  // namespace

TEST_CASE("a notice covers the bottom of the picture for a moment") {
    Notice notice;
    CHECK(covered_rows(drawn(notice)) == 0);
    notice.post("sound off");
    for (int frame = 0; frame < 60; ++frame) notice.count_frame();
    CHECK(covered_rows(drawn(notice)) == 9);
    CHECK(drawn(notice).back() != 0);
    for (int frame = 0; frame < 60; ++frame) notice.count_frame();
    CHECK(covered_rows(drawn(notice)) == 0);
}

TEST_CASE("a notice shows its text in one case, wraps it, and never fills the screen") {
    CHECK(drawn("Sound On") == drawn("sound on"));
    CHECK(drawn("sound on") != drawn("sound no"));
    CHECK(covered_rows(drawn("game.p8: this file is no cart at all")) == 15);
    CHECK(covered_rows(drawn(std::string(5000, 'x'))) == 51);
}
