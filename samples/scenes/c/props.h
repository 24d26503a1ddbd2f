// What the scenes in C are made of. They use no libm, whose bits differ between processors.
#ifndef PROPS_H
#define PROPS_H

#include <crumple.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME_TIME (1.0f / 60)
#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define MUST(call) succeed(call, __FILE__, __LINE__)

static inline void succeed(CrumpleResult result, const char *file, int line) {
    if (result == CRUMPLE_OK) return;
    fprintf(stderr, "%s:%d: %s\n", file, line, crumple_last_error());
    exit(EXIT_FAILURE);
}

static inline CrumplePose place(double x, double y, double z) {
    return (CrumplePose){{x, y, z}, {0, 0, 0, 1}};
}

static inline CrumpleInput view(const void *data, uint32_t count, uint32_t format) {
    return (CrumpleInput){.data = data, .count = count, .format = format};
}

// Like a sine of period 1, from parabolas. Time is from 0.
static inline float swing(float time) {
    const float phase = time - (float)(int)time, half = phase < 0.5f ? phase : phase - 0.5f;
    return (phase < 0.5f ? 16 : -16) * half * (0.5f - half);
}

// The points of a sheet, a row at a time.
typedef struct Grid {
    uint32_t columns, rows;
    float points[1024][3];
} Grid;

// Its first row is centred on the origin along x, and its last lies at (0, y, z) from that.
static inline Grid flat_grid(uint32_t columns, uint32_t rows, float width, float y, float z) {
    Grid grid = {columns, rows, {{0}}};
    for (uint32_t i = 0; i < columns * rows; i++) {
        const float down = (float)(i / columns) / (float)(rows - 1);
        grid.points[i][0] = width * ((float)(i % columns) / (float)(columns - 1) - 0.5f);
        grid.points[i][1] = y * down;
        grid.points[i][2] = z * down;
    }
    return grid;
}

// It is pinned by its first row, and by its last if it is `slung`.
static inline CrumpleClothAsset cook_grid(const Grid *grid, int slung) {
    const uint32_t columns = grid->columns, count = columns * grid->rows;
    uint32_t indices[6 * 1024], pins[1024];
    CrumpleClothCookDesc desc;
    CrumpleClothAsset asset;
    MUST(crumple_cloth_cook_desc_init(&desc, sizeof desc));
    desc.positions = view(grid->points, count, CRUMPLE_FORMAT_F32X3);
    desc.indices = view(indices, 0, CRUMPLE_FORMAT_U32);
    desc.pins = view(pins, 0, CRUMPLE_FORMAT_U32);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t quad[] = {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1};
        if (i < columns || (slung && i >= count - columns)) pins[desc.pins.count++] = i;
        if (i >= count - columns || i % columns == columns - 1) continue;
        memcpy(indices + desc.indices.count, quad, sizeof quad);
        desc.indices.count += LENGTH(quad);
    }
    MUST(crumple_cloth_asset_cook(&desc, &asset));
    return asset;
}

