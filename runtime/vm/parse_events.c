#include "runtime/vm/parse_events.h"

const char* mote_read_for_listener(struct lua_State* thread, void* listener, size_t* size) {
    (void)thread;
    mote_ParseListener* source = listener;
    *size = source->size;
    source->size = 0;
    return source->text;
}
