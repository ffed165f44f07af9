// For the portable Linux build. libstdc++ and libzip call these two, which are all that would need
// glibc 2.36.
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

void arc4random_buf(void* buffer, size_t size) {
    for (size_t done = 0; done < size; ++done) {
        if (getentropy((char*)buffer + done, 1) != 0) abort();
    }
}

uint32_t arc4random(void) {
    uint32_t number = 0;
    arc4random_buf(&number, sizeof number);
    return number;
}