static const uint16_t BOX_FACES[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

// Of a box that stands on the origin.
static inline CrumpleInput box_corners(float (*corners)[3], float width, float height, float depth) {
    for (int i = 0; i < 8; i++) {
        corners[i][0] = (i & 1 ? width : -width) / 2;
        corners[i][1] = i & 2 ? height : 0;
        corners[i][2] = (i & 4 ? depth : -depth) / 2;
    }
    return view(corners, 8, CRUMPLE_FORMAT_F32X3);
}

// It shows the surface of its tets.
static inline CrumpleSoftAsset cook_jelly(float width, float height, float depth) {
    static float nodes[512][3];
    static uint32_t tets[2048];
    const CrumpleOutput views[] = {{nodes, .count = LENGTH(nodes), .format = CRUMPLE_FORMAT_F32X3},
                                   {tets, .count = LENGTH(tets), .format = CRUMPLE_FORMAT_U32}};
    float corners[8][3];
    CrumpleSoftMaterial material;
    CrumpleSoftCookDesc desc;
    CrumpleSoftAssetInfo info;
    CrumpleSoftAsset asset;
    MUST(crumple_soft_material_init(&material, sizeof material));
    material.density = 150;
    material.youngs_modulus = 5e3f;
    material.damping = 0.01f;
    MUST(crumple_soft_cook_desc_init(&desc, sizeof desc));
    desc.positions = box_corners(corners, width, height, depth);
    desc.indices = view(BOX_FACES, LENGTH(BOX_FACES), CRUMPLE_FORMAT_U16);
    desc.tet_count = 250;
    desc.materials = &material;
    desc.material_count = 1;
    desc.material_stride = sizeof material;
    MUST(crumple_soft_asset_cook(&desc, &asset));
    MUST(crumple_soft_asset_get_info(asset, &info, sizeof info));
    MUST(crumple_soft_asset_read_tets(asset, &views[0], &views[1]));
    MUST(crumple_soft_asset_destroy(asset));
    desc.positions.count = desc.indices.count = 0;
    desc.nodes = view(nodes, info.node_count, CRUMPLE_FORMAT_F32X3);
    desc.tets = view(tets, 4 * info.tet_count, CRUMPLE_FORMAT_U32);
    MUST(crumple_soft_asset_cook(&desc, &asset));
    return asset;
}

// It is anchored by its foot.
static inline CrumpleDestructibleAsset cook_slab(float width, float height, float depth,
                                                 uint32_t chunks, float density) {
    const CrumpleFractureAnchor foot = {.kind = CRUMPLE_ANCHOR_SIDE, .direction = {0, -1, 0}};
    float corners[8][3];
    CrumpleDestructibleCookDesc desc;
    CrumpleDestructibleAsset asset;
    MUST(crumple_destructible_cook_desc_init(&desc, sizeof desc));
    desc.positions = box_corners(corners, width, height, depth);
    desc.indices = view(BOX_FACES, LENGTH(BOX_FACES), CRUMPLE_FORMAT_U16);
    desc.anchors = &foot;
    desc.anchor_count = 1;
    desc.anchor_stride = sizeof foot;
    desc.anchor_health = 1;
    desc.chunks = chunks;
    desc.density = density;
    MUST(crumple_destructible_asset_cook(&desc, &asset));
    return asset;
}

static inline CrumpleBody add_box(CrumpleWorld world, uint32_t kind, CrumplePose pose, float half_x,
                                  float half_y, float half_z) {
    CrumpleBodyDesc desc;
    CrumpleBody body;
    MUST(crumple_body_desc_init(&desc, sizeof desc));
    MUST(crumple_shape_create_box(half_x, half_y, half_z, NULL, &desc.shape));
    desc.kind = kind;
    desc.pose = pose;
    MUST(crumple_body_create(world, &desc, &body));
    MUST(crumple_shape_destroy(desc.shape));
    return body;
}

typedef struct Node {
    float translation[3], rotation[4];
} Node;

// A skeleton whose bones are at these places in model space, and not turned. `nodes` is room for them.
static inline CrumpleSkeletonDesc describe_rig(const int32_t *parents, const float (*places)[3],
                                               Node *nodes, uint32_t count) {
    CrumpleSkeletonDesc desc;
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = (Node){{places[i][0], places[i][1], places[i][2]}, {0, 0, 0, 1}};
    MUST(crumple_skeleton_desc_init(&desc, sizeof desc));
    desc.parents = parents;
    desc.bind_pose = (CrumpleBonesInput){.translations = nodes->translation,
                                         .rotations = nodes->rotation,
                                         .count = count,
                                         .translation_stride = sizeof *nodes,
                                         .rotation_stride = sizeof *nodes,
                                         .format = CRUMPLE_FORMAT_F32X3,
                                         .space = CRUMPLE_BONES_MODEL};
    return desc;
}

enum { PERSON_BONES = 21, CHEST_BONE = 2, PONYTAIL_BONES = 6 };

// 1.8 m tall, with the origin between its feet, facing z.
static inline CrumpleRagdollAsset cook_person(void) {
    static const int32_t UPPER[PERSON_BONES] = {-1, 0, 1,  2, 3,  2,  5,  6, 7,  2, 9,
                                                10, 11, 0, 13, 14, 15, 0, 17, 18, 19};
    static const float PLACES[PERSON_BONES][3] = {
        {0, 0.98f, 0},       {0, 1.12f, 0},          {0, 1.3f, 0},       {0, 1.55f, 0},
        {0, 1.8f, 0},        {0.19f, 1.46f, 0},      {0.48f, 1.46f, 0},  {0.74f, 1.46f, 0},
        {0.9f, 1.46f, 0},    {-0.19f, 1.46f, 0},     {-0.48f, 1.46f, 0}, {-0.74f, 1.46f, 0},
        {-0.9f, 1.46f, 0},   {0.1f, 0.92f, 0},       {0.1f, 0.5f, 0.02f}, {0.1f, 0.08f, 0},
        {0.1f, 0.03f, 0.18f}, {-0.1f, 0.92f, 0},     {-0.1f, 0.5f, 0.02f}, {-0.1f, 0.08f, 0},
        {-0.1f, 0.03f, 0.18f}};
    Node nodes[PERSON_BONES];
    const CrumpleSkeletonDesc rig = describe_rig(UPPER, PLACES, nodes, PERSON_BONES);
    CrumpleRagdollCookDesc desc;
    CrumpleRagdollAsset asset;
    MUST(crumple_ragdoll_cook_desc_init(&desc, sizeof desc));
    desc.skeleton = &rig;
    MUST(crumple_ragdoll_asset_cook(&desc, NULL, 0, &asset));
    return asset;
}

// It hangs behind such a person's head.
static inline CrumpleChainAsset make_ponytail(void) {
    static const int32_t UPPER[PONYTAIL_BONES] = {-1, 0, 1, 2, 3, 4};
    static const float PLACES[PONYTAIL_BONES][3] = {{0, 1.72f, -0.1f}, {0, 1.7f, -0.2f},
                                                    {0, 1.63f, -0.27f}, {0, 1.54f, -0.31f},
                                                    {0, 1.44f, -0.33f}, {0, 1.34f, -0.34f}};
    Node nodes[PONYTAIL_BONES];
    const CrumpleSkeletonDesc rig = describe_rig(UPPER, PLACES, nodes, PONYTAIL_BONES);
    CrumpleChainBone ends[2], bones[PONYTAIL_BONES];
    CrumpleChainAssetDesc desc;
    CrumpleChainAsset asset;
    MUST(crumple_chain_bone_init(ends, sizeof *ends));
    ends[0].radius = 0.025f;
    ends[1] = ends[0];
    MUST(crumple_chain_asset_desc_init(&desc, sizeof desc));
    MUST(crumple_chain_grow(&rig, 1, ends, 0, bones, LENGTH(bones), sizeof *bones, &desc.bone_count));
    desc.skeleton = &rig;
    desc.bones = bones;
    desc.bone_stride = sizeof *bones;
    MUST(crumple_chain_asset_create(&desc, &asset));
    return asset;
}

// Ends a world's capture, and writes it for `crumple view`.
static inline void write_capture(CrumpleWorld world, const char *path) {
    static char bytes[1 << 16];
    uint64_t waiting;
    FILE *file = fopen(path, "wb");
    MUST(crumple_capture_stop(world, NULL));
    do {
        MUST(crumple_capture_read(world, bytes, sizeof bytes, &waiting));
        const size_t size = waiting < sizeof bytes ? (size_t)waiting : sizeof bytes;
        if (!file || fwrite(bytes, 1, size, file) != size) perror(path), exit(EXIT_FAILURE);
    } while (waiting > sizeof bytes);
    if (fclose(file) != 0) perror(path), exit(EXIT_FAILURE);
}

#endif
