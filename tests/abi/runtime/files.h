// The assets of the combined scene, as files in the working folder.
#ifndef FILES_H
#define FILES_H

#include "../../../samples/scenes/c/together.h"

#define EACH_ASSET(DO, it)                                                                         \
    DO(cloth, "banner", (it)->cloth_assets[BANNER]);                                               \
    DO(cloth, "awning", (it)->cloth_assets[AWNING]);                                               \
    DO(cloth, "cape", (it)->cloth_assets[CAPE]);                                                   \
    DO(destructible, "wall", (it)->wall_asset);                                                    \
    DO(destructible, "sign", (it)->sign_asset);                                                    \
    DO(soft, "jelly", (it)->jelly_asset);                                                          \
    DO(ragdoll, "person", (it)->person);                                                           \
    DO(chain, "ponytail", (it)->ponytail)

static char contents[1 << 20];

static inline uint64_t read_contents(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) perror(path), exit(EXIT_FAILURE);
    const size_t size = fread(contents, 1, sizeof contents, file);
    fclose(file);
    return size;
}

#define LOAD(kind, name, asset)                                                                    \
    MUST(crumple_##kind##_asset_load(contents, read_contents(name "." #kind), &(asset)))

static inline void load_assets(Together *it) { EACH_ASSET(LOAD, it); }

#endif
