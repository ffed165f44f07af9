#include "runtime/platform/processor.hpp"

#ifdef __linux__
#include <sched.h>
#endif

namespace mote {

void pin_to_one_processor() {
#ifdef __linux__
    cpu_set_t processors;
    CPU_ZERO(&processors);
    CPU_SET(sched_getcpu(), &processors);
    sched_setaffinity(0, sizeof processors, &processors);
#endif
}

}  // namespace mote
