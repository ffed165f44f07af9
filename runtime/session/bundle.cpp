#include "runtime/session/bundle.hpp"

#include <stdexcept>

#include "runtime/replay/cart_fields.hpp"

namespace mote {

MOTE_FIELDS(Bundle, carts, modules, pictures)

std::string to_bytes(const Bundle& bundle) {
    Bundle playable = bundle;
    for (auto* files : {&playable.carts, &playable.modules}) {
        for (auto& file : *files) {
            Cart cart = *file;
            cart.written_code.clear();
            cart.source.odd_characters.clear();
            cart.label.reset();
            cart.meta.clear();
            file = std::make_shared<const Cart>(std::move(cart));
        }
    }
    FieldWriter archive;
    archive(playable);
    return std::string(archive.bytes());
}

Bundle read_bundle(std::string_view bytes) {
    Bundle bundle;
    FieldReader{bytes}(bundle);
    if (bundle.carts.empty()) throw std::runtime_error("there is no game in this page");
    return bundle;
}

}  // namespace mote
