#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

// Runs the script on a machine that has no package, and whose apt-get fails once at each job with `error`.
Workspace::Result install_after(const Workspace& here, const std::string& error) {
    here.write("bin/dpkg-query", "#!/bin/sh\nexit 1\n");
    here.write("bin/sudo", "#!/bin/sh\nexec \"$@\"\n");
    here.write("bin/sleep", "#!/bin/sh\n");
    here.write("bin/apt-get",
               "#!/bin/sh\ncase $* in *update*) job=update ;; *) job=install ;; esac\n"
               "[ -e tried-$job ] && echo $job >>done && exit\n"
               "touch tried-$job; echo " +
                   for_shell(error) + " >&2; exit 100\n");
    return here.shell("chmod +x bin/*; PATH=$PWD/bin:$PATH " + for_shell(MOTE_SOURCE_DIR) +
                      "/tools/dev/install-packages web");
}

}  // namespace

TEST_CASE("installing packages waits for apt's locks") {
    const Workspace here;
    CHECK(install_after(here, "E: Could not get lock /var/lib/apt/lists/lock").exit == 0);
    CHECK(here.read("done") == "update\ninstall\n");
}

TEST_CASE("installing packages stops at any other error") {
    const Workspace here;
    const Workspace::Result run = install_after(here, "E: Unable to locate package");
    CHECK(run.exit != 0);
    CHECK(contains(run.errors, "Unable to locate package"));
}
