// Snapshots and assets, as bytes.
#include "support.h"

typedef struct Bytes {
    unsigned char data[1 << 16];
    uint64_t size;
} Bytes;

static Bytes snapshot, file;

static void save(CrumpleWorld world) {
    OK(crumple_world_save(world, snapshot.data, sizeof snapshot.data, &snapshot.size));
}

static CrumpleResult restore(CrumpleWorld world) {
    return crumple_world_restore(world, snapshot.data, snapshot.size);
}

static void a_restore_undoes_creation_and_removal(void) {
    const Scene scene = make_scene(NULL, 2);
    uint32_t events;
    step(scene.world, 10);
    save(scene.world);
    step(scene.world, 10);
    const uint64_t wanted = hash_of(scene.world);

    OK(crumple_cloth_destroy(scene.world, scene.cloth));
    const CrumpleCloth later = add_cloth(scene.world, scene.asset);
    OK(crumple_world_step(scene.world, 1, CRUMPLE_STAGE_ALL));
    OK(restore(scene.world));
    step(scene.world, 10);

    EXPECT(hash_of(scene.world) == wanted);
    OK(crumple_world_read_events(scene.world, NULL, 0, 0, &events, NULL));
    EXPECT(events == 0);
    EXPECT(add_cloth(scene.world, scene.asset).id != later.id);
    FAILS(crumple_cloth_destroy(scene.world, later), INVALID_HANDLE, "cloth");
    OK(crumple_cloth_destroy(scene.world, scene.cloth));
}

static void a_cosmetic_cloth_is_neither_hashed_nor_restored(void) {
    const Scene scene = make_scene(NULL, 1);
    const uint64_t before = hash_of(scene.world);
    CrumpleClothDesc desc = describe_cloth(scene.asset);
    CrumpleCloth cosmetic;
    save(scene.world);
    desc.flags = CRUMPLE_OBJECT_COSMETIC;
    OK(crumple_cloth_create(scene.world, &desc, &cosmetic));
    EXPECT(hash_of(scene.world) == before);
    OK(restore(scene.world));
    OK(crumple_cloth_destroy(scene.world, cosmetic));
}

static void a_snapshot_finds_its_asset_by_content(void) {
    const Scene scene = make_scene(NULL, 1);
    CrumpleWorld world;
    CrumpleClothAsset asset;
    step(scene.world, 10);
    const uint64_t wanted = hash_of(scene.world);
    save(scene.world);
    OK(crumple_cloth_asset_save(scene.asset, file.data, sizeof file.data, &file.size));
    OK(crumple_shutdown());

    OK(crumple_world_create(NULL, &world));
    FAILS(restore(world), MISSING_ASSET, "asset");
    OK(crumple_cloth_asset_load(file.data, file.size, &asset));
    OK(restore(world));
    EXPECT(hash_of(world) == wanted);
}

static void a_buffer_that_is_too_small_is_left_alone(void) {
    const Scene scene = make_scene(NULL, 1);
    uint64_t asked, needed;
    OK(crumple_world_save(scene.world, NULL, 0, &asked));
    memset(snapshot.data, 0xAB, sizeof snapshot.data);
    FAILS(crumple_world_save(scene.world, snapshot.data, asked - 1, &needed), BUFFER_TOO_SMALL,
          "capacity");
    EXPECT(needed == asked && all_bytes(snapshot.data, sizeof snapshot.data, 0xAB));
    // At an odd address, as inside a packet.
    OK(crumple_world_save(scene.world, snapshot.data + 1, asked, &needed));
    EXPECT(snapshot.data[asked + 1] == 0xAB);
    OK(crumple_world_restore(scene.world, snapshot.data + 1, asked));
}

static void damaged_bytes_are_refused(void) {
    const Scene scene = make_scene(NULL, 1);
    CrumpleClothAsset asset;
    save(scene.world);
    OK(crumple_cloth_asset_save(scene.asset, file.data, sizeof file.data, &file.size));
    step(scene.world, 1);
    const uint64_t before = hash_of(scene.world);

    FAILS(crumple_world_restore(scene.world, file.data, file.size), INVALID_DATA, "snapshot");
    FAILS(crumple_cloth_asset_load(snapshot.data, snapshot.size, &asset), INVALID_DATA, "asset");
    for (uint64_t at = 0; at < snapshot.size; at++) {
        FAILS(crumple_world_restore(scene.world, snapshot.data, at), INVALID_DATA, "snapshot");
        snapshot.data[at] ^= 4;
        const CrumpleResult result = restore(scene.world);
        EXPECT(result == CRUMPLE_ERROR_INVALID_DATA || result == CRUMPLE_ERROR_NEWER_VERSION);
        snapshot.data[at] ^= 4;
    }
    FAILS(crumple_cloth_asset_load(file.data, file.size - 1, &asset), INVALID_DATA, "asset");
    EXPECT(hash_of(scene.world) == before);
}

int main(void) {
    RUN(a_restore_undoes_creation_and_removal);
    RUN(a_cosmetic_cloth_is_neither_hashed_nor_restored);
    RUN(a_snapshot_finds_its_asset_by_content);
    RUN(a_buffer_that_is_too_small_is_left_alone);
    RUN(damaged_bytes_are_refused);
    return 0;
}
