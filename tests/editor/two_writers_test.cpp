// An editor beside another editor, or an import, on the same cart.
#include <doctest/doctest.h>

#include <filesystem>
#include <future>

#include "runtime/platform/file_lock.hpp"
#include "tests/support/workspace.hpp"
#include "tools/editor/editing/draft.hpp"

using namespace mote;
using namespace mote::editor;

namespace {

struct SharedCart : Workspace {
    std::string cart = write("game.cart", "mote cart 1\n== code ==\nx = 1\n");

    static void add_sprite(Draft& draft, const std::string& name) {
        draft.edit().add(Kind::sprite, name);
        draft.commit();
        draft.back_up();
    }
    void edit_with(const std::string& keys) const {
        write("keys", keys);
        CHECK(mote("edit game.cart --headless --input keys").exit == 0);
    }
    void restore_and_save() const { edit_with("0 type=r\n1 type=%13\n"); }
    void leave_two_backups() const {
        Draft one(cart), two(cart);
        add_sprite(one, "cat");
        add_sprite(two, "dog");
    }
    bool has_sprite(const std::string& name) const { return contains(read_file(cart), "sprite " + name); }
    std::string backups() const { return shell("ls | grep unsaved").output; }
};

}  // namespace

TEST_CASE_FIXTURE(SharedCart, "the unsaved work of two editors is kept, and each can be restored") {
    leave_two_backups();
    restore_and_save();
    CHECK(has_sprite("cat") != has_sprite("dog"));
    restore_and_save();
    CHECK((has_sprite("cat") && has_sprite("dog")));
    CHECK(backups() == "");
}

TEST_CASE_FIXTURE(SharedCart, "when one editor's work is discarded, the other's is offered") {
    leave_two_backups();
    edit_with("0 type=d\n2 type=r\n3 type=%13\n");
    CHECK(has_sprite("cat") != has_sprite("dog"));
    CHECK(backups() == "");
}

TEST_CASE_FIXTURE(SharedCart,
                  "an editor is not offered a running one's work, and its save leaves that alone") {
    {
        Draft running(cart);
        add_sprite(running, "cat");
        edit_with("0 type=%0e\n1 type=dog%0d\n2 type=%13\n");
        CHECK(has_sprite("dog"));
    }
    restore_and_save();
    CHECK((has_sprite("cat") && has_sprite("dog")));
}

#ifndef _WIN32  // There a backup cannot be deleted while its editor runs.
TEST_CASE_FIXTURE(SharedCart, "a backup that is deleted is written again, and over no other") {
    {
        Draft one(cart), two(cart);
        add_sprite(one, "cat");
        std::filesystem::remove(one.backup_path());
        add_sprite(two, "dog");
        one.back_up();
    }
    CHECK(contains(read("game.cart.unsaved").value(), "dog"));
    CHECK(contains(read("game.cart.2.unsaved").value(), "cat"));
}
#endif

TEST_CASE_FIXTURE(SharedCart, "a save waits for an import, and keeps what that adds") {
    Draft draft(cart);
    add_sprite(draft, "cat");
    std::future<bool> save;
    {
        const FileLock lock(cart);
        const std::string before = read_file(cart);
        save = std::async(std::launch::async, [&] { return draft.save(); });
        save.wait_for(std::chrono::milliseconds(200));
        write_file(cart, before + "== sprite dog ==\n1\n");
    }
    CHECK(save.get());
    CHECK((has_sprite("cat") && has_sprite("dog")));
}

TEST_CASE_FIXTURE(SharedCart, "unsaved work from version 0.1.0 is restored") {
    shell("cp '" MOTE_SOURCE_DIR "/tests/frozen/unsaved/'* .");
    const std::string backup = read("game.cart.unsaved").value();
    restore_and_save();
    CHECK(has_sprite("hero"));
    CHECK(backup.ends_with(read_file(cart)));
}
