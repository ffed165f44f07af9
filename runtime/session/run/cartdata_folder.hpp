#pragma once

#include "runtime/session/disk/save_folder.hpp"

namespace mote {

// A save folder in which only cartdata is kept. The saves of cstore last for the run.
class CartdataFolder : public SaveStore {
public:
    explicit CartdataFolder(std::string path) : folder_(std::move(path)) {}

    std::optional<std::string> read(const std::string& name) override { return store_of(name).read(name); }
    void write(const std::string& name, const std::string& bytes) override {
        store_of(name).write(name, bytes);
    }
    void remove(const std::string& name) override { store_of(name).remove(name); }
    std::vector<std::string> list(const std::string& folder) override {
        return store_of(folder).list(folder);
    }
    void with_lock(const std::string& name, const std::function<void()>& work) override {
        store_of(name).with_lock(name, work);
    }

private:
    SaveStore& store_of(const std::string& name) {
        return name.starts_with("cdata/") ? static_cast<SaveStore&>(folder_) : memory_;
    }

    SaveFolder folder_;
    MemorySaveStore memory_;
};

}  // namespace mote
