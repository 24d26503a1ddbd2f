// The process's own time, which others on the machine disturb less than they do the wall clock's.
#include <time.h>

static inline double now_ms(void) { return 1e3 * (double)clock() / CLOCKS_PER_SEC; }
