// A cart that is being edited: its content, its undo history, its file, and the backup that survives a crash.
#pragma once

#include <deque>
#include <memory>

#include "tools/editor/editing/backup.hpp"
#include "tools/editor/editing/cart_file.hpp"

namespace mote::editor {

// The functions that touch the disk throw CartError or FileError, and no work is lost when they do.
class Draft {
public:
    // A path with no file starts a new cart.
    explicit Draft(const std::string& path);

    const std::string& path() const { return file_->path; }
    const Content& content() const { return content_; }
    const Assets& samples() const { return file_->samples; }
    std::string bytes() const { return committed_.layout->with(content_); }
    bool is_unsaved() const { return is_gone_ || content_ != file_->content; }
    bool is_gone() const { return is_gone_; }  // The file has been deleted from outside.

    // All edits up to a commit are one step of undo.
    Content& edit();
    void commit();
    bool undo() { return travel(past_, future_); }
    bool redo() { return travel(future_, past_); }

    // Merges in what other programs have saved to the file, and returns whether there was anything. It may
    // leave a conflict to be settled.
    bool follow_file();
    // The name of an asset that has changed both here and in the file, or empty if there is no conflict.
    const std::string& conflict() const { return conflict_; }
    void settle(Side side);
    // False if a conflict has to be settled first.
    bool save();

    // Unsaved work is kept in a file beside the cart. `patience` is as for Backup::write.
    const std::string& backup_path() const { return backup_.path(); }
    void back_up(std::chrono::milliseconds patience = std::chrono::minutes(1));
    bool has_backup() const { return backup_.is_on_disk(); }
    // Takes work that an editor has left behind, to be restored or dropped. False if there is none.
    bool adopt_backup() { return backup_.adopt(); }
    void restore_backup();
    void drop_backup();

private:
    struct Step {
        Content content;
        // The version of the file that the content is written into. Keeping it means that undoing past a save
        // also brings back the comments of a deleted asset.
        std::shared_ptr<const CartFile> layout;
    };

    bool travel(std::deque<Step>& from, std::deque<Step>& to);
    void take_up(CartFile theirs);
    void start_from(CartFile file);

    Backup backup_;
    std::shared_ptr<const CartFile> file_;  // As it was last read or written.
    Content content_;
    Step committed_;
    std::deque<Step> past_;
    std::deque<Step> future_;
    bool is_on_disk_ = false;
    bool is_gone_ = false;
    bool is_touched_ = false;
    bool is_backed_up_ = true;

    std::optional<CartFile> incoming_;
    Choices choices_;
    std::string conflict_;
};

}  // namespace mote::editor
