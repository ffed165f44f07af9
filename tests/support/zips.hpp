// Zips for tests, which other people's programs write.
#pragma once

#include <doctest/doctest.h>

#include "tests/support/workspace.hpp"

namespace mote {

// Runs Python with `z` open on the zip. `put(name, code)` adds a .p8 with that code, or else the text itself.
inline std::string python_zip(const Workspace& here, const std::string& name, const std::string& script) {
    here.write(".zip.py", R"(
import sys, warnings, zipfile
from zipfile import ZipInfo
warnings.simplefilter("ignore")
def p8(code): return "pico-8 cartridge\nversion 43\n__lua__\n" + code + "\n"
def put(name, text): z.writestr(name, p8(text) if name.lower().endswith(".p8") else text)
def patch(old, new):
    z.close()
    data = open(sys.argv[1], "rb").read()
    assert old in data
    open(sys.argv[1], "wb").write(data.replace(old, new))
z = zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED)
)" + script + "\nz.close()\n");
    const auto result = here.shell("python3 .zip.py " + for_shell(name));
    REQUIRE_MESSAGE(result.exit == 0, result.errors);
    return here.path(name);
}

}  // namespace mote
