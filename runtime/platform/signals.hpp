// Lets a run end in good order when the process is told to stop.
#pragma once

namespace mote {

// From now on, SIGINT, SIGTERM and SIGHUP only set is_asked_to_quit. A repeat does no more, since `timeout`
// and a closing terminal each send two signals. A stuck process can still be ended by a SIGINT that comes two
// seconds or more after the first signal. On Windows, Ctrl+C and Ctrl+Break count as SIGINT, and the closing
// of the console as a hang-up.
void catch_quit_signals();
bool is_asked_to_quit();

// Asks to quit because the display or the reader of the output has gone, which counts as a hang-up.
void note_lost_display();

// Sets a function to call before such a forced exit, or none if null. It must be safe in a signal handler.
void before_forced_exit(void (*clean_up)());

// If a quit signal was caught, raises it again to end the process, so that a shell or CI sees the cause.
void pass_on_quit_signal();

}  // namespace mote
