#include "tools/export/zip_writer.hpp"

#include "runtime/base/limits.hpp"
#include "runtime/base/little_endian.hpp"
#include "runtime/media/deflate.hpp"

namespace mote {

// The records are those of section 4.3 of PKWARE's APPNOTE.TXT.
std::string make_zip(const std::vector<ZippedFile>& files) {
    constexpr uint16_t version = 20, made_on_unix = 3 << 8, utf8_names = 1 << 11, deflated = 8;
    constexpr uint16_t first_day_of_1980 = 1 << 5 | 1;
    constexpr uint32_t readable_file = 0100644U << 16;
    constexpr size_t zlib_header = 2, zlib_checksum = 4;
    constexpr Limit zip_size{UINT32_MAX, "bytes in the zip"};
    if (!limit::zip_entries.allows(files.size()))
        throw std::length_error(limit::zip_entries.excess(files.size()));

    std::string zip, directory;
    for (const auto& [name, bytes] : files) {
        std::string packed = deflate_bytes(bytes).substr(zlib_header);
        packed.resize(packed.size() - zlib_checksum);
        const std::string facts = little_endian<2>({version, utf8_names, deflated, 0, first_day_of_1980}) +
                                  little_endian<4>({crc32_of(bytes), packed.size(), bytes.size()}) +
                                  little_endian<2>({name.size(), 0});
        directory.append("PK\1\2").append(little_endian<2>({made_on_unix | version})).append(facts);
        directory.append(little_endian<2>({0, 0, 0}))
            .append(little_endian<4>({readable_file, zip.size()}))
            .append(name);
        zip.append("PK\3\4").append(facts).append(name).append(packed);
    }
    if (!zip_size.allows(zip.size())) throw std::length_error(zip_size.excess(zip.size()));
    return zip + directory + "PK\5\6" + little_endian<2>({0, 0, files.size(), files.size()}) +
           little_endian<4>({directory.size(), zip.size()}) + little_endian<2>({0});
}

}  // namespace mote
