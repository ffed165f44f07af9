#include "runtime/session/disk/source_picture.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cstring>

#include "runtime/base/file_error.hpp"
#include "runtime/base/limits.hpp"

namespace mote {

SourcePicture read_source_picture(const std::string& path, std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    SourcePicture picture;
    stbi_info_from_memory(data, size, &picture.width, &picture.height, nullptr);
    if (const int side = std::max(picture.width, picture.height); !limit::picture_side.allows(side))
        throw FileError(path, limit::picture_side.excess(side));

    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_memory(data, size, &picture.width, &picture.height, nullptr, 4), stbi_image_free);
    if (!rgba) throw FileError(path, "the picture is damaged, or is not a PNG");
    picture.pixels.resize(static_cast<size_t>(picture.width) * picture.height);
    std::memcpy(picture.pixels.data(), rgba.get(), 4 * picture.pixels.size());
    return picture;
}

}  // namespace mote
