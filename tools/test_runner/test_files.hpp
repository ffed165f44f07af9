// The calls of a test that read and write input files and states.
#pragma once

#include "tools/test_runner/test_run.hpp"

namespace mote::test_files {

void replay(TestRun& run, Value file);
void record(TestRun& run, Value file);
void load_state(TestRun& run, Value file);
void save_state(TestRun& run, Value file);

}  // namespace mote::test_files
