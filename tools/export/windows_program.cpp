#include "tools/export/windows_program.hpp"

#include "runtime/base/little_endian.hpp"
#include "runtime/base/text.hpp"
#include "runtime/hosts/play/icons.hpp"
#include "runtime/media/png.hpp"
#include "tools/export/pe_resources.hpp"

namespace mote {
namespace {

constexpr uint16_t icon_bits = 32;

// A BITMAPINFOHEADER, the rows from the bottom up, and then a mask of one bit a pixel, which opacity
// outdates.
std::string icon_as_bitmap(const std::vector<uint32_t>& pixels, size_t side) {
    std::string bytes = little_endian<4>({40, side, 2 * side}) + little_endian<2>({1, icon_bits}) +
                        little_endian<4>({0, 0, 0, 0, 0, 0});
    for (size_t row = side; row-- > 0;) {
        for (size_t x = 0; x < side; ++x) bytes += little_endian<4>({pixels[row * side + x]});
    }
    return bytes.append((side + 31) / 32 * 4 * side, '\0');
}

std::string icon_as_png(const std::vector<uint32_t>& pixels, int side) {
    std::vector<uint8_t> rgba;
    for (const uint32_t pixel : pixels) {
        for (const int shift : {16, 8, 0, 24}) rgba.push_back(pixel >> shift);
    }
    return encode_png(rgba, side, 4);
}

void add_icons(Resources& resources, const Bitmap& icon) {
    constexpr std::array<uint16_t, 7> sides{16, 24, 32, 48, 64, 128, 256};
    auto& images = resources[ResourceType::icon] = {};
    std::string group = little_endian<2>({0, 1, sides.size()});
    for (const uint16_t side : sides) {
        const std::vector<uint32_t> pixels = icon_pixels(icon, side);
        const uint32_t number = images.size() + 1;
        const std::string& image = images[number] =
            side >= 128 ? icon_as_png(pixels, side) : icon_as_bitmap(pixels, side);
        // A side of 256 is written as 0.
        group.append(little_endian<1>({side, side, 0, 0})).append(little_endian<2>({1, icon_bits}));
        group.append(little_endian<4>({image.size()})).append(little_endian<2>({number}));
    }
    resources[ResourceType::icon_group] = {{1, group}};
}

std::string wide_text(std::string_view utf8) {
    constexpr size_t byte_order_mark = 2;
    return to_encoding(utf8, Encoding::utf16_little).substr(byte_order_mark).append(2, '\0');
}

// VS_VERSIONINFO and all the blocks in it have this one form. The length of a text is in 16-bit words.
std::string version_block(std::string_view key, const std::string& value, bool is_text,
                          const std::vector<std::string>& children = {}) {
    std::string block = little_endian<2>({0, value.size() / (is_text ? 2 : 1), is_text}) + wide_text(key);
    const auto add = [&](const std::string& part) {
        block.resize((block.size() + 3) / 4 * 4);
        block += part;
    };
    add(value);
    for (const std::string& child : children) add(child);
    return block.replace(0, 2, little_endian<2>({block.size()}));
}

std::string version_information(const std::string& title, const std::string& author) {
    constexpr uint32_t signature = 0xfeef04bd, one_point_zero = 0x10000, windows_nt = 0x40004,
                       application = 1;
    const std::string fixed = little_endian<4>({signature, one_point_zero, one_point_zero, 0, one_point_zero,
                                                0, 0, 0, windows_nt, application, 0, 0, 0});
    std::vector<std::string> texts;
    if (!author.empty()) texts.push_back(version_block("CompanyName", wide_text(author), true));
    for (const char* key : {"FileDescription", "ProductName"})
        texts.push_back(version_block(key, wide_text(title), true));
    // Both of these say US English, in UTF-16.
    const std::string table = version_block("040904B0", "", true, texts);
    const std::string translation = version_block("Translation", little_endian<2>({0x409, 0x4b0}), false);
    return version_block("VS_VERSION_INFO", fixed, false,
                         {version_block("StringFileInfo", "", true, {table}),
                          version_block("VarFileInfo", "", true, {translation})});
}

}  // namespace

std::string with_icon_and_title(std::string_view player, const NativeGame& game, const std::string& author) {
    Resources resources = resources_of(player);
    add_icons(resources, game.icon);
    resources[ResourceType::version] = {{1, version_information(game.title, author)}};
    return with_resources(player, resources);
}

}  // namespace mote
