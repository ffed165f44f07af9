// Changes the resources of a 64-bit Windows program, by Microsoft's description of the PE format.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace mote {

enum class ResourceType : uint32_t { icon = 3, icon_group = 14, version = 16, manifest = 24 };

// By type, and then by number.
using Resources = std::map<ResourceType, std::map<uint32_t, std::string>>;

// Both throw BadData unless the program is as MinGW links it: with resources that go by number, in a section
// that only the relocations follow.
Resources resources_of(std::string_view program);
std::string with_resources(std::string_view program, const Resources& resources);

}  // namespace mote
