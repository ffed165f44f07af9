#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mote {

// Where the files of saves are kept: a folder, a browser's storage, or memory. A name is a path with forward
// slashes. Any call may throw std::runtime_error.
class SaveStore {
public:
    virtual ~SaveStore() = default;

    virtual std::optional<std::string> read(const std::string& name) = 0;
    // The file is replaced whole, or not at all.
    virtual void write(const std::string& name, const std::string& bytes) = 0;
    virtual void remove(const std::string& name) = 0;
    // The names of all files under a folder, which has a final slash. They are sorted.
    virtual std::vector<std::string> list(const std::string& folder) = 0;

    // Runs `work` while no other play can change the file.
    virtual void with_lock(const std::string& /*name*/, const std::function<void()>& work) { work(); }
};

class MemorySaveStore : public SaveStore {
public:
    std::optional<std::string> read(const std::string& name) override {
        const auto file = files.find(name);
        return file != files.end() ? std::optional(file->second) : std::nullopt;
    }
    void write(const std::string& name, const std::string& bytes) override { files[name] = bytes; }
    void remove(const std::string& name) override { files.erase(name); }
    std::vector<std::string> list(const std::string& folder) override {
        std::vector<std::string> names;
        for (const auto& [name, bytes] : files) {
            if (name.starts_with(folder)) names.push_back(name);
        }
        return names;
    }

    std::map<std::string, std::string> files;
};

}  // namespace mote
