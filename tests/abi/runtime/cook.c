// Writes the files that the other programs here load.
#include "files.h"

static void write_contents(const char *path, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(contents, 1, size, file) != size || fclose(file) != 0)
        perror(path), exit(EXIT_FAILURE);
}

#define SAVE(kind, name, asset)                                                                    \
    MUST(crumple_##kind##_asset_save(asset, contents, sizeof contents, &size)),                    \
        write_contents(name "." #kind, (size_t)size)

int main(void) {
    Together it;
    uint64_t size;
    cook_assets(&it);
    EACH_ASSET(SAVE, &it);
    return crumple_shutdown();
}
