#pragma once

#include <string>
#include <utility>

#include "runtime/session/save_store.hpp"

namespace mote {

// Saves as files under a folder, which is made at the first write. Its calls throw FileError.
class SaveFolder : public SaveStore {
public:
    explicit SaveFolder(std::string path) : path_(std::move(path)) {}

    std::optional<std::string> read(const std::string& name) override;
    void write(const std::string& name, const std::string& bytes) override;
    void remove(const std::string& name) override;
    std::vector<std::string> list(const std::string& folder) override;
    void with_lock(const std::string& name, const std::function<void()>& work) override;

    const std::string& path() const { return path_; }

    // Where a file of the folder is. Refuses a name that leads through a link, since a save folder may come
    // with a stranger's cart.
    std::string path_of(const std::string& name) const;

private:
    std::string path_;
};

}  // namespace mote
