#include "runtime/hosts/web/browser_store.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "runtime/base/base64.hpp"
#include "runtime/base/text.hpp"

#ifdef __EMSCRIPTEN__
#define FROM_PAGE(name) __attribute__((import_module("store"), import_name(name)))
#else
#define FROM_PAGE(name)
#endif

// page_read and page_names return null, or a text that must be freed. page_write and page_remove return
// whether they succeeded.
extern "C" {
FROM_PAGE("read") char* page_read(const char* name);
FROM_PAGE("names") char* page_names();  // One to a line.
FROM_PAGE("write") bool page_write(const char* name, const char* text);
FROM_PAGE("remove") bool page_remove(const char* name);
}

namespace mote {
namespace {

std::optional<std::string> take_text(char* text) {
    if (text == nullptr) return std::nullopt;
    std::string copy = text;
    std::free(text);
    return copy;
}

void check(bool has_succeeded, const std::string& name) {
    if (!has_succeeded) throw std::runtime_error(name + ": the browser's storage is full or forbidden");
}

}  // namespace

// Text that is not base64 is returned as it is, so that it is kept as a damaged save.
std::optional<std::string> BrowserStore::read(const std::string& name) {
    const auto text = take_text(page_read(name.c_str()));
    return text ? std::optional(from_base64(*text).value_or(*text)) : std::nullopt;
}

void BrowserStore::write(const std::string& name, const std::string& bytes) {
    check(page_write(name.c_str(), to_base64(bytes).c_str()), name);
}

void BrowserStore::remove(const std::string& name) {
    check(page_remove(name.c_str()), name);
}

std::vector<std::string> BrowserStore::list(const std::string& folder) {
    const std::string lines = take_text(page_names()).value_or("");
    std::vector<std::string> names;
    for (const std::string_view name : split_at(lines, '\n')) {
        if (name.starts_with(folder)) names.emplace_back(name);
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace mote
