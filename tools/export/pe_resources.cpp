#include "tools/export/pe_resources.hpp"

#include <utility>
#include <vector>

#include "runtime/base/little_endian.hpp"

namespace mote {
namespace {

// The places of fields, from the start of the PE signature.
namespace pe_field {
constexpr size_t section_count = 6, symbol_table = 12, optional_header_size = 20, optional_header = 24;
constexpr size_t data_size = 32, section_alignment = 56, file_alignment = 60, image_size = 80, checksum = 88;
constexpr size_t resource_table = 152, relocation_table = 176;
}  // namespace pe_field

// A resource directory is a header and a list of entries. There are three levels: type, number and language.
constexpr size_t directory_header_size = 16, directory_entry_size = 8, data_entry_size = 16;
constexpr uint32_t leads_to_directory = 0x80000000;

size_t rounded_up(size_t size, size_t step) {
    return (size + step - 1) / step * step;
}

// The four numbers that follow a section's name in its header.
struct PeSection {
    size_t header;
    size_t size;
    size_t address;
    size_t size_in_file;
    size_t place;
};

struct PeLayout {
    explicit PeLayout(std::string_view bytes) : program(bytes), start(little_endian_at<4>(bytes, 0x3c)) {
        constexpr uint32_t signature = 'P' | 'E' << 8, pe32_plus = 0x20b;
        expect_data(bytes.starts_with("MZ") && field<4>(0) == signature &&
                        field<2>(pe_field::optional_header) == pe32_plus,
                    "it is not a 64-bit Windows program");
        const size_t count = field<2>(pe_field::section_count);
        expect_data(count >= 2, "it has no resources");
        resources = section(count - 2);
        relocations = section(count - 1);
        expect_data(resources.address == field<4>(pe_field::resource_table) &&
                        relocations.address == field<4>(pe_field::relocation_table) &&
                        field<4>(pe_field::symbol_table) == 0 && field<4>(pe_field::file_alignment) != 0 &&
                        field<4>(pe_field::section_alignment) != 0 &&
                        relocations.header + 40 <= resources.place &&
                        resources.place + resources.size_in_file == relocations.place &&
                        relocations.place + relocations.size_in_file == bytes.size(),
                    "it does not end with its resources and relocations");
    }

    template <size_t size>
    size_t field(size_t place) const {
        return little_endian_at<size>(program, start + place);
    }

    PeSection section(size_t index) const {
        const size_t header =
            pe_field::optional_header + field<2>(pe_field::optional_header_size) + 40 * index;
        return {start + header, field<4>(header + 8), field<4>(header + 12), field<4>(header + 16),
                field<4>(header + 20)};
    }

    std::string_view program;
    size_t start;
    PeSection resources{};
    PeSection relocations{};
};

using DirectoryEntries = std::vector<std::pair<uint32_t, uint32_t>>;  // Numbers, and where each leads.

DirectoryEntries read_directory(std::string_view section, size_t place) {
    expect_data(little_endian_at<2>(section, place + 12) == 0, "a resource has a name");
    DirectoryEntries entries(little_endian_at<2>(section, place + 14));
    expect_data(!entries.empty(), "a list of resources is empty");
    place += directory_header_size;
    for (auto& [number, target] : entries) {
        number = little_endian_at<4>(section, place);
        target = little_endian_at<4>(section, place + 4) & ~leads_to_directory;
        place += directory_entry_size;
    }
    return entries;
}

// Each directory is written with its entries blank, and an entry is filled in when what it leads to follows.
std::string resource_section(const Resources& resources, size_t address) {
    constexpr uint32_t us_english = 0x409;
    std::string section;
    const auto add_directory = [&](size_t entries) {
        section += little_endian<2>({0, 0, 0, 0, 0, 0, 0, entries});
        const size_t first_entry = section.size();
        section.append(entries * directory_entry_size, '\0');
        return first_entry;
    };
    const auto lead_here = [&](size_t& entry, uint32_t number, uint32_t flag) {
        section.replace(entry, directory_entry_size, little_endian<4>({number, section.size() | flag}));
        entry += directory_entry_size;
    };
    std::vector<std::pair<size_t, std::string_view>> leaves;
    size_t type_entry = add_directory(resources.size());
    for (const auto& [type, of_type] : resources) {
        lead_here(type_entry, static_cast<uint32_t>(type), leads_to_directory);
        size_t number_entry = add_directory(of_type.size());
        for (const auto& [number, bytes] : of_type) {
            lead_here(number_entry, number, leads_to_directory);
            leaves.emplace_back(add_directory(1), bytes);
        }
    }
    size_t data_place = section.size() + leaves.size() * data_entry_size;
    for (auto& [entry, bytes] : leaves) {
        lead_here(entry, us_english, 0);
        section += little_endian<4>({address + data_place, bytes.size(), 0, 0});
        data_place += rounded_up(bytes.size(), 8);
    }
    for (const auto& [entry, bytes] : leaves) section.append(bytes).resize(rounded_up(section.size(), 8));
    return section;
}

}  // namespace

Resources resources_of(std::string_view program) {
    const PeSection where = PeLayout(program).resources;
    const std::string_view section = program.substr(where.place, where.size_in_file);
    Resources resources;
    for (const auto& [type, numbers] : read_directory(section, 0)) {
        for (const auto& [number, languages] : read_directory(section, numbers)) {
            const size_t leaf = read_directory(section, languages).front().second;
            ByteReader in{section};
            in.take(little_endian_at<4>(section, leaf) - where.address);
            resources[ResourceType{type}][number] = in.take(little_endian_at<4>(section, leaf + 4));
        }
    }
    return resources;
}

// Nothing but the headers says where the relocations are, so they can move to make room.
std::string with_resources(std::string_view program, const Resources& resources) {
    const PeLayout layout(program);
    const size_t in_memory = layout.field<4>(pe_field::section_alignment);
    PeSection first = layout.resources, last = layout.relocations;
    std::string section = resource_section(resources, first.address);
    first.size = section.size();
    first.size_in_file = rounded_up(first.size, layout.field<4>(pe_field::file_alignment));
    section.resize(first.size_in_file);
    last.address = first.address + rounded_up(first.size, in_memory);
    last.place = first.place + first.size_in_file;

    std::string changed(program);
    changed.replace(first.place, layout.resources.size_in_file, section);
    const auto set = [&](size_t place, std::initializer_list<uint64_t> numbers) {
        changed.replace(place, 4 * numbers.size(), little_endian<4>(numbers));
    };
    for (const PeSection& each : {first, last})
        set(each.header + 8, {each.size, each.address, each.size_in_file, each.place});
    set(layout.start + pe_field::resource_table, {first.address, first.size});
    set(layout.start + pe_field::relocation_table, {last.address});
    set(layout.start + pe_field::image_size, {last.address + rounded_up(last.size, in_memory)});
    set(layout.start + pe_field::data_size,
        {layout.field<4>(pe_field::data_size) + first.size_in_file - layout.resources.size_in_file});
    set(layout.start + pe_field::checksum,
        {0});  // Windows asks for one only of drivers and system libraries.
    return changed;
}

}  // namespace mote
