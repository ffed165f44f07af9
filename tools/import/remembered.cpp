#include "tools/import/remembered.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/base/hash.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "runtime/session/run/cart_backup.hpp"
#include "tools/import/remembered_list.hpp"

namespace mote {
namespace {

// Runs the cart only when it is first asked.
std::function<int()> rate_when_asked(const CartFile& cart, const RateFinder& find_rate) {
    return [&, rate = 0]() mutable { return rate = rate > 0 ? rate : find_rate(cart); };
}

// The files of one remembered import, and the hash of its options and of all that has been read.
class RememberedSources {
public:
    RememberedSources(const std::string& cart_path, const std::string& root, const RememberedImport& import,
                      FileWatcher* watcher = nullptr)
        : files_(cart_path),
          root_(files_.root_for(cart_path, root)),
          path_(path_text(to_path(cart_path).parent_path() / to_path(import.request.file))),
          watcher_(watcher),
          hash_(hash_of(to_text({"", import.request.flags}))) {}

    const std::string& path() const { return path_; }
    std::string hash() const { return fmt::format("{:08x}", static_cast<uint32_t>(hash_ ^ hash_ >> 32)); }

    std::string read(const std::string& path) {
        if (!files_.is_inside(path, root_))
            throw FileError(path,
                            "a remembered import reads only files in the cart's folder, or under --root");
        files_.watch(watcher_, path);
        if (!files_.is_file(path)) throw FileError(path, "there is no such file");
        std::string bytes = read_file(path);
        // Git may change the line ends of a map.
        hash_ = hash_of(bytes.find('\0') == std::string::npos ? decode_text(bytes) : bytes, hash_);
        return bytes;
    }

