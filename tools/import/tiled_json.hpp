// Reads the values of Tiled's files. Its XML is first put in the shape of its JSON, so that one reader serves
// both.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/base/file_error.hpp"

namespace mote::tiled {

using Json = nlohmann::json;

constexpr int largest_number = 1 << 20;

// This and the functions below throw what `reading` catches.
[[noreturn]] void refuse(const std::string& cause);

Json parse(std::string_view text);

int64_t number_from(std::string_view text, std::string_view what, int64_t least, int64_t most);

// What is missing is empty or 0, unless `if_missing` says otherwise.
std::string text_in(const Json& object, const char* key);
int number_in(const Json& object, const char* key, int least = 0);
double decimal_in(const Json& object, const char* key, double if_missing);
bool flag_in(const Json& object, const char* key, bool if_missing);
std::optional<uint32_t> colour_in(const Json& object, const char* key);
const Json& list_in(const Json& object, const char* key);
// `from` is the path of the file that names it.
std::string path_in(const Json& object, const char* key, const std::string& from);

// Calls `read`, and turns any parsing error into a FileError that names `path`.
template <class Read>
auto reading(const std::string& path, Read read) {
    try {
        return read();
    } catch (const std::invalid_argument& error) {
        throw FileError(path, error.what());
    } catch (const Json::exception& error) {
        const std::string message = error.what();  // It starts with "[json.exception.name] ".
        throw FileError(path, "this is not as Tiled writes it: " + message.substr(message.find(' ') + 1));
    }
}

}  // namespace mote::tiled
