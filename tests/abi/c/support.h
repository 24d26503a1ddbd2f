// What the C and C++ tests share: assertions, and a sheet to simulate.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <crumple.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif

static inline void expect(int holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: expected %s\nlast error: %s\n", file, line, what, crumple_last_error());
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}

static inline int failed_with(CrumpleResult result, CrumpleResult wanted, const char *words) {
    if (result != wanted) fprintf(stderr, "got %s\n", crumple_result_name(result));
    return result == wanted && strstr(crumple_last_error(), words) != NULL;
}

#define EXPECT(condition) expect(!!(condition), #condition, __FILE__, __LINE__)
#define NEAR(value, wanted, tolerance) EXPECT(fabs(1.0 * (value) - (wanted)) <= (tolerance))
#define OK(call) EXPECT((call) == CRUMPLE_OK)
// The call gives this error, with a message that holds these words.
#define FAILS(call, error, words) EXPECT(failed_with(call, CRUMPLE_ERROR_##error, words))
#define RUN(test) (puts(#test), test(), OK(crumple_shutdown()))
#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// A level square of 1 m, facing up, with its corner on the origin and its first row along x.
enum { SIDE = 9, VERTICES = SIDE * SIDE, INDICES = 6 * (SIDE - 1) * (SIDE - 1) };

typedef struct Sheet {
    float points[VERTICES][3];
    uint32_t indices[INDICES], pins[SIDE];
} Sheet;

static inline CrumpleInput input_of(const void *data, uint32_t count, uint32_t format) {
    const CrumpleInput view = {data, NULL, count, 0, format, 0};
    return view;
}

static inline CrumpleOutput output_of(void *data, uint32_t count, uint32_t format) {
    const CrumpleOutput view = {data, NULL, count, 0, format, 0};
    return view;
}

static inline CrumplePose pose_at(double x, double y, double z) {
    const CrumplePose pose = {{x, y, z}, {0, 0, 0, 1}};
    return pose;
}

// Fills in a sheet, and describes it with its first row pinned.
static inline CrumpleClothCookDesc describe_sheet(Sheet *sheet) {
    CrumpleClothCookDesc desc;
    uint32_t *next = sheet->indices;
    for (uint32_t i = 0; i < VERTICES; i++) {
        const uint32_t quad[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        const uint32_t column = i % SIDE, row = i / SIDE;
        sheet->points[i][0] = (float)column / (SIDE - 1);
        sheet->points[i][1] = 0;
        sheet->points[i][2] = (float)row / (SIDE - 1);
        if (row == 0) sheet->pins[i] = i;
        if (row == SIDE - 1 || column == SIDE - 1) continue;
        memcpy(next, quad, sizeof quad);
        next += COUNT(quad);
    }
    OK(crumple_cloth_cook_desc_init(&desc, sizeof desc));
    desc.positions = input_of(sheet->points, VERTICES, CRUMPLE_FORMAT_F32X3);
    desc.indices = input_of(sheet->indices, INDICES, CRUMPLE_FORMAT_U32);
    desc.pins = input_of(sheet->pins, SIDE, CRUMPLE_FORMAT_U32);
    return desc;
}

static inline CrumpleClothAsset cook_sheet(void) {
    Sheet sheet;
    CrumpleClothAsset asset;
    const CrumpleClothCookDesc desc = describe_sheet(&sheet);
    OK(crumple_cloth_asset_cook(&desc, &asset));
    return asset;
}

static inline CrumpleClothDesc describe_cloth(CrumpleClothAsset asset) {
    CrumpleClothDesc desc;
    OK(crumple_cloth_desc_init(&desc, sizeof desc));
    desc.asset = asset;
    return desc;
}

static inline CrumpleWorldDesc describe_world(void) {
    CrumpleWorldDesc desc;
    OK(crumple_world_desc_init(&desc, sizeof desc));
    return desc;
}

static inline CrumpleCloth add_cloth(CrumpleWorld world, CrumpleClothAsset asset) {
    CrumpleCloth cloth;
    const CrumpleClothDesc desc = describe_cloth(asset);
    OK(crumple_cloth_create(world, &desc, &cloth));
    return cloth;
}

// A world of sheets. `cloth` is the last of them.
typedef struct Scene {
    CrumpleWorld world;
    CrumpleClothAsset asset;
    CrumpleCloth cloth;
} Scene;

static inline Scene make_scene(const CrumpleWorldDesc *desc, int cloths) {
    Scene scene = {{0}, {0}, {0}};
    OK(crumple_world_create(desc, &scene.world));
    scene.asset = cook_sheet();
    while (cloths-- > 0) scene.cloth = add_cloth(scene.world, scene.asset);
    return scene;
}

static inline CrumpleResult step_once(CrumpleWorld world) {
    return crumple_world_step(world, 1.0f / 60, CRUMPLE_STAGE_ALL);
}

static inline void step(CrumpleWorld world, int frames) {
    while (frames-- > 0) OK(step_once(world));
}

static inline uint64_t hash_of(CrumpleWorld world) {
    uint64_t hash;
    OK(crumple_world_get_hash(world, &hash));
    return hash;
}

static inline CrumpleResult set_anchor(CrumpleWorld world, CrumpleCloth cloth, CrumplePose pose) {
    const CrumpleClothAnchor anchor = {cloth, pose};
    return crumple_cloth_set_anchors(world, &anchor, 1, sizeof anchor);
}

static inline CrumpleResult write_set(CrumpleWorld world, CrumpleColliderSet set,
                                      const CrumpleCollider *colliders, uint32_t count) {
    const CrumpleColliderWrite write = {set, colliders, NULL, count, sizeof *colliders, 0, 0};
    return crumple_collider_set_write(world, &write, 1, sizeof write);
}

static inline CrumpleResult read_cloth(Scene scene, CrumpleOutput positions,
                                       CrumpleOutput normals) {
    const CrumpleClothRead read = {scene.cloth, positions, normals, output_of(NULL, 0, 0)};
    return crumple_cloth_read(scene.world, &read, 1, sizeof read, 1);
}

#define NO_OUTPUT output_of(NULL, 0, 0)

// Whether every byte has one value.
static inline int all_bytes(const void *memory, size_t size, unsigned char value) {
    const unsigned char *bytes = (const unsigned char *)memory;
    while (size > 0 && bytes[size - 1] == value) size--;
    return size == 0;
}

// A host's job system that runs the last job first, on the calling thread.
static inline void run_backwards(void *user, uint32_t count, CrumpleJobFn job, void *job_data) {
    if (user) ++*(int *)user;
    while (count-- > 0) job(job_data, count);
}

#ifdef __cplusplus
#pragma GCC diagnostic pop
#endif
#endif