    std::vector<std::string> import_into(CartFile& cart, const ImportOptions& options,
                                         const RateFinder& find_rate) {
        return import_file(
            cart, path_, options,
            {[this](const std::string& path) { return read(path); }, rate_when_asked(cart, find_rate)});
    }

private:
    FileTree files_;
    std::string root_;
    std::string path_;
    FileWatcher* watcher_;
    uint64_t hash_;
};

// An import may add lines above the list, so the line of this one is looked up afterwards.
void note_hash(CartFile& cart, size_t index, const std::string& hash) {
    RememberedImport import = read_remembered(cart).at(index);
    if (std::exchange(import.hash, hash) != hash) write_remembered(cart, import);
}

// What an import writes. Of two that write the same, only the later is remembered. The file's extension
// stands for its kind, since the file may be gone.
std::string target_of(const RememberedImport& import, bool has_only_sheet) {
    const ImportOptions& options = import.options;
    if (options.is_label) return "label";
    if (const Point place = options.place_in_sheet.value_or(Point{});
        options.place_in_sheet || has_only_sheet)
        return fmt::format("sheet at {},{}", place.x, place.y);
    static const std::map<std::string, std::string> kinds = {
        {".png", "sprite"}, {".bmp", "sprite"},      {".gif", "sprite"},
        {".ase", "sprite"}, {".aseprite", "sprite"}, {".tmx", "map"},
        {".tmj", "map"},    {".json", "map"},        {".xml", "map"}};
    const auto kind = kinds.find(lower_case(path_text(to_path(import.request.file).extension())));
    return (kind != kinds.end() ? kind->second : "sample") + " " + asset_name(import.request.file, options);
}

std::optional<RememberedImport> find_rival(const CartFile& cart, const RememberedImport& import) {
    const std::vector<RememberedImport> all = read_remembered(cart);
    const bool has_only_sheet = !all.empty() && goes_into_sheet(cart, {});
    for (const RememberedImport& other : all)
        if (target_of(other, has_only_sheet) == target_of(import, has_only_sheet)) return other;
    return std::nullopt;
}

RememberedImport as_remembered(const CartFile& cart, const ImportRequest& request) {
    // The file's own name is kept, even if it is a link.
    const auto real_folder_of = [](const std::string& path) {
        return to_path(canonical_path(folder_of(path) + "."));
    };
    const auto folder = real_folder_of(request.file).lexically_proximate(real_folder_of(cart.path));
    return {{tidy_path(folder / to_path(request.file).filename()), request.flags}, parse_options(request)};
}

// Does an import unless its sources are as they were. Which files a map needs is known only from importing
// it.
std::vector<std::string> import_if_changed(CartFile& cart, const RememberedImport& import, size_t index,
                                           RememberedSources sources, const RateFinder& find_rate) {
    RememberedSources first_alone = sources;
    first_alone.read(sources.path());
    if (first_alone.hash() == import.hash) return {};

    CartFile changed = cart;
    std::vector<std::string> done;
    try {
        done = sources.import_into(changed, import.options, find_rate);
    } catch (const std::runtime_error&) {
        if (sources.hash() != import.hash) throw;
    }
    if (sources.hash() == import.hash) return {};
    note_hash(changed, index, sources.hash());
    cart = std::move(changed);
    return done;
}

}  // namespace

std::vector<std::string> import_once(CartFile& cart, const ImportRequest& request,
                                     const RateFinder& find_rate) {
    const RememberedImport import = as_remembered(cart, request);
    const auto read = [](const std::string& path) { return read_file(path); };
    std::vector<std::string> done =
        import_file(cart, request.file, import.options, {read, rate_when_asked(cart, find_rate)});
    if (const auto rival = find_rival(cart, import);
        rival && to_text(rival->request) != to_text(import.request))
        done.push_back("the cart still remembers " + to_text(rival->request) + "; --remember replaces that");
    return done;
}

std::vector<std::string> import_and_remember(CartFile& cart, const ImportRequest& request,
                                             const std::string& root, const RateFinder& find_rate) {
    RememberedImport import = as_remembered(cart, request);
    RememberedSources sources(cart.path, root, import);
    CartFile changed = cart;
    std::vector<std::string> done = sources.import_into(changed, import.options, find_rate);
    import.hash = sources.hash();
    if (const auto rival = find_rival(changed, import)) import.line = rival->line;
    write_remembered(changed, import);
    cart = std::move(changed);
    done.push_back("remembered " + to_text(import.request));
    return done;
}

std::vector<std::string> import_remembered(CartFile& cart, const std::string& root,
                                           const RateFinder& find_rate) {
    CartFile changed = cart;
    std::vector<std::string> done;
    for (size_t index = 0; const RememberedImport& import : read_remembered(cart)) {
        RememberedSources sources(cart.path, root, import);
        std::ranges::move(sources.import_into(changed, import.options, find_rate), std::back_inserter(done));
        note_hash(changed, index++, sources.hash());
    }
    if (done.empty())
        throw FileError(cart.path, "the cart remembers no import; name a file, with --remember to keep it");
    cart = std::move(changed);
    return done;
}

std::string ImportFollower::operator()(const std::string& cart_path, const std::string& root,
                                       FileWatcher& sources) {
    if (FileTree(cart_path).is_zip() || is_stream(cart_path)) return "";
    sources.watch(cart_path);  // Its list may change.
    std::set<std::string> failures;
    try {
        follow(cart_path, root, sources, failures);
    } catch (const std::runtime_error& error) {
        failures.insert(error.what());
    }
    std::string news;
    for (const std::string& failure : failures) {
        if (told_.contains(failure)) continue;
        write_error(failure);
        news = "not imported: " +
               replace_all(failure, folder_of(cart_path).empty() ? "./" : folder_of(cart_path), "");
    }
    told_ = std::move(failures);
    return news;
}

void ImportFollower::follow(const std::string& cart_path, const std::string& root, FileWatcher& sources,
                            std::set<std::string>& failures) {
    // The watcher of the cart itself reports one that is missing.
    if (!is_game_file(cart_path) || read_remembered({cart_path, read_file(cart_path)}).empty()) return;

    const FileLock lock(cart_path, std::chrono::seconds(5));
    const std::string before = read_file(cart_path);
    CartFile cart{cart_path, before};
    std::vector<std::string> done;
    for (size_t index = 0; const RememberedImport& import : read_remembered(cart)) {
        if (is_asked_to_quit()) break;
        try {
            for (const std::string& line :
                 import_if_changed(cart, import, index++, {cart_path, root, import, &sources}, find_rate_))
                done.push_back(import.request.file + ": " + line);
        } catch (const std::runtime_error& error) {
            failures.insert(error.what());
        }
    }
    if (cart.bytes == before) return;

    refuse_read_only(cart_path);
    // The import may replace what was edited in the cart since this run last wrote it.
    if (hash_of(before) != last_written_) {
        if (const auto copy = back_up(cart_path, cart.bytes, data_folder_))
            done.push_back(cart_path + ": the file that was there is kept as " + *copy);
    }
    write_file(cart_path, cart.bytes);
    last_written_ = hash_of(cart.bytes);
    for (const std::string& line : done) write_error(line);
}

}  // namespace mote
