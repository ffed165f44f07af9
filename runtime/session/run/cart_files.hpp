#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/run/file_places.hpp"
#include "runtime/session/run/recent_video.hpp"

namespace mote {

// Writes the files that a cart asks for: printh logs, captures, and the carts of cstore, save and export. A
// write that fails is reported once, and the game goes on.
class CartFiles {
public:
    using Reporter = std::function<void(const std::string& line)>;
    using Writer = std::function<void(const std::string& path)>;

    struct Options {
        FilePlace place = FilePlace::save_folder;
        std::string desktop{};
        std::string home{};  // Holds backups/; by default, the data folder does.
        std::optional<int> screenshot_scale{};
        std::optional<int> gif_scale{};
        std::optional<int> gif_seconds{};
        // The bytes of the .png or .wav that an export_cart event asks for. Without it, those are not
        // written.
        std::function<std::string(const Event&)> export_asset{};
    };

    // What is meant for an empty save folder is thrown away. `scale` is that of captures which choose none.
    CartFiles(std::string save_folder, int scale, Reporter report, Options options);
    ~CartFiles() { flush(); }

    // Carries out an event that needs no recording of the run, and ignores any other.
    void carry_out(const Event& event);

    // Does the same for a step's effects, and also records the video and sound that the cart may ask for.
    void follow(const Console& console, const std::vector<Event>& effects);
    void follow_jump(const Console& console, const History& history);
    // `carts` is null for a bundle, and must last until the next call, or the last flush.
    void follow_new_game(const std::string& cart_path, const std::string& root, DiskCarts* carts);

    // Logs and the bytes of cstore are gathered, and written only by this.
    void flush();

    // The first write that failed.
    const std::optional<std::string>& failure() const { return failure_; }

    // In these names, %d is the first free number. They give the path, or nothing.
    std::optional<std::string> save_screenshot(const FileName& name, const Picture& picture, int scale = 0);
    std::optional<std::string> save_video(const FileName& name, int scale = 0);
    std::optional<std::string> save_file(const FileName& name, const Writer& writer);

private:
    struct Log {
        std::string text;
        bool replaces_file = false;
    };

    struct Audio {
        int64_t first_frame;
        std::vector<int16_t> samples;
    };

    using StoredBytes = std::array<std::optional<uint8_t>, rom_size>;

    void save_audio(const FileName& name);
    std::optional<std::string> write(const FileName& name, const Writer& writer);
    void prepare_to_replace(const std::string& path);
    void keep_backup(const std::string& path);

    // written_carts.cpp
    void note_cart_data(const Event& event);
    void flush_cart_data();
    void export_cart(const Event& event);
    void write_cart_file(const std::string& path, const std::string& bytes);

    Options options_;
    FilePlaces places_;
    int scale_;
    Reporter report_;
    std::string first_cart_;  // Its file's name.
    DiskCarts* carts_ = nullptr;
    std::map<FileName, Log> logs_;
    std::map<std::string, StoredBytes> cart_data_;  // By Event::path.
    // The hash of what this run last wrote to each cart, which needs no backup.
    std::map<std::string, uint64_t> cart_hashes_;
    std::set<FileName> failed_;
    std::optional<std::string> failure_;
    RecentVideo video_;
    std::optional<Audio> audio_;
};

}  // namespace mote
