// CMake wants a source for the shared library. All its code comes from the static one.
#include <crumple.h>
