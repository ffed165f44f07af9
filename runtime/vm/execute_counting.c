// A second copy of the interpreter, which counts down to a pause before every step. Choosing between the two
// inside one copy would take a register from it, and make every ordinary run a twentieth slower.
#define EXECUTE mote_execute_counting
#define COUNTS_STEPS 1

#include "runtime/vm/execute.c"
