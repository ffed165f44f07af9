// host CART SAVES: a whole host. It reads a line of buttons for each frame, such as "right x", and draws the
// screen as text when the input ends.
#include <iostream>

#include "api/api.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "runtime/session/driver.hpp"

using namespace mote;

static void carry_out(const Driver::Effects& effects) {
    for (const Event& event : effects) {
        if (event.kind == Event::Kind::output) std::cout << event.data;
        if (event.kind == Event::Kind::failure || event.kind == Event::Kind::notice)
            std::cerr << event.data << '\n';
    }
}

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: host CART SAVES");
    DiskCarts carts(argv[1], "");
    SaveFolder folder(argv[2]);
    SaveReader saves(folder, carts);
    ComposedStorage storage(carts, saves, empty_storage());  // The cart gets no standard input.
    Driver driver(builtins(), storage, load_cart(argv[1]), {.saves = &folder, .has_sound = false});

    for (std::string line; std::getline(std::cin, line);) carry_out(driver.step(parse_input(line)));
    carry_out(driver.finish());

    const Picture& picture = driver.console().picture();
    for (int y = 0; y < screen_side; y += 4) {
        for (int x = 0; x < screen_side; x += 2) std::cout << (picture[y * screen_side + x] == 0 ? ' ' : '#');
        std::cout << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
