#include "runtime/cart/sound_names.hpp"

#include "runtime/base/text.hpp"
#include "runtime/cart/names.hpp"

namespace mote {

std::string no_such_sound(std::string_view name, const Assets& assets) {
    std::vector<std::string> names = names_of(assets.sounds);
    for (const Sample& sample : assets.samples) names.push_back(sample.name);
    return "no sound is named " + quote(name) + did_you_mean(name, names);
}

std::string no_such_song(std::string_view name, const Assets& assets) {
    return "no music is named " + quote(name) + did_you_mean(name, names_of(assets.songs));
}

}  // namespace mote
