#pragma once

// These declarations are those of 5.5.
#define UE_VERSION_OLDER_THAN(Major, Minor, Patch) ((Major) * 100 + (Minor) > 505)
