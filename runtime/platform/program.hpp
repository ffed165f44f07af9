// What a program does first and last, so that the rest of it is the same on every system.
#pragma once

#include <string>
#include <vector>

namespace mote {

// The first call of every main. It makes the standard streams carry bytes as they are, and lends a Windows
// program that has no console that of the shell which started it. Returns the words of the command line in
// UTF-8, with the program's name first.
std::vector<std::string> start_program(int argc, char** argv);

// Call before ending in failure. A Windows program that was started by a double click has no standard error,
// so this shows what write_error was given in a message box, and waits for it to be closed. Otherwise it does
// nothing.
void show_unseen_errors(const std::string& title);

}  // namespace mote
