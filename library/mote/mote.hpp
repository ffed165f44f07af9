// The library's one public header. docs/guide/embedding.md lists the names that are promised to last; the
// headers below hold others too, and may move.
#pragma once

#include "api/api.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/console/console.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "runtime/session/save_writer.hpp"
