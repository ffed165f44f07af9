// Lets a run end in good order when the process is told to stop.
#pragma once

namespace mote {

// From now on, an interrupt, a termination or a hang-up only asks to quit, however often it comes: `timeout`
// and a closing terminal each send two. The way out of a stuck process is another interrupt, two seconds or
// more after the first signal.
void catch_quit_signals();
bool is_asked_to_quit();

// Asks to quit because the display has gone, which counts as a hang-up.
void note_lost_display();

// What to do before that later interrupt ends the process, or null. It must be safe in a signal handler.
void before_forced_exit(void (*clean_up)());

// If a signal was caught, ends the process as it would have, so that a shell or CI sees that it did.
void pass_on_quit_signal();

}  // namespace mote
