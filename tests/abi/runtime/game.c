// The sample that uses every system, with its assets from files.
#include "files.h"

#define GET_ASSETS load_assets
#include "../../../samples/c/game.c"
