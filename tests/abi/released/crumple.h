#ifndef CRUMPLE_H
#define CRUMPLE_H
#include <stdint.h>
#ifdef __cplusplus
extern "C" {
#endif
typedef int32_t CrumpleResult;
#define CRUMPLE_OK 0
#define CRUMPLE_ERROR_INVALID_ARGUMENT (-1)
#define CRUMPLE_ERROR_INVALID_HANDLE (-2)
#define CRUMPLE_ERROR_INVALID_DATA (-3)
#define CRUMPLE_ERROR_NEWER_VERSION (-4)
#define CRUMPLE_ERROR_LIMIT_EXCEEDED (-5)
#define CRUMPLE_ERROR_MISSING_ASSET (-6)
#define CRUMPLE_ERROR_BUFFER_TOO_SMALL (-7)
#define CRUMPLE_ERROR_BUSY (-8)
#define CRUMPLE_ERROR_UNSUPPORTED (-9)
#define CRUMPLE_ERROR_INTERNAL (-10)
const char *crumple_last_error(void);
const char *crumple_result_name(CrumpleResult result);
typedef struct CrumplePose {
    double position[3];
    float rotation[4];
} CrumplePose;
typedef struct CrumpleTransform {
    double x_axis[3];
    double y_axis[3];
    double z_axis[3];
    double origin[3];
} CrumpleTransform;
#define CRUMPLE_FORMAT_F32X3 1u
#define CRUMPLE_FORMAT_F64X3 2u
#define CRUMPLE_FORMAT_SNORM16X3 3u
#define CRUMPLE_FORMAT_SNORM8X3 4u
#define CRUMPLE_FORMAT_F32 5u
#define CRUMPLE_FORMAT_U16 6u
#define CRUMPLE_FORMAT_U32 7u
#define CRUMPLE_FORMAT_U8 8u
#define CRUMPLE_FORMAT_F32X2 9u
typedef struct CrumpleInput {
    const void *data;
    const CrumpleTransform *transform;
    uint32_t count;
    uint32_t stride;
    uint32_t format;
    uint32_t reserved;
} CrumpleInput;
typedef struct CrumpleOutput {
    void *data;
    const CrumpleTransform *transform;
    uint32_t count;
    uint32_t stride;
    uint32_t format;
    uint32_t reserved;
} CrumpleOutput;
#define CRUMPLE_OBJECT_COSMETIC 1u
#define CRUMPLE_VERSION 100u
#define CRUMPLE_LOG_WARNING 1u
#define CRUMPLE_LOG_ERROR 2u
typedef void (*CrumpleLogFn)(void *user, uint32_t level, const char *message);
typedef uint64_t (*CrumpleBeginZoneFn)(void *user, const char *name);
typedef void (*CrumpleEndZoneFn)(void *user, const char *name, uint64_t token);
uint32_t crumple_version(void);
void crumple_set_log(CrumpleLogFn log, void *user);
CrumpleResult crumple_set_profiler(CrumpleBeginZoneFn begin, CrumpleEndZoneFn end, void *user);
CrumpleResult crumple_shutdown(void);
typedef void *(*CrumpleAllocateFn)(void *user, uint64_t size, uint32_t alignment);
typedef void (*CrumpleFreeFn)(void *user, void *memory, uint64_t size, uint32_t alignment);
CrumpleResult crumple_set_allocator(CrumpleAllocateFn allocate, CrumpleFreeFn free, void *user);
typedef struct CrumpleThreadPool {
    uint64_t id;
} CrumpleThreadPool;
typedef void (*CrumpleJobFn)(void *job_data, uint32_t index);
typedef void (*CrumpleParallelForFn)(void *user, uint32_t count, CrumpleJobFn job, void *job_data);
typedef struct CrumpleJobSystem {
    CrumpleParallelForFn parallel_for;
    void *user;
    uint32_t workers;
    uint32_t reserved;
} CrumpleJobSystem;
CrumpleResult crumple_thread_pool_create(uint32_t workers, CrumpleThreadPool *pool);
CrumpleResult crumple_thread_pool_destroy(CrumpleThreadPool pool);
typedef struct CrumpleWorld {
    uint64_t id;
} CrumpleWorld;
typedef struct CrumpleWorldSettings {
    uint32_t struct_size;
    float gravity[3];
    float max_dt;
    uint32_t body_substep_rate;
    float bounce_speed;
    float push_out_speed;
    float sleep_speed;
} CrumpleWorldSettings;
typedef struct CrumpleWorldDesc {
    uint32_t struct_size;
    uint32_t max_lanes;
    const CrumpleWorldSettings *settings;
    const CrumpleJobSystem *job_system;
    CrumpleThreadPool thread_pool;
    uint32_t event_capacity;
    uint32_t reserved;
} CrumpleWorldDesc;
#define CRUMPLE_INSTRUCTIONS_SCALAR 0u
#define CRUMPLE_INSTRUCTIONS_SSE2 1u
#define CRUMPLE_INSTRUCTIONS_NEON 2u
#define CRUMPLE_INSTRUCTIONS_AVX2 3u
typedef struct CrumpleWorldInfo {
    uint32_t struct_size;
    uint32_t instruction_set;
    uint32_t lanes;
    uint32_t workers;
    uint64_t tick;
    double origin[3];
} CrumpleWorldInfo;
#define CRUMPLE_STAGE_CLOTH 1u
#define CRUMPLE_STAGE_BODIES 2u
#define CRUMPLE_STAGE_CHARACTERS 4u
#define CRUMPLE_STAGE_ALL 0xFFFFFFFFu
#define CRUMPLE_WORLD_EVENT_TIME_DROPPED 1u
typedef struct CrumpleWorldEvent {
    uint64_t tick;
    uint32_t kind;
    float seconds;
} CrumpleWorldEvent;
CrumpleResult crumple_world_settings_init(CrumpleWorldSettings *settings, uint32_t size);
CrumpleResult crumple_world_desc_init(CrumpleWorldDesc *desc, uint32_t size);
CrumpleResult crumple_world_create(const CrumpleWorldDesc *desc, CrumpleWorld *world);
CrumpleResult crumple_world_destroy(CrumpleWorld world);
CrumpleResult crumple_world_get_settings(CrumpleWorld world,
                                         CrumpleWorldSettings *settings,
                                         uint32_t size);
CrumpleResult crumple_world_set_settings(CrumpleWorld world,
                                         const CrumpleWorldSettings *settings);
CrumpleResult crumple_world_get_info(CrumpleWorld world,
                                     CrumpleWorldInfo *info,
                                     uint32_t size);
CrumpleResult crumple_world_step(CrumpleWorld world, float dt, uint32_t stages);
CrumpleResult crumple_world_shift_origin(CrumpleWorld world,
                                         double x,
                                         double y,
                                         double z);
CrumpleResult crumple_world_read_events(CrumpleWorld world,
                                        CrumpleWorldEvent *events,
                                        uint32_t capacity,
                                        uint32_t stride,
                                        uint32_t *count,
                                        uint32_t *lost);
CrumpleResult crumple_world_get_hash(CrumpleWorld world, uint64_t *hash);
CrumpleResult crumple_world_get_systems_hash(CrumpleWorld world,
                                             uint32_t systems,
                                             uint64_t *hash);
CrumpleResult crumple_world_save(CrumpleWorld world,
                                 void *buffer,
                                 uint64_t capacity,
                                 uint64_t *size);
CrumpleResult crumple_world_save_systems(CrumpleWorld world,
                                         uint32_t systems,
                                         void *buffer,
                                         uint64_t capacity,
                                         uint64_t *size);
CrumpleResult crumple_world_restore(CrumpleWorld world, const void *snapshot, uint64_t size);
#define CRUMPLE_LOD_FULL 0u
#define CRUMPLE_LOD_HALF 1u
#define CRUMPLE_LOD_QUARTER 2u
#define CRUMPLE_LOD_BAKED 3u
#define CRUMPLE_LOD_SKINNED 4u
#define CRUMPLE_LOD_FROZEN 5u
typedef struct CrumpleLod {
    uint64_t id;
    float importance;
    uint32_t finest;
    uint32_t coarsest;
    uint32_t level;
} CrumpleLod;
typedef struct CrumpleBudget {
    uint32_t struct_size;
    float limit;
    float work;
    float finest_work;
} CrumpleBudget;
CrumpleResult crumple_world_set_budget(CrumpleWorld world,
                                       float limit);
CrumpleResult crumple_world_get_budget(CrumpleWorld world,
                                       CrumpleBudget *budget,
                                       uint32_t size);
CrumpleResult crumple_world_suggest_budget(CrumpleWorld world,
                                           float measured,
                                           float target,
                                           float *limit);
CrumpleResult crumple_world_set_lods(CrumpleWorld world,
                                     const CrumpleLod *lods,
                                     uint32_t count,
                                     uint32_t stride);
CrumpleResult crumple_world_get_lods(CrumpleWorld world,
                                     const uint64_t *ids,
                                     CrumpleLod *lods,
                                     uint32_t count,
                                     uint32_t stride);
#define CRUMPLE_PHASE_INPUTS 0u
#define CRUMPLE_PHASE_CLOTH 1u
#define CRUMPLE_PHASE_PUBLISH 2u
#define CRUMPLE_PHASE_COLLIDE 3u
#define CRUMPLE_PHASE_BODIES 4u
#define CRUMPLE_PHASE_CHARACTERS 5u
#define CRUMPLE_PHASE_CHAINS 6u
#define CRUMPLE_PHASE_DESTRUCTION 7u
#define CRUMPLE_PHASE_SOFT_BODIES 8u
typedef struct CrumpleTiming {
    uint32_t phase;
    float milliseconds;
} CrumpleTiming;
#define CRUMPLE_SYSTEM_COLLIDERS 1u
#define CRUMPLE_SYSTEM_CLOTH 2u
#define CRUMPLE_SYSTEM_BODIES 4u
#define CRUMPLE_SYSTEM_JOINTS 8u
#define CRUMPLE_SYSTEM_CHARACTERS 16u
#define CRUMPLE_SYSTEM_RAGDOLLS 32u
#define CRUMPLE_SYSTEM_CHAINS 64u
#define CRUMPLE_SYSTEM_VEHICLES 128u
#define CRUMPLE_SYSTEM_DESTRUCTION 256u
#define CRUMPLE_SYSTEM_SOFT_BODIES 512u
#define CRUMPLE_SYSTEM_ALL 0xFFFFFFFFu
#define CRUMPLE_DETAIL_SURFACES 1u
#define CRUMPLE_DETAIL_CONSTRAINTS 2u
#define CRUMPLE_DETAIL_ANCHORS 4u
#define CRUMPLE_DETAIL_BOUNDS 8u
#define CRUMPLE_DETAIL_STRESS 16u
#define CRUMPLE_DETAIL_ALL 0xFFFFFFFFu
#define CRUMPLE_PRIMITIVE_POINTS 1u
#define CRUMPLE_PRIMITIVE_LINES 2u
#define CRUMPLE_PRIMITIVE_TRIANGLES 3u
typedef struct CrumpleCaptureDesc {
    uint32_t struct_size;
    uint32_t systems;
    uint32_t details;
    uint32_t interval;
    uint64_t max_unread_bytes;
    const char *title;
    const void *reserved;
} CrumpleCaptureDesc;
const char *crumple_phase_name(uint32_t phase);
CrumpleResult crumple_world_read_timings(CrumpleWorld world,
                                         CrumpleTiming *timings,
                                         uint32_t capacity,
                                         uint32_t stride,
                                         uint32_t *count);
CrumpleResult crumple_world_draw(CrumpleWorld world,
                                 uint32_t systems,
                                 uint32_t details,
                                 uint32_t primitive,
                                 const CrumpleOutput *vertices,
                                 uint32_t *count);
CrumpleResult crumple_capture_desc_init(CrumpleCaptureDesc *desc, uint32_t size);
CrumpleResult crumple_capture_start(CrumpleWorld world,
                                    const CrumpleCaptureDesc *desc);
CrumpleResult crumple_capture_read(CrumpleWorld world,
                                   void *buffer,
                                   uint64_t capacity,
                                   uint64_t *size);
CrumpleResult crumple_capture_stop(CrumpleWorld world,
                                   uint32_t *skipped_frames);
typedef struct CrumpleColliderSet {
    uint64_t id;
} CrumpleColliderSet;
typedef struct CrumpleColliderSetDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    const char *name;
    const void *reserved;
} CrumpleColliderSetDesc;
typedef struct CrumpleColliderSetInfo {
    uint32_t struct_size;
    uint32_t collider_count;
    uint64_t user_data;
    uint32_t solid_count;
    uint32_t reserved;
} CrumpleColliderSetInfo;
#define CRUMPLE_COLLIDER_SPHERE 1u
#define CRUMPLE_COLLIDER_CAPSULE 2u
#define CRUMPLE_COLLIDER_PLANE 3u
typedef struct CrumpleCollider {
    uint32_t kind;
    float radius_a;
    float radius_b;
    uint32_t reserved;
    double a[3];
    double b[3];
} CrumpleCollider;
#define CRUMPLE_WRITE_TELEPORT 1u
typedef struct CrumpleColliderWrite {
    CrumpleColliderSet set;
    const CrumpleCollider *colliders;
    const CrumplePose *frame;
    uint32_t count;
    uint32_t stride;
    uint32_t flags;
    uint32_t reserved;
} CrumpleColliderWrite;
CrumpleResult crumple_collider_set_desc_init(CrumpleColliderSetDesc *desc, uint32_t size);
CrumpleResult crumple_collider_set_create(CrumpleWorld world,
                                          const CrumpleColliderSetDesc *desc,
                                          CrumpleColliderSet *set);
CrumpleResult crumple_collider_set_destroy(CrumpleWorld world,
                                           CrumpleColliderSet set);
CrumpleResult crumple_collider_set_get_info(CrumpleWorld world,
                                            CrumpleColliderSet set,
                                            CrumpleColliderSetInfo *info,
                                            uint32_t size);
CrumpleResult crumple_collider_set_write(CrumpleWorld world,
                                         const CrumpleColliderWrite *writes,
                                         uint32_t count,
                                         uint32_t stride);
CrumpleResult crumple_collider_set_read(CrumpleWorld world,
                                        CrumpleColliderSet set,
                                        CrumpleCollider *colliders,
                                        uint32_t capacity,
                                        uint32_t stride,
                                        uint32_t *count);
#define CRUMPLE_BONES_LOCAL 0u
#define CRUMPLE_BONES_MODEL 1u
#define CRUMPLE_NO_INDEX 0xFFFFFFFFu
typedef struct CrumpleBonesInput {
    const void *translations;
    const void *rotations;
    const void *scales;
    const CrumpleTransform *transform;
    uint32_t count;
    uint32_t translation_stride;
    uint32_t rotation_stride;
    uint32_t scale_stride;
    uint32_t format;
    uint32_t space;
} CrumpleBonesInput;
typedef struct CrumpleBonesOutput {
    void *translations;
    void *rotations;
    void *scales;
    const CrumpleTransform *transform;
    uint32_t count;
    uint32_t translation_stride;
    uint32_t rotation_stride;
    uint32_t scale_stride;
    uint32_t format;
    uint32_t space;
} CrumpleBonesOutput;
typedef struct CrumpleSkeletonDesc {
    uint32_t struct_size;
    uint32_t reserved;
    const int32_t *parents;
    const char *const *names;
    CrumpleBonesInput bind_pose;
} CrumpleSkeletonDesc;
CrumpleResult crumple_skeleton_desc_init(CrumpleSkeletonDesc *desc, uint32_t size);
typedef struct CrumpleClothAsset {
    uint64_t id;
} CrumpleClothAsset;
typedef struct CrumpleClothAssetInfo {
    uint32_t struct_size;
    uint32_t vertex_count;
    uint64_t content_hash;
    uint32_t index_count;
    uint32_t particle_count;
    uint32_t pin_count;
    uint32_t constraint_count;
    uint32_t part_count;
    uint32_t unpinned_part_count;
    uint32_t dropped_triangle_count;
    float area;
    float bounds_min[3];
    float bounds_max[3];
} CrumpleClothAssetInfo;
CrumpleResult crumple_cloth_asset_load(const void *bytes,
                                       uint64_t size,
                                       CrumpleClothAsset *asset);
CrumpleResult crumple_cloth_asset_save(CrumpleClothAsset asset,
                                       void *buffer,
                                       uint64_t capacity,
                                       uint64_t *size);
CrumpleResult crumple_cloth_asset_destroy(CrumpleClothAsset asset);
CrumpleResult crumple_cloth_asset_get_info(CrumpleClothAsset asset,
                                           CrumpleClothAssetInfo *info,
                                           uint32_t size);
CrumpleResult crumple_cloth_asset_read_mesh(CrumpleClothAsset asset,
                                            const CrumpleOutput *positions,
                                            const CrumpleOutput *indices);
#define CRUMPLE_PIN_AUTO 0u
#define CRUMPLE_PIN_NONE 1u
#define CRUMPLE_PIN_TOP_RIM 2u
#define CRUMPLE_PIN_TOP_BAND 3u
#define CRUMPLE_BENDING_EDGE 0u
#define CRUMPLE_BENDING_DIHEDRAL 1u
#define CRUMPLE_BENDING_NONE 2u
#define CRUMPLE_TOPOLOGY_TRIANGLES 0u
#define CRUMPLE_TOPOLOGY_LINES 1u
typedef struct CrumpleBoneCollider {
    uint32_t bone;
    float radius_a;
    float radius_b;
    float a[3];
    float b[3];
} CrumpleBoneCollider;
typedef struct CrumpleClothCookDesc {
    uint32_t struct_size;
    uint32_t pin_rule;
    CrumpleInput positions;
    CrumpleInput indices;
    CrumpleInput pins;
    CrumpleInput max_distances;
    CrumpleInput backstops;
    CrumpleInput pulls;
    CrumpleInput blends;
    CrumpleInput bones;
    CrumpleInput weights;
    CrumpleInput render_positions;
    CrumpleInput render_indices;
    CrumpleInput render_normals;
    CrumpleInput render_tangents;
    const CrumpleSkeletonDesc *skeleton;
    const CrumpleBoneCollider *colliders;
    uint32_t collider_count;
    uint32_t collider_stride;
    uint32_t influences;
    float max_distance_gradient;
    float physical_share;
    float max_thickness;
    float up[3];
    float pin_band;
    float weld_distance;
    uint32_t bending;
    float rest_angle_scale;
    uint32_t topology;
} CrumpleClothCookDesc;
CrumpleResult crumple_cloth_cook_desc_init(CrumpleClothCookDesc *desc, uint32_t size);
CrumpleResult crumple_cloth_asset_cook(const CrumpleClothCookDesc *desc,
                                       CrumpleClothAsset *asset);
#define CRUMPLE_FABRIC_SILK 0u
#define CRUMPLE_FABRIC_COTTON 1u
#define CRUMPLE_FABRIC_DENIM 2u
#define CRUMPLE_FABRIC_LEATHER 3u
#define CRUMPLE_METHOD_XPBD 0u
#define CRUMPLE_METHOD_PBD 1u
#define CRUMPLE_METHOD_MASS_SPRING 2u
typedef struct CrumpleClothSettings {
    uint32_t struct_size;
    float density;
    float stretch_compliance;
    float shear_compliance;
    float bend_compliance;
    float damping;
    float internal_damping;
    float friction;
    float thickness;
    float max_distance_scale;
    uint32_t substep_rate;
    uint32_t tethers;
    float gravity_scale;
    float restitution;
    float stretch_limit;
    float drag;
    float lift;
    float wind[3];
    float gust;
    float gust_frequency;
    float linear_inertia;
    float angular_inertia;
    float pull_frequency;
    float backstop_radius;
    float blend;
    float teleport_distance;
    float teleport_angle;
    uint32_t teleport;
    float sleep_speed;
    float scale;
    float relaxation;
    float fibre_compression;
    float fibre_expansion;
    float fibre_compliance;
    uint32_t method;
    float stretch_stiffness;
    float shear_stiffness;
    float bend_stiffness;
    uint32_t iterations;
    float tolerance;
    float self_thickness;
    float self_friction;
    uint32_t outfit;
    uint32_t layer;
    float layer_thickness;
    uint32_t body_mask;
    uint32_t pushes_bodies;
    float pressure;
    float tear_strain;
} CrumpleClothSettings;
CrumpleResult crumple_cloth_settings_init(CrumpleClothSettings *settings, uint32_t size);
CrumpleResult crumple_cloth_settings_init_preset(CrumpleClothSettings *settings,
                                                 uint32_t size,
                                                 uint32_t fabric);
typedef struct CrumpleCloth {
    uint64_t id;
} CrumpleCloth;
typedef struct CrumpleClothDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    const char *name;
    const CrumpleClothSettings *settings;
    CrumpleClothAsset asset;
    CrumplePose anchor;
    CrumpleColliderSet collider_sets[8];
} CrumpleClothDesc;
typedef struct CrumpleClothInfo {
    uint32_t struct_size;
    uint32_t vertex_count;
    uint64_t user_data;
    uint64_t asset_hash;
    CrumplePose anchor;
    double bounds_min[3];
    double bounds_max[3];
    float mass;
    float max_speed;
    uint32_t asleep;
    uint32_t index_count;
} CrumpleClothInfo;
typedef struct CrumpleClothAnchor {
    CrumpleCloth cloth;
    CrumplePose pose;
} CrumpleClothAnchor;
typedef struct CrumpleClothRead {
    CrumpleCloth cloth;
    CrumpleOutput positions;
    CrumpleOutput normals;
    CrumpleOutput tangents;
} CrumpleClothRead;
#define CRUMPLE_TELEPORT_KEEP 0u
#define CRUMPLE_TELEPORT_RESET 1u
#define CRUMPLE_CLOTH_EVENT_RESET 1u
#define CRUMPLE_CLOTH_EVENT_TORN 2u
typedef struct CrumpleClothEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t reserved;
    CrumpleCloth cloth;
    uint64_t user_data;
    double position[3];
} CrumpleClothEvent;
CrumpleResult crumple_cloth_desc_init(CrumpleClothDesc *desc, uint32_t size);
CrumpleResult crumple_cloth_create(CrumpleWorld world,
                                   const CrumpleClothDesc *desc,
                                   CrumpleCloth *cloth);
CrumpleResult crumple_cloth_destroy(CrumpleWorld world, CrumpleCloth cloth);
CrumpleResult crumple_cloth_get_info(CrumpleWorld world,
                                     CrumpleCloth cloth,
                                     CrumpleClothInfo *info,
                                     uint32_t size);
CrumpleResult crumple_cloth_get_settings(CrumpleWorld world,
                                         CrumpleCloth cloth,
                                         CrumpleClothSettings *settings,
                                         uint32_t size);
CrumpleResult crumple_cloth_set_settings(CrumpleWorld world,
                                         CrumpleCloth cloth,
                                         const CrumpleClothSettings *settings);
CrumpleResult crumple_cloth_set_collider_sets(CrumpleWorld world,
                                              CrumpleCloth cloth,
                                              const CrumpleColliderSet *sets,
                                              uint32_t count);
CrumpleResult crumple_cloth_get_collider_sets(CrumpleWorld world,
                                              CrumpleCloth cloth,
                                              CrumpleColliderSet *sets,
                                              uint32_t capacity,
                                              uint32_t *count);
CrumpleResult crumple_cloth_set_anchors(CrumpleWorld world,
                                        const CrumpleClothAnchor *anchors,
                                        uint32_t count,
                                        uint32_t stride);
CrumpleResult crumple_cloth_teleport(CrumpleWorld world,
                                     CrumpleCloth cloth,
                                     const CrumplePose *anchor,
                                     uint32_t mode);
CrumpleResult crumple_cloth_read(CrumpleWorld world,
                                 const CrumpleClothRead *reads,
                                 uint32_t count,
                                 uint32_t stride,
                                 float blend);
CrumpleResult crumple_cloth_read_events(CrumpleWorld world,
                                        CrumpleClothEvent *events,
                                        uint32_t capacity,
                                        uint32_t stride,
                                        uint32_t *count,
                                        uint32_t *lost);
typedef struct CrumpleClothAnimation {
    CrumpleCloth cloth;
    CrumplePose anchor;
    CrumpleBonesInput pose;
    CrumpleInput positions;
} CrumpleClothAnimation;
CrumpleResult crumple_cloth_animate(CrumpleWorld world,
                                    const CrumpleClothAnimation *animations,
                                    uint32_t count,
                                    uint32_t stride);
typedef struct CrumpleClothBake {
    uint64_t id;
} CrumpleClothBake;
typedef struct CrumpleClothBakeInfo {
    uint32_t struct_size;
    float duration;
    uint64_t content_hash;
    uint64_t asset_hash;
    uint32_t particle_count;
    uint32_t key_count;
} CrumpleClothBakeInfo;
typedef struct CrumpleClothPlayback {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t bake_hash;
    float time;
    float weight;
} CrumpleClothPlayback;
CrumpleResult crumple_cloth_start_recording(CrumpleWorld world, CrumpleCloth cloth);
CrumpleResult crumple_cloth_stop_recording(CrumpleWorld world,
                                           CrumpleCloth cloth,
                                           float tolerance,
                                           CrumpleClothBake *bake);
CrumpleResult crumple_cloth_play(CrumpleWorld world,
                                 CrumpleCloth cloth,
                                 CrumpleClothBake bake,
                                 float time,
                                 float weight);
CrumpleResult crumple_cloth_get_playback(CrumpleWorld world,
                                         CrumpleCloth cloth,
                                         CrumpleClothPlayback *playback,
                                         uint32_t size);
CrumpleResult crumple_cloth_bake_get_info(CrumpleClothBake bake,
                                          CrumpleClothBakeInfo *info,
                                          uint32_t size);
CrumpleResult crumple_cloth_bake_load(const void *bytes,
                                      uint64_t size,
                                      CrumpleClothBake *bake);
CrumpleResult crumple_cloth_bake_save(CrumpleClothBake bake,
                                      void *buffer,
                                      uint64_t capacity,
                                      uint64_t *size);
CrumpleResult crumple_cloth_bake_destroy(CrumpleClothBake bake);
typedef struct CrumpleShape {
    uint64_t id;
} CrumpleShape;
typedef struct CrumpleMaterial {
    uint32_t struct_size;
    float friction;
    float restitution;
    uint32_t user_id;
} CrumpleMaterial;
typedef struct CrumpleShapeChild {
    CrumpleShape shape;
    float position[3];
    float rotation[4];
    uint32_t reserved;
} CrumpleShapeChild;
#define CRUMPLE_SHAPE_SPHERE 1u
#define CRUMPLE_SHAPE_CAPSULE 2u
#define CRUMPLE_SHAPE_BOX 3u
#define CRUMPLE_SHAPE_CYLINDER 4u
#define CRUMPLE_SHAPE_HULL 5u
#define CRUMPLE_SHAPE_COMPOUND 6u
#define CRUMPLE_SHAPE_PLANE 7u
#define CRUMPLE_SHAPE_MESH 8u
#define CRUMPLE_SHAPE_HEIGHT_FIELD 9u
typedef struct CrumpleShapeInfo {
    uint32_t struct_size;
    uint32_t kind;
    uint64_t content_hash;
    uint32_t part_count;
    uint32_t dropped_triangle_count;
    float bounds_min[3];
    float bounds_max[3];
    float volume;
    float centre[3];
    float inertia[9];
    uint32_t reserved;
} CrumpleShapeInfo;
CrumpleResult crumple_material_init(CrumpleMaterial *material, uint32_t size);
CrumpleResult crumple_shape_create_sphere(float radius,
                                          const CrumpleMaterial *material,
                                          CrumpleShape *shape);
CrumpleResult crumple_shape_create_capsule(float radius,
                                           float half_height,
                                           const CrumpleMaterial *material,
                                           CrumpleShape *shape);
CrumpleResult crumple_shape_create_box(float half_x,
                                       float half_y,
                                       float half_z,
                                       const CrumpleMaterial *material,
                                       CrumpleShape *shape);
CrumpleResult crumple_shape_create_cylinder(float radius,
                                            float half_height,
                                            const CrumpleMaterial *material,
                                            CrumpleShape *shape);
CrumpleResult crumple_shape_create_hull(const CrumpleInput *points,
                                        const CrumpleMaterial *material,
                                        CrumpleShape *shape);
CrumpleResult crumple_shape_create_compound(const CrumpleShapeChild *children,
                                            uint32_t count,
                                            uint32_t stride,
                                            CrumpleShape *shape);
CrumpleResult crumple_shape_create_plane(float normal_x,
                                         float normal_y,
                                         float normal_z,
                                         float offset,
                                         const CrumpleMaterial *material,
                                         CrumpleShape *shape);
CrumpleResult crumple_shape_create_scaled(CrumpleShape original,
                                          float x,
                                          float y,
                                          float z,
                                          CrumpleShape *shape);
CrumpleResult crumple_shape_load(const void *bytes, uint64_t size, CrumpleShape *shape);
CrumpleResult crumple_shape_save(CrumpleShape shape,
                                 void *buffer,
                                 uint64_t capacity,
                                 uint64_t *size);
CrumpleResult crumple_shape_destroy(CrumpleShape shape);
CrumpleResult crumple_shape_get_info(CrumpleShape shape,
                                     CrumpleShapeInfo *info,
                                     uint32_t size);
CrumpleResult crumple_shape_get_material(CrumpleShape shape,
                                         uint32_t part,
                                         CrumpleMaterial *material,
                                         uint32_t size);
typedef struct CrumpleMeshDesc {
    uint32_t struct_size;
    float weld_distance;
    CrumpleInput positions;
    CrumpleInput indices;
    CrumpleInput triangle_materials;
    const CrumpleMaterial *materials;
    const void *reserved;
    uint32_t material_count;
    uint32_t material_stride;
} CrumpleMeshDesc;
typedef struct CrumpleHeightFieldDesc {
    uint32_t struct_size;
    uint32_t columns;
    uint32_t rows;
    float spacing[2];
    float height_scale;
    float height_offset;
    uint32_t flags;
    CrumpleInput heights;
    CrumpleInput holes;
    CrumpleInput cell_materials;
    const CrumpleMaterial *materials;
    const void *reserved;
    uint32_t material_count;
    uint32_t material_stride;
} CrumpleHeightFieldDesc;
CrumpleResult crumple_mesh_desc_init(CrumpleMeshDesc *desc, uint32_t size);
CrumpleResult crumple_shape_create_mesh(const CrumpleMeshDesc *desc,
                                        CrumpleShape *shape);
CrumpleResult crumple_height_field_desc_init(CrumpleHeightFieldDesc *desc, uint32_t size);
CrumpleResult crumple_shape_create_height_field(const CrumpleHeightFieldDesc *desc,
                                                CrumpleShape *shape);
typedef struct CrumpleField {
    uint64_t id;
} CrumpleField;
typedef struct CrumpleFieldCookDesc {
    uint32_t struct_size;
    uint32_t resolution;
    CrumpleInput positions;
    CrumpleInput indices;
} CrumpleFieldCookDesc;
typedef struct CrumpleFieldInfo {
    uint32_t struct_size;
    float spacing;
    uint64_t content_hash;
    float origin[3];
    uint32_t sample_counts[3];
} CrumpleFieldInfo;
CrumpleResult crumple_field_cook_desc_init(CrumpleFieldCookDesc *desc, uint32_t size);
CrumpleResult crumple_field_cook(const CrumpleFieldCookDesc *desc,
                                 CrumpleField *field);
CrumpleResult crumple_field_get_info(CrumpleField field,
                                     CrumpleFieldInfo *info,
                                     uint32_t size);
CrumpleResult crumple_field_load(const void *bytes, uint64_t size, CrumpleField *field);
CrumpleResult crumple_field_save(CrumpleField field,
                                 void *buffer,
                                 uint64_t capacity,
                                 uint64_t *size);
CrumpleResult crumple_field_destroy(CrumpleField field);
typedef struct CrumpleSolid {
    CrumpleShape shape;
    CrumpleField field;
    CrumplePose pose;
} CrumpleSolid;
typedef struct CrumpleSolidState {
    uint64_t content_hash;
    CrumplePose pose;
} CrumpleSolidState;
CrumpleResult crumple_collider_set_write_solids(CrumpleWorld world,
                                                CrumpleColliderSet set,
                                                const CrumpleSolid *solids,
                                                uint32_t count,
                                                uint32_t stride,
                                                uint32_t flags);
CrumpleResult crumple_collider_set_read_solids(CrumpleWorld world,
                                               CrumpleColliderSet set,
                                               CrumpleSolidState *solids,
                                               uint32_t capacity,
                                               uint32_t stride,
                                               uint32_t *count);
typedef struct CrumpleBodySettings {
    uint32_t struct_size;
    uint32_t layers;
    uint32_t mask;
    float gravity_scale;
    float linear_damping;
    float angular_damping;
    uint32_t sensor;
    uint32_t can_sleep;
    uint32_t continuous;
    uint32_t gyroscopic;
    uint32_t reports_contacts;
} CrumpleBodySettings;
#define CRUMPLE_GIVEN_MASS 1u
#define CRUMPLE_GIVEN_CENTRE 2u
#define CRUMPLE_GIVEN_INERTIA 4u
typedef struct CrumpleMassDesc {
    uint32_t struct_size;
    uint32_t given;
    float density;
    float mass;
    float centre[3];
    float inertia[9];
} CrumpleMassDesc;
CrumpleResult crumple_body_settings_init(CrumpleBodySettings *settings, uint32_t size);
CrumpleResult crumple_mass_desc_init(CrumpleMassDesc *desc, uint32_t size);
typedef struct CrumpleBody {
    uint64_t id;
} CrumpleBody;
#define CRUMPLE_BODY_DYNAMIC 1u
#define CRUMPLE_BODY_STATIC 2u
#define CRUMPLE_BODY_KINEMATIC 3u
#define CRUMPLE_BODY_MIRRORED 4u
typedef struct CrumpleBodyDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    const char *name;
    const CrumpleBodySettings *settings;
    const CrumpleMassDesc *mass;
    const void *reserved_pointer;
    CrumpleShape shape;
    CrumplePose pose;
    float velocity[3];
    float angular_velocity[3];
    uint32_t kind;
    uint32_t reserved;
} CrumpleBodyDesc;
typedef struct CrumpleBodyInfo {
    uint32_t struct_size;
    uint32_t kind;
    uint64_t user_data;
    uint64_t shape_hash;
    CrumplePose pose;
    double bounds_min[3];
    double bounds_max[3];
    float velocity[3];
    float angular_velocity[3];
    float mass;
    float centre[3];
    float inertia[9];
    uint32_t asleep;
} CrumpleBodyInfo;
CrumpleResult crumple_body_desc_init(CrumpleBodyDesc *desc, uint32_t size);
CrumpleResult crumple_body_create(CrumpleWorld world,
                                  const CrumpleBodyDesc *desc,
                                  CrumpleBody *body);
CrumpleResult crumple_body_destroy(CrumpleWorld world, CrumpleBody body);
CrumpleResult crumple_body_get_info(CrumpleWorld world,
                                    CrumpleBody body,
                                    CrumpleBodyInfo *info,
                                    uint32_t size);
CrumpleResult crumple_body_get_settings(CrumpleWorld world,
                                        CrumpleBody body,
                                        CrumpleBodySettings *settings,
                                        uint32_t size);
CrumpleResult crumple_body_set_settings(CrumpleWorld world,
                                        CrumpleBody body,
                                        const CrumpleBodySettings *settings);
CrumpleResult crumple_body_get_mass(CrumpleWorld world,
                                    CrumpleBody body,
                                    CrumpleMassDesc *mass,
                                    uint32_t size);
CrumpleResult crumple_body_set_mass(CrumpleWorld world,
                                    CrumpleBody body,
                                    const CrumpleMassDesc *mass);
CrumpleResult crumple_body_set_kind(CrumpleWorld world,
                                    CrumpleBody body,
                                    uint32_t kind);
CrumpleResult crumple_body_set_shape(CrumpleWorld world,
                                     CrumpleBody body,
                                     CrumpleShape shape);
CrumpleResult crumple_shape_create_from_body(CrumpleWorld world,
                                             CrumpleBody body,
                                             CrumpleShape *shape);
CrumpleResult crumple_body_wake(CrumpleWorld world, CrumpleBody body);
#define CRUMPLE_SET_POSE 1u
#define CRUMPLE_SET_TARGET 2u
#define CRUMPLE_SET_VELOCITY 4u
#define CRUMPLE_SET_ANGULAR_VELOCITY 8u
typedef struct CrumpleBodyWrite {
    CrumpleBody body;
    uint32_t flags;
    uint32_t reserved;
    CrumplePose pose;
    float velocity[3];
    float angular_velocity[3];
} CrumpleBodyWrite;
#define CRUMPLE_LOAD_AT_POINT 1u
typedef struct CrumpleBodyLoad {
    CrumpleBody body;
    uint32_t flags;
    uint32_t reserved;
    float linear[3];
    float angular[3];
    double point[3];
} CrumpleBodyLoad;
typedef struct CrumpleBodyState {
    CrumpleBody body;
    uint64_t user_data;
    CrumplePose pose;
    float velocity[3];
    float angular_velocity[3];
    uint32_t asleep;
    uint32_t moved;
} CrumpleBodyState;
CrumpleResult crumple_body_write(CrumpleWorld world,
                                 const CrumpleBodyWrite *writes,
                                 uint32_t count,
                                 uint32_t stride);
CrumpleResult crumple_body_add_forces(CrumpleWorld world,
                                      const CrumpleBodyLoad *forces,
                                      uint32_t count,
                                      uint32_t stride);
CrumpleResult crumple_body_add_impulses(CrumpleWorld world,
                                        const CrumpleBodyLoad *impulses,
                                        uint32_t count,
                                        uint32_t stride);
CrumpleResult crumple_body_read(CrumpleWorld world,
                                const CrumpleBody *bodies,
                                CrumpleBodyState *states,
                                uint32_t count,
                                uint32_t stride,
                                float blend);
CrumpleResult crumple_body_read_moved(CrumpleWorld world,
                                      CrumpleBodyState *states,
                                      uint32_t capacity,
                                      uint32_t stride,
                                      float blend,
                                      uint32_t *count);
#define CRUMPLE_CONTACT_EVENT_BEGIN 1u
#define CRUMPLE_CONTACT_EVENT_END 2u
#define CRUMPLE_CONTACT_EVENT_ENTER 3u
#define CRUMPLE_CONTACT_EVENT_EXIT 4u
typedef struct CrumpleContactEvent {
    uint64_t tick;
    uint32_t kind;
    float impulse;
    CrumpleBody bodies[2];
    uint64_t user_data[2];
    double point[3];
    float normal[3];
    float speed;
    uint32_t parts[2];
    uint32_t material_ids[2];
    float frictions[2];
    float restitutions[2];
} CrumpleContactEvent;
#define CRUMPLE_BODY_EVENT_PARKED 1u
typedef struct CrumpleBodyEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t reserved;
    CrumpleBody body;
    uint64_t user_data;
} CrumpleBodyEvent;
CrumpleResult crumple_contact_read_events(CrumpleWorld world,
                                          CrumpleContactEvent *events,
                                          uint32_t capacity,
                                          uint32_t stride,
                                          uint32_t *count,
                                          uint32_t *lost);
CrumpleResult crumple_body_read_events(CrumpleWorld world,
                                       CrumpleBodyEvent *events,
                                       uint32_t capacity,
                                       uint32_t stride,
                                       uint32_t *count,
                                       uint32_t *lost);
CrumpleResult crumple_cloth_attach(CrumpleWorld world,
                                   CrumpleCloth cloth,
                                   const CrumpleInput *vertices,
                                   CrumpleBody body);
CrumpleResult crumple_cloth_read_mesh(CrumpleWorld world,
                                      CrumpleCloth cloth,
                                      const CrumpleOutput *positions,
                                      const CrumpleOutput *indices,
                                      const CrumpleOutput *sources);
#define CRUMPLE_MIRROR_KEEP_MASS 1u
typedef struct CrumpleBodyMirror {
    CrumpleBody body;
    CrumplePose pose;
    float velocity[3];
    float angular_velocity[3];
    uint32_t flags;
    float mass;
    float centre[3];
    float inertia[9];
} CrumpleBodyMirror;
typedef struct CrumpleBodyImpulse {
    CrumpleBody body;
    uint64_t user_data;
    float linear[3];
    float angular[3];
} CrumpleBodyImpulse;
typedef struct CrumpleSweptBounds {
    uint32_t system;
    uint32_t asleep;
    uint64_t id;
    uint64_t user_data;
    double min[3];
    double max[3];
} CrumpleSweptBounds;
CrumpleResult crumple_body_mirror(CrumpleWorld world,
                                  const CrumpleBodyMirror *mirrors,
                                  uint32_t count,
                                  uint32_t stride);
CrumpleResult crumple_body_read_impulses(CrumpleWorld world,
                                         const CrumpleBody *bodies,
                                         CrumpleBodyImpulse *impulses,
                                         uint32_t count,
                                         uint32_t stride);
CrumpleResult crumple_world_read_swept_bounds(CrumpleWorld world,
                                              uint32_t systems,
                                              float dt,
                                              CrumpleSweptBounds *bounds,
                                              uint32_t capacity,
                                              uint32_t stride,
                                              uint32_t *count);
#define CRUMPLE_AXIS_LINEAR_X 0u
#define CRUMPLE_AXIS_LINEAR_Y 1u
#define CRUMPLE_AXIS_LINEAR_Z 2u
#define CRUMPLE_AXIS_ANGULAR_X 3u
#define CRUMPLE_AXIS_ANGULAR_Y 4u
#define CRUMPLE_AXIS_ANGULAR_Z 5u
#define CRUMPLE_AXIS_DISTANCE 6u
#define CRUMPLE_AXIS_COUNT 7u
#define CRUMPLE_FREEDOM_FREE 0u
#define CRUMPLE_FREEDOM_LIMITED 1u
#define CRUMPLE_FREEDOM_LOCKED 2u
typedef struct CrumpleJointSettings {
    uint32_t struct_size;
    uint32_t collide;
    float break_force;
    float break_torque;
    uint32_t freedom[7];
    float min[7];
    float max[7];
    float compliance[7];
    float damping[7];
    float friction[7];
    float drive_max_force[7];
    float drive_compliance[7];
    float drive_damping[7];
    float drive_target[7];
    float drive_velocity[7];
} CrumpleJointSettings;
CrumpleResult crumple_joint_settings_init(CrumpleJointSettings *settings, uint32_t size);
CrumpleResult crumple_joint_settings_init_fixed(CrumpleJointSettings *settings,
                                                uint32_t size);
CrumpleResult crumple_joint_settings_init_ball(CrumpleJointSettings *settings,
                                               uint32_t size);
CrumpleResult crumple_joint_settings_init_hinge(CrumpleJointSettings *settings,
                                                uint32_t size,
                                                float min,
                                                float max);
CrumpleResult crumple_joint_settings_init_slider(CrumpleJointSettings *settings,
                                                 uint32_t size,
                                                 float min,
                                                 float max);
CrumpleResult crumple_joint_settings_init_distance(CrumpleJointSettings *settings,
                                                   uint32_t size,
                                                   float min,
                                                   float max);
CrumpleResult crumple_joint_settings_init_cone(CrumpleJointSettings *settings,
                                               uint32_t size,
                                               float swing_y,
                                               float swing_z,
                                               float min_twist,
                                               float max_twist);
typedef struct CrumpleJoint {
    uint64_t id;
} CrumpleJoint;
#define CRUMPLE_SPACE_BODY 0u
#define CRUMPLE_SPACE_WORLD 1u
typedef struct CrumpleJointDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    const char *name;
    const CrumpleJointSettings *settings;
    CrumpleBody bodies[2];
    CrumplePose first_frame;
    CrumplePose second_frame;
    uint32_t space;
    uint32_t reserved;
} CrumpleJointDesc;
typedef struct CrumpleJointInfo {
    uint32_t struct_size;
    uint32_t broken;
    uint64_t user_data;
    CrumpleBody bodies[2];
    CrumplePose first_frame;
    CrumplePose second_frame;
    float coordinates[7];
    float force[3];
    float torque[3];
    uint32_t reserved;
} CrumpleJointInfo;
typedef struct CrumpleJointTarget {
    CrumpleJoint joint;
    uint32_t axis;
    float target;
    float velocity;
    uint32_t reserved;
} CrumpleJointTarget;
typedef struct CrumpleJointTargetRotation {
    CrumpleJoint joint;
    float rotation[4];
    float velocity[3];
    uint32_t reserved;
} CrumpleJointTargetRotation;
#define CRUMPLE_JOINT_EVENT_BROKE 1u
typedef struct CrumpleJointEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t reserved;
    CrumpleJoint joint;
    uint64_t user_data;
} CrumpleJointEvent;
CrumpleResult crumple_joint_desc_init(CrumpleJointDesc *desc, uint32_t size);
CrumpleResult crumple_joint_create(CrumpleWorld world,
                                   const CrumpleJointDesc *desc,
                                   CrumpleJoint *joint);
CrumpleResult crumple_joint_destroy(CrumpleWorld world, CrumpleJoint joint);
CrumpleResult crumple_joint_get_info(CrumpleWorld world,
                                     CrumpleJoint joint,
                                     CrumpleJointInfo *info,
                                     uint32_t size);
CrumpleResult crumple_joint_get_settings(CrumpleWorld world,
                                         CrumpleJoint joint,
                                         CrumpleJointSettings *settings,
                                         uint32_t size);
CrumpleResult crumple_joint_set_settings(CrumpleWorld world,
                                         CrumpleJoint joint,
                                         const CrumpleJointSettings *settings);
CrumpleResult crumple_joint_set_targets(CrumpleWorld world,
                                        const CrumpleJointTarget *targets,
                                        uint32_t count,
                                        uint32_t stride);
CrumpleResult crumple_joint_set_target_rotations(CrumpleWorld world,
                                                 const CrumpleJointTargetRotation *targets,
                                                 uint32_t count,
                                                 uint32_t stride);
CrumpleResult crumple_joint_read_events(CrumpleWorld world,
                                        CrumpleJointEvent *events,
                                        uint32_t capacity,
                                        uint32_t stride,
                                        uint32_t *count,
                                        uint32_t *lost);
#define CRUMPLE_INCLUDE_BODIES 1u
#define CRUMPLE_INCLUDE_HOST 2u
#define CRUMPLE_INCLUDE_DYNAMIC 4u
#define CRUMPLE_INCLUDE_STATIC 8u
#define CRUMPLE_INCLUDE_KINEMATIC 16u
#define CRUMPLE_INCLUDE_MIRRORED 32u
#define CRUMPLE_INCLUDE_SENSORS 64u
#define CRUMPLE_INCLUDE_SOLIDS 63u
typedef struct CrumpleFilter {
    uint32_t struct_size;
    uint32_t mask;
    uint32_t include;
    uint32_t ignored_body_count;
    uint32_t ignored_host_id_count;
    uint32_t reserved;
    const CrumpleBody *ignored_bodies;
    const uint64_t *ignored_host_ids;
    uint64_t user_data;
} CrumpleFilter;
#define CRUMPLE_START_REPORT 0u
#define CRUMPLE_START_REPORT_ENTERING 1u
#define CRUMPLE_START_IGNORE 2u
#define CRUMPLE_QUERY_EACH_PART 1u
typedef struct CrumpleQuery {
    CrumpleShape shape;
    const CrumpleFilter *filter;
    const void *reserved;
    CrumplePose pose;
    double translation[3];
    float max_distance;
    float margin;
    uint32_t start;
    uint32_t flags;
} CrumpleQuery;
#define CRUMPLE_HIT_NONE 0u
#define CRUMPLE_HIT_BODY 1u
#define CRUMPLE_HIT_HOST 2u
typedef struct CrumpleHit {
    uint32_t kind;
    uint32_t query;
    CrumpleBody body;
    uint64_t user_data;
    double fraction;
    double separation;
    double point[3];
    float normal[3];
    float face_normal[3];
    float velocity[3];
    float angular_velocity[3];
    uint32_t part;
    uint32_t query_part;
    float friction;
    float restitution;
    uint32_t material_id;
    uint32_t reserved;
} CrumpleHit;
CrumpleResult crumple_filter_init(CrumpleFilter *filter, uint32_t size);
CrumpleResult crumple_query_cast(CrumpleWorld world,
                                 const CrumpleQuery *queries,
                                 uint32_t count,
                                 uint32_t stride,
                                 CrumpleHit *hits,
                                 uint32_t hit_stride);
CrumpleResult crumple_query_closest(CrumpleWorld world,
                                    const CrumpleQuery *queries,
                                    uint32_t count,
                                    uint32_t stride,
                                    CrumpleHit *hits,
                                    uint32_t hit_stride);
CrumpleResult crumple_query_overlap(CrumpleWorld world,
                                    const CrumpleQuery *queries,
                                    uint32_t count,
                                    uint32_t stride,
                                    CrumpleHit *hits,
                                    uint32_t capacity,
                                    uint32_t hit_stride,
                                    uint32_t *hit_count);
typedef struct CrumpleHostQuery {
    CrumplePose pose;
    double translation[3];
    uint64_t user_data;
    const uint64_t *ignored_ids;
    const void *reserved;
    uint32_t ignored_id_count;
    uint32_t mask;
    uint32_t include;
    uint32_t shape;
    float radius;
    float half_extents[3];
} CrumpleHostQuery;
#define CRUMPLE_HOST_HIT_POINT 1u
#define CRUMPLE_HOST_HIT_FACE_NORMAL 2u
#define CRUMPLE_HOST_HIT_POSE 4u
typedef struct CrumpleHostHit {
    uint32_t query;
    uint32_t flags;
    uint64_t id;
    double fraction;
    double point[3];
    double centre[3];
    CrumplePose pose;
    float depth;
    float normal[3];
    float face_normal[3];
    float velocity[3];
    float angular_velocity[3];
    uint32_t part;
    float friction;
    float restitution;
    uint32_t material_id;
    uint32_t reserved;
} CrumpleHostHit;
typedef uint32_t (*CrumpleHostQueryFn)(void *user,
                                       const CrumpleHostQuery *queries,
                                       uint32_t count,
                                       CrumpleHostHit *hits,
                                       uint32_t capacity);
typedef struct CrumpleHost {
    uint32_t struct_size;
    uint32_t query_stride;
    uint32_t hit_stride;
    uint32_t flags;
    CrumpleHostQueryFn cast;
    CrumpleHostQueryFn overlap;
    void *user;
    const void *reserved;
} CrumpleHost;
CrumpleResult crumple_host_init(CrumpleHost *host, uint32_t size);
CrumpleResult crumple_world_set_host(CrumpleWorld world, const CrumpleHost *host);
typedef struct CrumpleCharacterSettings {
    uint32_t struct_size;
    float skin;
    float slope_limit;
    float step_height;
    float step_depth;
    float snap_distance;
    float step_smoothing;
    float mass;
    float strength;
    uint32_t layers;
    uint32_t mask;
    uint32_t one_way_layers;
    uint32_t slides;
    uint32_t turns_with_ground;
    float acceleration;
    float braking;
    float air_control;
    float gravity_scale;
    float fall_speed;
    float jump_speed;
    float coyote_time;
    float jump_buffer;
    float slide_friction;
    uint32_t has_host_id;
    uint64_t host_id;
} CrumpleCharacterSettings;
CrumpleResult crumple_character_settings_init(CrumpleCharacterSettings *settings,
                                              uint32_t size);
typedef struct CrumpleCharacter {
    uint64_t id;
} CrumpleCharacter;
typedef struct CrumpleCharacterDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    const char *name;
    const CrumpleCharacterSettings *settings;
    CrumpleShape shape;
    CrumplePose pose;
} CrumpleCharacterDesc;
typedef struct CrumpleCharacterInfo {
    uint32_t struct_size;
    float up[3];
    uint64_t user_data;
    uint64_t shape_hash;
    CrumplePose shape_pose;
    CrumpleBody body;
    uint32_t crusher_kind;
    uint32_t reserved;
    CrumpleBody crusher_body;
    uint64_t crusher_user_data;
} CrumpleCharacterInfo;
#define CRUMPLE_CHARACTER_EVENT_CRUSHED 1u
typedef struct CrumpleCharacterEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t other_kind;
    CrumpleCharacter character;
    uint64_t user_data;
    CrumpleBody other_body;
    uint64_t other_user_data;
} CrumpleCharacterEvent;
CrumpleResult crumple_character_desc_init(CrumpleCharacterDesc *desc, uint32_t size);
CrumpleResult crumple_character_create(CrumpleWorld world,
                                       const CrumpleCharacterDesc *desc,
                                       CrumpleCharacter *character);
CrumpleResult crumple_character_destroy(CrumpleWorld world,
                                        CrumpleCharacter character);
CrumpleResult crumple_character_get_info(CrumpleWorld world,
                                         CrumpleCharacter character,
                                         CrumpleCharacterInfo *info,
                                         uint32_t size);
CrumpleResult crumple_character_get_settings(CrumpleWorld world,
                                             CrumpleCharacter character,
                                             CrumpleCharacterSettings *settings,
                                             uint32_t size);
CrumpleResult crumple_character_set_settings(CrumpleWorld world,
                                             CrumpleCharacter character,
                                             const CrumpleCharacterSettings *settings);
CrumpleResult crumple_character_resize(CrumpleWorld world,
                                       CrumpleCharacter character,
                                       CrumpleShape shape,
                                       float pivot,
                                       uint32_t *resized);
CrumpleResult crumple_shape_create_from_character(CrumpleWorld world,
                                                  CrumpleCharacter character,
                                                  CrumpleShape *shape);
CrumpleResult crumple_character_read_events(CrumpleWorld world,
                                            CrumpleCharacterEvent *events,
                                            uint32_t capacity,
                                            uint32_t stride,
                                            uint32_t *count,
                                            uint32_t *lost);
#define CRUMPLE_MOVE_DRIVEN 1u
#define CRUMPLE_MOVE_JUMP 2u
#define CRUMPLE_MOVE_DROP_THROUGH 4u
typedef struct CrumpleCharacterMove {
    CrumpleCharacter character;
    uint32_t flags;
    uint32_t reserved;
    float displacement[3];
    float velocity[3];
} CrumpleCharacterMove;
#define CRUMPLE_SET_ROTATION 16u
#define CRUMPLE_SET_UP 32u
typedef struct CrumpleCharacterWrite {
    CrumpleCharacter character;
    uint32_t flags;
    uint32_t reserved;
    CrumplePose pose;
    float up[3];
    float velocity[3];
} CrumpleCharacterWrite;
#define CRUMPLE_FOOTING_AIR 0u
#define CRUMPLE_FOOTING_GROUND 1u
#define CRUMPLE_FOOTING_HELD 2u
#define CRUMPLE_FOOTING_SLIDING 3u
#define CRUMPLE_SIDE_AROUND 1u
#define CRUMPLE_SIDE_ABOVE 2u
#define CRUMPLE_SIDE_BELOW 4u
#define CRUMPLE_MAX_CHARACTER_HITS 8u
typedef struct CrumpleCharacterState {
    CrumpleCharacter character;
    uint64_t user_data;
    CrumplePose pose;
    uint32_t footing;
    uint32_t sides;
    uint32_t crushed;
    uint32_t hit_count;
    float velocity[3];
    float motor_velocity[3];
    float carried[3];
    float turned;
    float camera_offset;
    uint32_t ground_kind;
    CrumpleBody ground_body;
    uint64_t ground_user_data;
    double ground_point[3];
    float ground_normal[3];
    float ground_face_normal[3];
    float ground_velocity[3];
    float ground_angular_velocity[3];
    uint32_t ground_part;
    float ground_friction;
    float ground_restitution;
    uint32_t ground_material_id;
} CrumpleCharacterState;
CrumpleResult crumple_character_move(CrumpleWorld world,
                                     const CrumpleCharacterMove *moves,
                                     uint32_t count,
                                     uint32_t stride,
                                     float dt,
                                     CrumpleCharacterState *states,
                                     uint32_t state_stride);
CrumpleResult crumple_character_write(CrumpleWorld world,
                                      const CrumpleCharacterWrite *writes,
                                      uint32_t count,
                                      uint32_t stride);
CrumpleResult crumple_character_read(CrumpleWorld world,
                                     const CrumpleCharacter *characters,
                                     CrumpleCharacterState *states,
                                     uint32_t count,
                                     uint32_t stride);
CrumpleResult crumple_character_read_hits(CrumpleWorld world,
                                          const CrumpleCharacter *characters,
                                          uint32_t count,
                                          CrumpleHit *hits,
                                          uint32_t capacity,
                                          uint32_t hit_stride,
                                          uint32_t *hit_count);
#define CRUMPLE_ANATOMY_BALL_AND_SOCKET 1u
#define CRUMPLE_ANATOMY_HINGE 2u
#define CRUMPLE_ANATOMY_PIVOT 3u
#define CRUMPLE_ANATOMY_CONDYLOID 4u
#define CRUMPLE_ANATOMY_SADDLE 5u
#define CRUMPLE_ANATOMY_GLIDING 6u
#define CRUMPLE_RAGDOLL_GIVEN_ANCHOR 1u
#define CRUMPLE_RAGDOLL_GIVEN_FRICTION 2u
#define CRUMPLE_RAGDOLL_GIVEN_DAMPING 4u
#define CRUMPLE_RAGDOLL_GIVEN_MUSCLE 8u
typedef struct CrumpleRagdollBody {
    uint32_t bone;
    float mass;
    float friction;
    float restitution;
    uint32_t material_id;
    uint32_t parent;
    uint32_t joint;
    uint32_t given;
    float anchor[3];
    float axis[3];
    float bend_axis[3];
    float bend[2];
    float spread[2];
    float twist[2];
    float slide;
    float joint_friction;
    float joint_damping;
    float muscle_stiffness;
    float muscle_damping;
    float muscle_max_torque;
} CrumpleRagdollBody;
#define CRUMPLE_RAGDOLL_SHAPE_SPHERE 1u
#define CRUMPLE_RAGDOLL_SHAPE_CAPSULE 2u
#define CRUMPLE_RAGDOLL_SHAPE_BOX 3u
#define CRUMPLE_RAGDOLL_SHAPE_HULL 4u
typedef struct CrumpleRagdollShape {
    uint32_t body;
    uint32_t kind;
    float radius;
    float a[3];
    float b[3];
    float rotation[4];
    uint32_t first_point;
    uint32_t point_count;
} CrumpleRagdollShape;
CrumpleResult crumple_ragdoll_body_init_preset(CrumpleRagdollBody *body,
                                               uint32_t size,
                                               uint32_t joint);
typedef struct CrumpleRagdollAsset {
    uint64_t id;
} CrumpleRagdollAsset;
typedef struct CrumpleRagdollAssetDesc {
    uint32_t struct_size;
    float unit;
    CrumpleRagdollAsset skeleton_of;
    const CrumpleSkeletonDesc *skeleton;
    const CrumpleRagdollBody *bodies;
    const CrumpleRagdollShape *shapes;
    const void *reserved_pointer;
    uint32_t body_count;
    uint32_t body_stride;
    uint32_t shape_count;
    uint32_t shape_stride;
    CrumpleInput points;
    CrumpleInput followers;
    CrumpleInput ignored_pairs;
    float up[3];
    float forward[3];
    uint32_t self_collision;
    uint32_t reserved;
} CrumpleRagdollAssetDesc;
typedef struct CrumpleRagdollAssetInfo {
    uint32_t struct_size;
    uint32_t bone_count;
    uint64_t content_hash;
    uint32_t body_count;
    uint32_t shape_count;
    uint32_t point_count;
    uint32_t follower_index_count;
    uint32_t ignored_index_count;
    uint32_t self_collision;
    float mass;
    float unit;
    float up[3];
    float forward[3];
} CrumpleRagdollAssetInfo;
CrumpleResult crumple_ragdoll_asset_desc_init(CrumpleRagdollAssetDesc *desc, uint32_t size);
CrumpleResult crumple_ragdoll_asset_create(const CrumpleRagdollAssetDesc *desc,
                                           CrumpleRagdollAsset *asset);
CrumpleResult crumple_ragdoll_asset_load(const void *bytes,
                                         uint64_t size,
                                         CrumpleRagdollAsset *asset);
CrumpleResult crumple_ragdoll_asset_save(CrumpleRagdollAsset asset,
                                         void *buffer,
                                         uint64_t capacity,
                                         uint64_t *size);
CrumpleResult crumple_ragdoll_asset_destroy(CrumpleRagdollAsset asset);
CrumpleResult crumple_ragdoll_asset_get_info(CrumpleRagdollAsset asset,
                                             CrumpleRagdollAssetInfo *info,
                                             uint32_t size);
CrumpleResult crumple_ragdoll_asset_find_bone(CrumpleRagdollAsset asset,
                                              const char *name,
                                              uint32_t *bone);
CrumpleResult crumple_ragdoll_asset_get_bone_name(CrumpleRagdollAsset asset,
                                                  uint32_t bone,
                                                  void *buffer,
                                                  uint64_t capacity,
                                                  uint64_t *size);
CrumpleResult crumple_ragdoll_asset_read_skeleton(CrumpleRagdollAsset asset,
                                                  int32_t *parents,
                                                  uint32_t capacity,
                                                  const CrumpleBonesOutput *bind_pose);
CrumpleResult crumple_ragdoll_asset_read_bodies(CrumpleRagdollAsset asset,
                                                CrumpleRagdollBody *bodies,
                                                uint32_t capacity,
                                                uint32_t stride,
                                                uint32_t *count);
CrumpleResult crumple_ragdoll_asset_read_shapes(CrumpleRagdollAsset asset,
                                                CrumpleRagdollShape *shapes,
                                                uint32_t capacity,
                                                uint32_t stride,
                                                uint32_t *count);
CrumpleResult crumple_ragdoll_asset_read_lists(CrumpleRagdollAsset asset,
                                               const CrumpleOutput *points,
                                               const CrumpleOutput *followers,
                                               const CrumpleOutput *ignored_pairs);
#define CRUMPLE_PLAN_AUTO 0u
#define CRUMPLE_PLAN_HUMANOID 1u
#define CRUMPLE_PLAN_CREATURE 2u
#define CRUMPLE_ROLE_BODY 0u
#define CRUMPLE_ROLE_MERGED 1u
#define CRUMPLE_ROLE_IGNORED 2u
#define CRUMPLE_ROLE_HIPS 3u
#define CRUMPLE_ROLE_SPINE 4u
#define CRUMPLE_ROLE_CHEST 5u
#define CRUMPLE_ROLE_HEAD 6u
#define CRUMPLE_ROLE_LEFT_UPPER_ARM 7u
#define CRUMPLE_ROLE_LEFT_LOWER_ARM 8u
#define CRUMPLE_ROLE_LEFT_HAND 9u
#define CRUMPLE_ROLE_RIGHT_UPPER_ARM 10u
#define CRUMPLE_ROLE_RIGHT_LOWER_ARM 11u
#define CRUMPLE_ROLE_RIGHT_HAND 12u
#define CRUMPLE_ROLE_LEFT_UPPER_LEG 13u
#define CRUMPLE_ROLE_LEFT_LOWER_LEG 14u
#define CRUMPLE_ROLE_LEFT_FOOT 15u
#define CRUMPLE_ROLE_RIGHT_UPPER_LEG 16u
#define CRUMPLE_ROLE_RIGHT_LOWER_LEG 17u
#define CRUMPLE_ROLE_RIGHT_FOOT 18u
typedef struct CrumpleRagdollCookDesc {
    uint32_t struct_size;
    uint32_t plan;
    const CrumpleSkeletonDesc *skeleton;
    const void *reserved_pointer;
    CrumpleInput positions;
    CrumpleInput indices;
    CrumpleInput bones;
    CrumpleInput weights;
    CrumpleInput roles;
    uint32_t influences;
    uint32_t max_bodies;
    float unit;
    float mass;
    float up[3];
    float forward[3];
} CrumpleRagdollCookDesc;
typedef struct CrumpleRagdollCookReport {
    uint32_t struct_size;
    uint32_t plan;
    uint32_t facing_is_guessed;
    uint32_t bodies[32];
} CrumpleRagdollCookReport;
CrumpleResult crumple_ragdoll_cook_desc_init(CrumpleRagdollCookDesc *desc, uint32_t size);
CrumpleResult crumple_ragdoll_asset_cook(const CrumpleRagdollCookDesc *desc,
                                         CrumpleRagdollCookReport *report,
                                         uint32_t report_size,
                                         CrumpleRagdollAsset *asset);
typedef struct CrumpleRagdoll {
    uint64_t id;
} CrumpleRagdoll;
#define CRUMPLE_RAGDOLL_DYNAMIC 1u
#define CRUMPLE_RAGDOLL_KINEMATIC 2u
#define CRUMPLE_RAGDOLL_POWERED 3u
typedef struct CrumpleRagdollDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    const char *name;
    const CrumpleBodySettings *body_settings;
    CrumpleRagdollAsset asset;
    CrumplePose root;
    CrumpleBonesInput pose;
    float velocity[3];
    float angular_velocity[3];
    uint32_t mode;
    float strength;
    float scale;
    uint32_t reserved;
} CrumpleRagdollDesc;
typedef struct CrumpleRagdollInfo {
    uint32_t struct_size;
    uint32_t bone_count;
    uint64_t user_data;
    uint64_t asset_hash;
    CrumplePose root;
    CrumplePose standing_root;
    double bounds_min[3];
    double bounds_max[3];
    float forward[3];
    float up[3];
    uint32_t face_up;
    uint32_t at_rest;
    uint32_t asleep;
    float scale;
} CrumpleRagdollInfo;
typedef struct CrumpleRagdollAnimation {
    CrumpleRagdoll ragdoll;
    CrumplePose root;
    CrumpleBonesInput pose;
} CrumpleRagdollAnimation;
typedef struct CrumpleRagdollRead {
    CrumpleRagdoll ragdoll;
    CrumpleBonesOutput pose;
} CrumpleRagdollRead;
typedef struct CrumpleRagdollBodyState {
    CrumpleBody body;
    uint32_t bone;
    uint32_t mode;
    float strength;
    float weight;
    uint32_t severed;
    float bend;
    float spread;
    float twist;
    float gap;
    float torque[3];
} CrumpleRagdollBodyState;
#define CRUMPLE_RAGDOLL_EVENT_RESTED 1u
#define CRUMPLE_RAGDOLL_EVENT_REJOINED 2u
typedef struct CrumpleRagdollEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t reserved;
    CrumpleRagdoll ragdoll;
    uint64_t user_data;
} CrumpleRagdollEvent;
CrumpleResult crumple_ragdoll_desc_init(CrumpleRagdollDesc *desc, uint32_t size);
CrumpleResult crumple_ragdoll_create(CrumpleWorld world,
                                     const CrumpleRagdollDesc *desc,
                                     CrumpleRagdoll *ragdoll);
CrumpleResult crumple_ragdoll_destroy(CrumpleWorld world, CrumpleRagdoll ragdoll);
CrumpleResult crumple_ragdoll_get_info(CrumpleWorld world,
                                       CrumpleRagdoll ragdoll,
                                       CrumpleRagdollInfo *info,
                                       uint32_t size);
CrumpleResult crumple_ragdoll_animate(CrumpleWorld world,
                                      const CrumpleRagdollAnimation *animations,
                                      uint32_t count,
                                      uint32_t stride);
CrumpleResult crumple_ragdoll_read(CrumpleWorld world,
                                   const CrumpleRagdollRead *reads,
                                   uint32_t count,
                                   uint32_t stride,
                                   float blend);
CrumpleResult crumple_ragdoll_read_bodies(CrumpleWorld world,
                                          CrumpleRagdoll ragdoll,
                                          CrumpleRagdollBodyState *states,
                                          uint32_t capacity,
                                          uint32_t stride,
                                          uint32_t *count);
CrumpleResult crumple_ragdoll_find_bone(CrumpleWorld world,
                                        CrumpleBody body,
                                        CrumpleRagdoll *ragdoll,
                                        uint32_t *bone);
CrumpleResult crumple_ragdoll_read_events(CrumpleWorld world,
                                          CrumpleRagdollEvent *events,
                                          uint32_t capacity,
                                          uint32_t stride,
                                          uint32_t *count,
                                          uint32_t *lost);
#define CRUMPLE_PART_WHOLE 0u
#define CRUMPLE_PART_BODY 1u
#define CRUMPLE_PART_BELOW 2u
typedef struct CrumpleRagdollBlow {
    uint32_t struct_size;
    uint32_t flags;
    double point[3];
    float impulse[3];
    uint32_t bone;
    float weakness;
    uint32_t spread;
    float recovery;
    uint32_t reserved;
} CrumpleRagdollBlow;
CrumpleResult crumple_ragdoll_set_mode(CrumpleWorld world,
                                       CrumpleRagdoll ragdoll,
                                       uint32_t part,
                                       uint32_t bone,
                                       uint32_t mode,
                                       float strength,
                                       float seconds);
CrumpleResult crumple_ragdoll_set_weight(CrumpleWorld world,
                                         CrumpleRagdoll ragdoll,
                                         uint32_t part,
                                         uint32_t bone,
                                         float weight,
                                         float seconds);
CrumpleResult crumple_ragdoll_set_body_settings(CrumpleWorld world,
                                                CrumpleRagdoll ragdoll,
                                                uint32_t part,
                                                uint32_t bone,
                                                const CrumpleBodySettings *settings);
CrumpleResult crumple_ragdoll_blow_init(CrumpleRagdollBlow *blow, uint32_t size);
CrumpleResult crumple_ragdoll_hit(CrumpleWorld world,
                                  CrumpleRagdoll ragdoll,
                                  const CrumpleRagdollBlow *blow);
CrumpleResult crumple_ragdoll_sever(CrumpleWorld world,
                                    CrumpleRagdoll ragdoll,
                                    uint32_t bone);
CrumpleResult crumple_ragdoll_set_velocity(CrumpleWorld world,
                                           CrumpleRagdoll ragdoll,
                                           const float *velocity,
                                           const float *angular_velocity);
CrumpleResult crumple_ragdoll_set_velocity_from(CrumpleWorld world,
                                                CrumpleRagdoll ragdoll,
                                                const CrumplePose *root,
                                                const CrumpleBonesInput *pose,
                                                float seconds);
CrumpleResult crumple_ragdoll_teleport(CrumpleWorld world,
                                       CrumpleRagdoll ragdoll,
                                       const CrumplePose *root,
                                       uint32_t mode);
CrumpleResult crumple_ragdoll_wake(CrumpleWorld world, CrumpleRagdoll ragdoll);
typedef struct CrumpleChainAsset {
    uint64_t id;
} CrumpleChainAsset;
typedef struct CrumpleChainBone {
    uint32_t bone;
    uint32_t tail;
    uint64_t collides_with;
    float tail_point[3];
    float pull[3];
    float stiffness;
    float damping;
    float drag;
    float gravity_scale;
    float max_angle;
    float radius;
    float mass;
    uint32_t reserved;
} CrumpleChainBone;
typedef struct CrumpleChainLink {
    uint32_t bones[2];
    uint32_t rows;
    float shortest;
    float longest;
} CrumpleChainLink;
typedef struct CrumpleChainCollider {
    uint32_t bone;
    uint32_t kind;
    uint64_t groups;
    float radius_a;
    float radius_b;
    float a[3];
    float b[3];
} CrumpleChainCollider;
typedef struct CrumpleChainAssetDesc {
    uint32_t struct_size;
    float unit;
    const CrumpleSkeletonDesc *skeleton;
    const CrumpleChainBone *bones;
    const CrumpleChainLink *links;
    const CrumpleChainCollider *colliders;
    uint32_t bone_count;
    uint32_t bone_stride;
    uint32_t link_count;
    uint32_t link_stride;
    uint32_t collider_count;
    uint32_t collider_stride;
} CrumpleChainAssetDesc;
typedef struct CrumpleChainAssetInfo {
    uint32_t struct_size;
    uint32_t bone_count;
    uint64_t content_hash;
    uint32_t swinging_count;
    uint32_t thread_count;
    uint32_t collider_count;
    float unit;
} CrumpleChainAssetInfo;
CrumpleResult crumple_chain_bone_init(CrumpleChainBone *bone, uint32_t size);
CrumpleResult crumple_chain_grow(const CrumpleSkeletonDesc *skeleton,
                                 float unit,
                                 const CrumpleChainBone *ends,
                                 float extension,
                                 CrumpleChainBone *bones,
                                 uint32_t capacity,
                                 uint32_t stride,
                                 uint32_t *count);
CrumpleResult crumple_chain_asset_desc_init(CrumpleChainAssetDesc *desc, uint32_t size);
CrumpleResult crumple_chain_asset_create(const CrumpleChainAssetDesc *desc,
                                         CrumpleChainAsset *asset);
CrumpleResult crumple_chain_asset_load(const void *bytes,
                                       uint64_t size,
                                       CrumpleChainAsset *asset);
CrumpleResult crumple_chain_asset_save(CrumpleChainAsset asset,
                                       void *buffer,
                                       uint64_t capacity,
                                       uint64_t *size);
CrumpleResult crumple_chain_asset_destroy(CrumpleChainAsset asset);
CrumpleResult crumple_chain_asset_get_info(CrumpleChainAsset asset,
                                           CrumpleChainAssetInfo *info,
                                           uint32_t size);
CrumpleResult crumple_chain_asset_find_bone(CrumpleChainAsset asset,
                                            const char *name,
                                            uint32_t *bone);
CrumpleResult crumple_chain_asset_get_bone_name(CrumpleChainAsset asset,
                                                uint32_t bone,
                                                void *buffer,
                                                uint64_t capacity,
                                                uint64_t *size);
CrumpleResult crumple_chain_asset_read_skeleton(CrumpleChainAsset asset,
                                                int32_t *parents,
                                                uint32_t capacity,
                                                const CrumpleBonesOutput *bind_pose);
CrumpleResult crumple_chain_asset_read_bones(CrumpleChainAsset asset,
                                             CrumpleChainBone *bones,
                                             uint32_t capacity,
                                             uint32_t stride,
                                             uint32_t *count);
typedef struct CrumpleChainSettings {
    uint32_t struct_size;
    float weight;
    float stiffness_scale;
    float damping_scale;
    float gravity_scale;
    float wind[3];
    float friction;
    float linear_inertia;
    float angular_inertia;
    float scale;
    uint32_t keep_look;
    float teleport_distance;
    float teleport_angle;
    uint32_t teleport;
    float sleep_speed;
    uint32_t substep_rate;
} CrumpleChainSettings;
CrumpleResult crumple_chain_settings_init(CrumpleChainSettings *settings, uint32_t size);
typedef struct CrumpleChain {
    uint64_t id;
} CrumpleChain;
typedef struct CrumpleChainDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    const char *name;
    const CrumpleChainSettings *settings;
    CrumpleChainAsset asset;
    CrumplePose root;
    CrumpleBonesInput pose;
    CrumpleColliderSet collider_sets[8];
} CrumpleChainDesc;
typedef struct CrumpleChainInfo {
    uint32_t struct_size;
    uint32_t bone_count;
    uint64_t user_data;
    uint64_t asset_hash;
    CrumplePose root;
    float max_speed;
    uint32_t asleep;
} CrumpleChainInfo;
typedef struct CrumpleChainAnimation {
    CrumpleChain chain;
    CrumplePose root;
    CrumpleBonesInput pose;
} CrumpleChainAnimation;
typedef struct CrumpleChainRead {
    CrumpleChain chain;
    CrumpleBonesOutput pose;
} CrumpleChainRead;
#define CRUMPLE_CHAIN_EVENT_RESET 1u
#define CRUMPLE_CHAIN_EVENT_TELEPORTED 2u
typedef struct CrumpleChainEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t reserved;
    CrumpleChain chain;
    uint64_t user_data;
} CrumpleChainEvent;
CrumpleResult crumple_chain_desc_init(CrumpleChainDesc *desc, uint32_t size);
CrumpleResult crumple_chain_create(CrumpleWorld world,
                                   const CrumpleChainDesc *desc,
                                   CrumpleChain *chain);
CrumpleResult crumple_chain_destroy(CrumpleWorld world, CrumpleChain chain);
CrumpleResult crumple_chain_get_info(CrumpleWorld world,
                                     CrumpleChain chain,
                                     CrumpleChainInfo *info,
                                     uint32_t size);
CrumpleResult crumple_chain_get_settings(CrumpleWorld world,
                                         CrumpleChain chain,
                                         CrumpleChainSettings *settings,
                                         uint32_t size);
CrumpleResult crumple_chain_set_settings(CrumpleWorld world,
                                         CrumpleChain chain,
                                         const CrumpleChainSettings *settings);
CrumpleResult crumple_chain_set_collider_sets(CrumpleWorld world,
                                              CrumpleChain chain,
                                              const CrumpleColliderSet *sets,
                                              uint32_t count);
CrumpleResult crumple_chain_get_collider_sets(CrumpleWorld world,
                                              CrumpleChain chain,
                                              CrumpleColliderSet *sets,
                                              uint32_t capacity,
                                              uint32_t *count);
CrumpleResult crumple_chain_animate(CrumpleWorld world,
                                    const CrumpleChainAnimation *animations,
                                    uint32_t count,
                                    uint32_t stride);
CrumpleResult crumple_chain_teleport(CrumpleWorld world,
                                     CrumpleChain chain,
                                     const CrumplePose *root,
                                     uint32_t mode);
CrumpleResult crumple_chain_read(CrumpleWorld world,
                                 const CrumpleChainRead *reads,
                                 uint32_t count,
                                 uint32_t stride);
CrumpleResult crumple_chain_read_events(CrumpleWorld world,
                                        CrumpleChainEvent *events,
                                        uint32_t capacity,
                                        uint32_t stride,
                                        uint32_t *count,
                                        uint32_t *lost);
typedef struct CrumpleRigidChainCookDesc {
    uint32_t struct_size;
    float mass;
    float max_twist;
    uint32_t reserved;
} CrumpleRigidChainCookDesc;
CrumpleResult crumple_rigid_chain_cook_desc_init(CrumpleRigidChainCookDesc *desc,
                                                 uint32_t size);
CrumpleResult crumple_rigid_chain_cook(CrumpleChainAsset chain,
                                       const CrumpleRigidChainCookDesc *desc,
                                       CrumpleRagdollAsset *ragdoll);
#define CRUMPLE_MAX_VEHICLE_PARTS 64u
#define CRUMPLE_MAX_CURVE_POINTS 16u
#define CRUMPLE_WHEEL_RAY 0u
#define CRUMPLE_WHEEL_SPHERE 1u
#define CRUMPLE_WHEEL_CYLINDER 2u
#define CRUMPLE_SPRING_RATES 0u
#define CRUMPLE_SPRING_TUNED 1u
#define CRUMPLE_GRIP_LINEAR 0u
#define CRUMPLE_GRIP_MAGIC 1u
#define CRUMPLE_GRIP_CURVE 2u
typedef struct CrumpleWheel {
    float position[3];
    float rotation[4];
    float radius;
    float width;
    float inertia;
    uint32_t sensor;
    float steering;
    float drive;
    float brake_torque;
    float handbrake_torque;
    float rest_length;
    float min_length;
    float max_length;
    uint32_t spring;
    float stiffness;
    float frequency;
    float bump;
    float rebound;
    uint32_t grip[2];
    float grip_stiffness[2];
    float grip_friction[2];
    float grip_shape[2];
    float grip_curvature[2];
    uint32_t grip_point_count[2];
    float grip_along[32];
    float grip_across[32];
    float rolling_resistance;
    float load_sensitivity;
} CrumpleWheel;
typedef struct CrumpleAntiRollBar {
    uint32_t wheels[2];
    float stiffness;
} CrumpleAntiRollBar;
#define CRUMPLE_DIFFERENTIAL_OPEN 0u
#define CRUMPLE_DIFFERENTIAL_LIMITED_SLIP 1u
#define CRUMPLE_DIFFERENTIAL_LOCKED 2u
typedef struct CrumpleDifferential {
    uint64_t sides[2];
    uint32_t kind;
    float preload;
    float locking;
    uint32_t reserved;
} CrumpleDifferential;
CrumpleResult crumple_wheel_init(CrumpleWheel *wheel, uint32_t size);
#define CRUMPLE_FLUID_AIR 0u
#define CRUMPLE_FLUID_WATER 1u
typedef struct CrumpleWing {
    float position[3];
    float rotation[4];
    uint32_t fluid;
    float area;
    float chord;
    uint32_t lift_point_count;
    float lift[32];
    float drag;
    float induced_drag;
    float pitch;
    float roll;
    float steer;
    float flaps;
    float wash;
} CrumpleWing;
typedef struct CrumplePropeller {
    float position[3];
    float direction[3];
    uint32_t fluid;
    float thrust;
    float top_speed;
    float reverse;
    float steer_angle;
} CrumplePropeller;
CrumpleResult crumple_wing_init(CrumpleWing *wing, uint32_t size);
CrumpleResult crumple_propeller_init(CrumplePropeller *propeller, uint32_t size);
#define CRUMPLE_MAX_GEARS 24u
typedef struct CrumpleVehicleSettings {
    uint32_t struct_size;
    uint32_t has_host_id;
    uint64_t host_id;
    uint64_t tracks[2];
    float track_steering_speed;
    float track_steering_torque;
    uint32_t mask;
    float frame_position[3];
    float frame_rotation[4];
    float steering_lock;
    float ackermann;
    float steering_time;
    uint32_t has_engine;
    uint32_t torque_point_count;
    float torque[32];
    float engine_inertia;
    float idle_rpm;
    float max_rpm;
    float engine_braking;
    float clutch_strength;
    uint32_t gear_count;
    float gear_ratios[24];
    float reverse_ratio;
    float final_drive;
    float efficiency;
    uint32_t automatic;
    float shift_time;
    float upshift_rpm;
    float downshift_rpm;
    float anti_lock_slip;
    float traction_slip;
    float stability;
    float steering_speed;
    float drift_assist;
    float air_control;
    float righting_delay;
    float max_lean;
    float air_density;
    float wind[3];
    float drag_area;
    float downforce_area;
    float downforce_position[3];
    float buoyancy;
    float hull_drag[3];
    float skin_friction;
    float hull_damping;
    uint32_t reserved;
} CrumpleVehicleSettings;
CrumpleResult crumple_vehicle_settings_init(CrumpleVehicleSettings *settings, uint32_t size);
#define CRUMPLE_VEHICLE_KART 1u
#define CRUMPLE_VEHICLE_SALOON 2u
#define CRUMPLE_VEHICLE_SPORTS_CAR 3u
#define CRUMPLE_VEHICLE_OFF_ROADER 4u
#define CRUMPLE_VEHICLE_LORRY 5u
#define CRUMPLE_VEHICLE_TRAILER 6u
#define CRUMPLE_VEHICLE_MOTORCYCLE 7u
#define CRUMPLE_VEHICLE_TANK 8u
#define CRUMPLE_VEHICLE_BOAT 9u
#define CRUMPLE_VEHICLE_AEROPLANE 10u
typedef struct CrumpleVehicleParts {
    uint32_t struct_size;
    uint32_t reserved;
    uint32_t wheel_count;
    uint32_t wheel_stride;
    uint32_t anti_roll_bar_count;
    uint32_t anti_roll_bar_stride;
    uint32_t differential_count;
    uint32_t differential_stride;
    uint32_t wing_count;
    uint32_t wing_stride;
    uint32_t propeller_count;
    uint32_t propeller_stride;
    CrumpleWheel *wheels;
    CrumpleAntiRollBar *anti_roll_bars;
    CrumpleDifferential *differentials;
    CrumpleWing *wings;
    CrumplePropeller *propellers;
} CrumpleVehicleParts;
CrumpleResult crumple_vehicle_parts_init(CrumpleVehicleParts *parts, uint32_t size);
CrumpleResult crumple_vehicle_settings_init_preset(CrumpleVehicleSettings *settings,
                                                   uint32_t size,
                                                   uint32_t preset,
                                                   CrumpleVehicleParts *parts);
CrumpleResult crumple_body_create_chassis(CrumpleWorld world,
                                          uint32_t preset,
                                          const CrumplePose *pose,
                                          CrumpleBody *body);
CrumpleResult crumple_joint_create_hitch(CrumpleWorld world,
                                         CrumpleBody lorry,
                                         CrumpleBody trailer,
                                         CrumpleJoint *joint);
typedef struct CrumpleVehicle {
    uint64_t id;
} CrumpleVehicle;
typedef struct CrumpleVehicleDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    CrumpleBody chassis;
    uint32_t preset;
    uint32_t reserved;
    const char *name;
    const CrumpleVehicleSettings *settings;
    const CrumpleVehicleParts *parts;
    const void *reserved_pointer;
} CrumpleVehicleDesc;
typedef struct CrumpleVehicleInfo {
    uint32_t struct_size;
    uint32_t wheel_count;
    uint64_t user_data;
    CrumpleBody chassis;
} CrumpleVehicleInfo;
#define CRUMPLE_VEHICLE_EVENT_SHIFTED 1u
#define CRUMPLE_VEHICLE_EVENT_RESET 2u
typedef struct CrumpleVehicleEvent {
    uint64_t tick;
    uint32_t kind;
    int32_t gear;
    CrumpleVehicle vehicle;
    uint64_t user_data;
} CrumpleVehicleEvent;
CrumpleResult crumple_vehicle_desc_init(CrumpleVehicleDesc *desc, uint32_t size);
CrumpleResult crumple_vehicle_create(CrumpleWorld world,
                                     const CrumpleVehicleDesc *desc,
                                     CrumpleVehicle *vehicle);
CrumpleResult crumple_vehicle_destroy(CrumpleWorld world, CrumpleVehicle vehicle);
CrumpleResult crumple_vehicle_get_info(CrumpleWorld world,
                                       CrumpleVehicle vehicle,
                                       CrumpleVehicleInfo *info,
                                       uint32_t size);
CrumpleResult crumple_vehicle_get_settings(CrumpleWorld world,
                                           CrumpleVehicle vehicle,
                                           CrumpleVehicleSettings *settings,
                                           uint32_t size,
                                           CrumpleVehicleParts *parts);
CrumpleResult crumple_vehicle_set_settings(CrumpleWorld world,
                                           CrumpleVehicle vehicle,
                                           const CrumpleVehicleSettings *settings,
                                           const CrumpleVehicleParts *parts);
CrumpleResult crumple_vehicle_set_sprung_masses(CrumpleWorld world,
                                                CrumpleVehicle vehicle,
                                                const float *masses,
                                                uint32_t count);
CrumpleResult crumple_vehicle_reset(CrumpleWorld world, CrumpleVehicle vehicle);
CrumpleResult crumple_vehicle_read_events(CrumpleWorld world,
                                          CrumpleVehicleEvent *events,
                                          uint32_t capacity,
                                          uint32_t stride,
                                          uint32_t *count,
                                          uint32_t *lost);
typedef struct CrumpleVehicleInput {
    CrumpleVehicle vehicle;
    float throttle;
    float steer;
    float brake;
    float handbrake;
    float clutch;
    int32_t gear;
    float pitch;
    float roll;
    float flaps;
    uint32_t reserved;
} CrumpleVehicleInput;
typedef struct CrumpleWheelInput {
    CrumpleVehicle vehicle;
    uint32_t wheel;
    float drive_torque;
    float brake_torque;
    float steer_angle;
} CrumpleWheelInput;
typedef struct CrumpleWater {
    CrumpleVehicle vehicle;
    double point[3];
    float normal[3];
    float velocity[3];
    float density;
    uint32_t dry;
} CrumpleWater;
typedef struct CrumpleVehicleState {
    CrumpleVehicle vehicle;
    uint64_t user_data;
    CrumpleBody chassis;
    CrumplePose pose;
    float speed;
    float rpm;
    float engine_torque;
    int32_t gear;
    uint32_t shifting;
    uint32_t wheel_count;
    uint32_t wheels_down;
    float stall;
    float displacement;
    uint32_t reserved;
} CrumpleVehicleState;
typedef struct CrumpleWheelState {
    CrumplePose pose;
    float local_position[3];
    float local_rotation[4];
    float spin;
    float steer_angle;
    float length;
    float sprung_mass;
    uint32_t ground_kind;
    CrumpleBody ground_body;
    uint64_t ground_user_data;
    double ground_point[3];
    float ground_normal[3];
    uint32_t ground_part;
    float ground_friction;
    uint32_t ground_material_id;
    float load;
    float force_along;
    float force_across;
    float force[3];
    float slip_ratio;
    float slip_angle;
    float slip_speed;
    uint32_t reserved;
} CrumpleWheelState;
CrumpleResult crumple_vehicle_set_inputs(CrumpleWorld world,
                                         const CrumpleVehicleInput *inputs,
                                         uint32_t count,
                                         uint32_t stride);
CrumpleResult crumple_vehicle_get_inputs(CrumpleWorld world,
                                         const CrumpleVehicle *vehicles,
                                         CrumpleVehicleInput *inputs,
                                         uint32_t count,
                                         uint32_t stride);
CrumpleResult crumple_vehicle_set_wheel_inputs(CrumpleWorld world,
                                               const CrumpleWheelInput *inputs,
                                               uint32_t count,
                                               uint32_t stride);
CrumpleResult crumple_vehicle_get_wheel_inputs(CrumpleWorld world,
                                               CrumpleVehicle vehicle,
                                               CrumpleWheelInput *inputs,
                                               uint32_t capacity,
                                               uint32_t stride,
                                               uint32_t *count);
CrumpleResult crumple_vehicle_set_waters(CrumpleWorld world,
                                         const CrumpleWater *waters,
                                         uint32_t count,
                                         uint32_t stride);
CrumpleResult crumple_vehicle_get_waters(CrumpleWorld world,
                                         const CrumpleVehicle *vehicles,
                                         CrumpleWater *waters,
                                         uint32_t count,
                                         uint32_t stride);
CrumpleResult crumple_vehicle_read(CrumpleWorld world,
                                   const CrumpleVehicle *vehicles,
                                   CrumpleVehicleState *states,
                                   uint32_t count,
                                   uint32_t stride);
CrumpleResult crumple_vehicle_read_wheels(CrumpleWorld world,
                                          const CrumpleVehicle *vehicles,
                                          uint32_t count,
                                          CrumpleWheelState *wheels,
                                          uint32_t capacity,
                                          uint32_t stride,
                                          uint32_t *wheel_count);
typedef struct CrumpleDestructibleAsset {
    uint64_t id;
} CrumpleDestructibleAsset;
typedef struct CrumpleDestructibleAssetInfo {
    uint32_t struct_size;
    uint32_t chunk_count;
    uint64_t content_hash;
    uint32_t leaf_count;
    uint32_t bond_count;
    uint32_t hull_count;
    uint32_t interior_material;
    float mass;
    float volume;
    float source_volume;
    float dropped_volume;
    float bounds_min[3];
    float bounds_max[3];
    uint32_t merged_site_count;
    uint32_t dropped_triangle_count;
    uint32_t flipped_triangle_count;
    uint32_t filled_hole_count;
    uint32_t thickened_part_count;
    uint32_t united_mesh_count;
    uint32_t overlapping_mesh_count;
    uint32_t welded_vertex_count;
} CrumpleDestructibleAssetInfo;
typedef struct CrumpleChunk {
    uint32_t parent;
    uint32_t level;
    uint32_t leaf_count;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t hull_count;
    float volume;
    float mass;
    float centre[3];
    float inertia[9];
} CrumpleChunk;
typedef struct CrumpleBond {
    uint32_t chunks[2];
    float area;
    float health;
    float centre[3];
    float normal[3];
} CrumpleBond;
typedef struct CrumpleChunkMeshOutput {
    uint32_t struct_size;
    uint32_t reserved;
    CrumpleOutput positions;
    CrumpleOutput normals;
    CrumpleOutput tangents;
    CrumpleOutput tangent_signs;
    CrumpleOutput uvs;
    CrumpleOutput indices;
    CrumpleOutput materials;
} CrumpleChunkMeshOutput;
CrumpleResult crumple_destructible_asset_load(const void *bytes,
                                              uint64_t size,
                                              CrumpleDestructibleAsset *asset);
CrumpleResult crumple_destructible_asset_save(CrumpleDestructibleAsset asset,
                                              void *buffer,
                                              uint64_t capacity,
                                              uint64_t *size);
CrumpleResult crumple_destructible_asset_destroy(CrumpleDestructibleAsset asset);
CrumpleResult crumple_destructible_asset_get_info(CrumpleDestructibleAsset asset,
                                                  CrumpleDestructibleAssetInfo *info,
                                                  uint32_t size);
CrumpleResult crumple_destructible_asset_read_chunks(CrumpleDestructibleAsset asset,
                                                     CrumpleChunk *chunks,
                                                     uint32_t capacity,
                                                     uint32_t stride,
                                                     uint32_t *count);
CrumpleResult crumple_destructible_asset_read_bonds(CrumpleDestructibleAsset asset,
                                                    CrumpleBond *bonds,
                                                    uint32_t capacity,
                                                    uint32_t stride,
                                                    uint32_t *count);
CrumpleResult crumple_chunk_mesh_output_init(CrumpleChunkMeshOutput *mesh, uint32_t size);
CrumpleResult crumple_destructible_asset_read_mesh(CrumpleDestructibleAsset asset,
                                                   uint32_t chunk,
                                                   const CrumpleChunkMeshOutput *mesh);
CrumpleResult crumple_destructible_asset_read_chunk_hulls(CrumpleDestructibleAsset asset,
                                                          uint32_t chunk,
                                                          const CrumpleOutput *hulls,
                                                          uint32_t *count);
CrumpleResult crumple_destructible_asset_read_hull(CrumpleDestructibleAsset asset,
                                                   uint32_t hull,
                                                   const CrumpleOutput *points,
                                                   const CrumpleOutput *indices,
                                                   uint32_t *count);
#define CRUMPLE_PATTERN_UNIFORM 1u
#define CRUMPLE_PATTERN_CLUSTERED 2u
#define CRUMPLE_PATTERN_RADIAL 3u
#define CRUMPLE_PATTERN_SITES 4u
#define CRUMPLE_PATTERN_SLICES 5u
#define CRUMPLE_PATTERN_PLANES 6u
#define CRUMPLE_REGION_WHOLE 1u
#define CRUMPLE_REGION_BOX 2u
#define CRUMPLE_REGION_CYLINDER 3u
#define CRUMPLE_REGION_SPHERE 4u
typedef struct CrumpleFractureLevel {
    uint32_t struct_size;
    uint32_t pattern;
    CrumpleInput points;
    CrumpleInput normals;
    uint32_t chunks;
    uint32_t flat;
    float axis[3];
    uint32_t region;
    float region_size[3];
    uint32_t has_centre;
    float centre[3];
    float bias;
    uint32_t clusters;
    uint32_t spokes;
    uint32_t slices[3];
    float jitter;
    float threshold;
    uint32_t reserved;
} CrumpleFractureLevel;
#define CRUMPLE_ANCHOR_SIDE 1u
#define CRUMPLE_ANCHOR_BOX 2u
typedef struct CrumpleFractureAnchor {
    uint32_t kind;
    float direction[3];
    float min[3];
    float max[3];
} CrumpleFractureAnchor;
typedef struct CrumpleDestructibleCookDesc {
    uint32_t struct_size;
    uint32_t chunks;
    uint64_t seed;
    CrumpleInput positions;
    CrumpleInput indices;
    CrumpleInput normals;
    CrumpleInput uvs;
    CrumpleInput tangents;
    CrumpleInput tangent_signs;
    CrumpleInput triangle_materials;
    CrumpleInput triangle_pieces;
    const CrumpleFractureLevel *levels;
    const CrumpleFractureAnchor *anchors;
    const CrumpleMaterial *material;
    const void *reserved;
    uint32_t level_count;
    uint32_t level_stride;
    uint32_t anchor_count;
    uint32_t anchor_stride;
    float density;
    uint32_t interior_material;
    float interior_uv_scale;
    float weld_distance;
    float thickness;
    uint32_t thicken_open_parts;
    uint32_t max_hulls;
    uint32_t max_hull_vertices;
    float concavity;
    float bond_health;
    float bond_health_per_area;
    float bond_distance;
    float anchor_health;
    float piece_threshold;
} CrumpleDestructibleCookDesc;
CrumpleResult crumple_fracture_level_init(CrumpleFractureLevel *level, uint32_t size);
CrumpleResult crumple_destructible_cook_desc_init(CrumpleDestructibleCookDesc *desc,
                                                  uint32_t size);
CrumpleResult crumple_destructible_asset_cook(const CrumpleDestructibleCookDesc *desc,
                                              CrumpleDestructibleAsset *asset);
typedef struct CrumpleDestructibleSettings {
    uint32_t struct_size;
    float hardness;
    float min_radius;
    float max_radius;
    float falloff;
    float impact_speed;
    uint32_t stress;
    float compression_limit;
    float tension_limit;
    float shear_limit;
    uint32_t stress_iterations;
} CrumpleDestructibleSettings;
typedef struct CrumpleDebrisSettings {
    uint32_t struct_size;
    uint32_t max_count;
    float min_size;
    float max_size;
    float max_age;
    uint32_t collides;
    uint32_t reserve;
} CrumpleDebrisSettings;
CrumpleResult crumple_destructible_settings_init(CrumpleDestructibleSettings *settings,
                                                 uint32_t size);
CrumpleResult crumple_debris_settings_init(CrumpleDebrisSettings *settings, uint32_t size);
CrumpleResult crumple_debris_get_settings(CrumpleWorld world,
                                          CrumpleDebrisSettings *settings,
                                          uint32_t size);
CrumpleResult crumple_debris_set_settings(CrumpleWorld world,
                                          const CrumpleDebrisSettings *settings);
typedef struct CrumpleDestructible {
    uint64_t id;
} CrumpleDestructible;
typedef struct CrumpleDestructibleDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    CrumpleDestructibleAsset asset;
    CrumplePose pose;
    const char *name;
    const CrumpleDestructibleSettings *settings;
    const CrumpleBodySettings *body_settings;
    const void *reserved;
    float velocity[3];
    float angular_velocity[3];
    uint32_t anchored;
    uint32_t hosted;
} CrumpleDestructibleDesc;
typedef struct CrumpleDestructibleInfo {
    uint32_t struct_size;
    uint32_t piece_count;
    uint64_t user_data;
    uint64_t asset_hash;
    uint32_t visible_chunk_count;
    uint32_t broken_bond_count;
    uint32_t hosted;
    uint32_t stress_solved;
} CrumpleDestructibleInfo;
CrumpleResult crumple_destructible_desc_init(CrumpleDestructibleDesc *desc, uint32_t size);
CrumpleResult crumple_destructible_create(CrumpleWorld world,
                                          const CrumpleDestructibleDesc *desc,
                                          CrumpleDestructible *destructible);
CrumpleResult crumple_destructible_destroy(CrumpleWorld world,
                                           CrumpleDestructible destructible);
CrumpleResult crumple_destructible_get_info(CrumpleWorld world,
                                            CrumpleDestructible destructible,
                                            CrumpleDestructibleInfo *info,
                                            uint32_t size);
CrumpleResult crumple_destructible_get_settings(CrumpleWorld world,
                                                CrumpleDestructible destructible,
                                                CrumpleDestructibleSettings *settings,
                                                uint32_t size);
CrumpleResult crumple_destructible_set_settings(CrumpleWorld world,
                                                CrumpleDestructible destructible,
                                                const CrumpleDestructibleSettings *settings);
CrumpleResult crumple_destructible_set_asset(CrumpleWorld world,
                                             CrumpleDestructible destructible,
                                             CrumpleDestructibleAsset asset);
CrumpleResult crumple_destructible_save_damage(CrumpleWorld world,
                                               CrumpleDestructible destructible,
                                               void *buffer,
                                               uint64_t capacity,
                                               uint64_t *size);
CrumpleResult crumple_destructible_load_damage(CrumpleWorld world,
                                               CrumpleDestructible destructible,
                                               const void *bytes,
                                               uint64_t size);
typedef struct CrumplePiece {
    uint32_t piece;
    uint32_t parent;
    CrumpleBody body;
    CrumplePose pose;
    float velocity[3];
    float angular_velocity[3];
    float mass;
    float centre[3];
    float inertia[9];
    uint32_t anchored;
    uint32_t chunk_count;
    uint32_t hull_count;
} CrumplePiece;
typedef struct CrumpleVisibleChunk {
    CrumpleDestructible destructible;
    uint64_t user_data;
    uint32_t chunk;
    uint32_t piece;
    CrumplePose pose;
} CrumpleVisibleChunk;
typedef struct CrumplePieceMotion {
    CrumpleDestructible destructible;
    uint32_t piece;
    uint32_t reserved;
    CrumplePose pose;
    float velocity[3];
    float angular_velocity[3];
} CrumplePieceMotion;
CrumpleResult crumple_destructible_read_visible(CrumpleWorld world,
                                                const CrumpleDestructible *destructibles,
                                                uint32_t destructible_count,
                                                CrumpleVisibleChunk *chunks,
                                                uint32_t capacity,
                                                uint32_t stride,
                                                float blend,
                                                uint32_t *count);
CrumpleResult crumple_destructible_read_pieces(CrumpleWorld world,
                                               CrumpleDestructible destructible,
                                               uint32_t first,
                                               CrumplePiece *pieces,
                                               uint32_t capacity,
                                               uint32_t stride,
                                               uint32_t *count);
CrumpleResult crumple_destructible_read_piece_chunks(CrumpleWorld world,
                                                     CrumpleDestructible destructible,
                                                     uint32_t piece,
                                                     const CrumpleOutput *chunks,
                                                     uint32_t *count);
CrumpleResult crumple_destructible_read_piece_hulls(CrumpleWorld world,
                                                    CrumpleDestructible destructible,
                                                    uint32_t piece,
                                                    const CrumpleOutput *hulls,
                                                    uint32_t *count);
CrumpleResult crumple_destructible_write_motions(CrumpleWorld world,
                                                 const CrumplePieceMotion *motions,
                                                 uint32_t count,
                                                 uint32_t stride);
CrumpleResult crumple_destructible_remove_piece(CrumpleWorld world,
                                                CrumpleDestructible destructible,
                                                uint32_t piece);
CrumpleResult crumple_destructible_find_piece(CrumpleWorld world,
                                              CrumpleBody body,
                                              CrumpleDestructible *destructible,
                                              uint32_t *piece);
CrumpleResult crumple_destructible_find_leaf(CrumpleWorld world,
                                             CrumpleDestructible destructible,
                                             double x,
                                             double y,
                                             double z,
                                             uint32_t *chunk);
#define CRUMPLE_DAMAGE_IMPACT 1u
#define CRUMPLE_DAMAGE_BLAST 2u
#define CRUMPLE_DAMAGE_BULLET 3u
#define CRUMPLE_DAMAGE_CUT 4u
#define CRUMPLE_DAMAGE_CHUNK 5u
#define CRUMPLE_DAMAGE_BOND 6u
typedef struct CrumpleDamage {
    uint32_t struct_size;
    uint32_t kind;
    double point[3];
    float vector[3];
    uint32_t piece;
    uint32_t index;
    float damage;
    float min_radius;
    float radius;
    float falloff;
    float speed;
    uint32_t reserved[2];
} CrumpleDamage;
typedef struct CrumpleDamageOutcome {
    uint32_t struct_size;
    uint32_t broken_bond_count;
    uint32_t first_born;
    uint32_t born_count;
    float unspent_impulse[3];
} CrumpleDamageOutcome;
typedef struct CrumpleBondState {
    float health;
    float compression;
    float tension;
    float shear;
} CrumpleBondState;
CrumpleResult crumple_damage_init(CrumpleDamage *damage, uint32_t size);
CrumpleResult crumple_destructible_damage(CrumpleWorld world,
                                          CrumpleDestructible destructible,
                                          const CrumpleDamage *damage,
                                          CrumpleDamageOutcome *outcome,
                                          uint32_t size);
CrumpleResult crumple_destructible_set_load(CrumpleWorld world,
                                            CrumpleDestructible destructible,
                                            uint32_t chunk,
                                            float x,
                                            float y,
                                            float z);
CrumpleResult crumple_destructible_get_load(CrumpleWorld world,
                                            CrumpleDestructible destructible,
                                            uint32_t chunk,
                                            float *force);
CrumpleResult crumple_destructible_read_bonds(CrumpleWorld world,
                                              CrumpleDestructible destructible,
                                              CrumpleBondState *bonds,
                                              uint32_t capacity,
                                              uint32_t stride,
                                              uint32_t *count);
#define CRUMPLE_PIECE_EVENT_SPLIT 1u
#define CRUMPLE_PIECE_EVENT_BORN 2u
#define CRUMPLE_PIECE_EVENT_ASLEEP 3u
#define CRUMPLE_PIECE_EVENT_REMOVED 4u
typedef struct CrumplePieceEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t piece;
    CrumpleDestructible destructible;
    uint64_t user_data;
    CrumpleBody body;
    double bounds_min[3];
    double bounds_max[3];
    uint32_t parent;
    float mass;
} CrumplePieceEvent;
#define CRUMPLE_DAMAGE_EVENT_BOND_BROKEN 1u
#define CRUMPLE_DAMAGE_EVENT_PIECE_HIT 2u
typedef struct CrumpleDamageEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t piece;
    CrumpleDestructible destructible;
    uint64_t user_data;
    CrumpleBody other;
    double point[3];
    float normal[3];
    uint32_t bond;
    float impulse;
    float speed;
} CrumpleDamageEvent;
CrumpleResult crumple_piece_read_events(CrumpleWorld world,
                                        CrumplePieceEvent *events,
                                        uint32_t capacity,
                                        uint32_t stride,
                                        uint32_t *count,
                                        uint32_t *lost);
CrumpleResult crumple_damage_read_events(CrumpleWorld world,
                                         CrumpleDamageEvent *events,
                                         uint32_t capacity,
                                         uint32_t stride,
                                         uint32_t *count,
                                         uint32_t *lost);
typedef struct CrumpleSoftAsset {
    uint64_t id;
} CrumpleSoftAsset;
#define CRUMPLE_SOFT_MATERIAL_JELLY 1u
#define CRUMPLE_SOFT_MATERIAL_MUSCLE 2u
#define CRUMPLE_SOFT_MATERIAL_RUBBER 3u
typedef struct CrumpleSoftMaterial {
    uint32_t struct_size;
    float density;
    float youngs_modulus;
    float poisson_ratio;
    float damping;
    float yield_strain;
} CrumpleSoftMaterial;
typedef struct CrumpleSoftAssetInfo {
    uint32_t struct_size;
    uint32_t node_count;
    uint64_t content_hash;
    uint32_t tet_count;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t pin_count;
    uint32_t material_count;
    uint32_t part_count;
    float mass;
    float volume;
    float source_volume;
    float bounds_min[3];
    float bounds_max[3];
    float min_height;
    float min_dihedral_angle;
    uint32_t sliver_count;
    uint32_t mended_sliver_count;
    uint32_t dropped_tet_count;
    uint32_t filled_hole_count;
    uint32_t thickened_part_count;
} CrumpleSoftAssetInfo;
CrumpleResult crumple_soft_material_init(CrumpleSoftMaterial *material, uint32_t size);
CrumpleResult crumple_soft_material_init_preset(CrumpleSoftMaterial *material,
                                                uint32_t size,
                                                uint32_t preset);
CrumpleResult crumple_soft_asset_load(const void *bytes,
                                      uint64_t size,
                                      CrumpleSoftAsset *asset);
CrumpleResult crumple_soft_asset_save(CrumpleSoftAsset asset,
                                      void *buffer,
                                      uint64_t capacity,
                                      uint64_t *size);
CrumpleResult crumple_soft_asset_destroy(CrumpleSoftAsset asset);
CrumpleResult crumple_soft_asset_get_info(CrumpleSoftAsset asset,
                                          CrumpleSoftAssetInfo *info,
                                          uint32_t size);
CrumpleResult crumple_soft_asset_get_material(CrumpleSoftAsset asset,
                                              uint32_t region,
                                              CrumpleSoftMaterial *material,
                                              uint32_t size);
CrumpleResult crumple_soft_asset_read_tets(CrumpleSoftAsset asset,
                                           const CrumpleOutput *nodes,
                                           const CrumpleOutput *indices);
CrumpleResult crumple_soft_asset_read_mesh(CrumpleSoftAsset asset,
                                           const CrumpleOutput *positions,
                                           const CrumpleOutput *indices);
typedef struct CrumpleSoftCookDesc {
    uint32_t struct_size;
    uint32_t tet_count;
    CrumpleInput nodes;
    CrumpleInput tets;
    CrumpleInput positions;
    CrumpleInput indices;
    CrumpleInput normals;
    CrumpleInput regions;
    CrumpleInput pins;
    const CrumpleSoftMaterial *materials;
    const void *reserved;
    uint32_t material_count;
    uint32_t material_stride;
    float pin_side[3];
    float pin_band;
    float thickness;
    uint32_t mend_slivers;
} CrumpleSoftCookDesc;
CrumpleResult crumple_soft_cook_desc_init(CrumpleSoftCookDesc *desc, uint32_t size);
CrumpleResult crumple_soft_asset_cook(const CrumpleSoftCookDesc *desc,
                                      CrumpleSoftAsset *asset);
#define CRUMPLE_SOFT_SOLVER_FAST 1u
#define CRUMPLE_SOFT_SOLVER_ACCURATE 2u
#define CRUMPLE_SOFT_MODEL_NEO_HOOKEAN 1u
#define CRUMPLE_SOFT_MODEL_COROTATED 2u
#define CRUMPLE_SOFT_MODEL_ST_VENANT_KIRCHHOFF 3u
#define CRUMPLE_SOFT_PRECONDITIONER_CHOLESKY 1u
#define CRUMPLE_SOFT_PRECONDITIONER_JACOBI 2u
#define CRUMPLE_SOFT_RATE_AUTOMATIC 0xFFFFFFFFu
typedef struct CrumpleSoftSettings {
    uint32_t struct_size;
    uint32_t solver;
    uint32_t substep_rate;
    uint32_t model;
    uint32_t preconditioner;
    uint32_t max_iterations;
    float tolerance;
    uint32_t averages_volume;
    float stiffness_scale;
    float damping_scale;
    float gravity_scale;
    float friction;
    float thickness;
    uint32_t layers;
    uint32_t mask;
    uint32_t self_collision;
    uint32_t can_sleep;
} CrumpleSoftSettings;
CrumpleResult crumple_soft_settings_init(CrumpleSoftSettings *settings, uint32_t size);
typedef struct CrumpleSoft {
    uint64_t id;
} CrumpleSoft;
typedef struct CrumpleSoftDesc {
    uint32_t struct_size;
    uint32_t flags;
    uint64_t user_data;
    const char *name;
    const CrumpleSoftSettings *settings;
    CrumpleSoftAsset asset;
    CrumplePose pose;
    float velocity[3];
    float angular_velocity[3];
} CrumpleSoftDesc;
typedef struct CrumpleSoftInfo {
    uint32_t struct_size;
    uint32_t cut_count;
    uint64_t user_data;
    uint64_t asset_hash;
    CrumplePose anchor;
    double bounds_min[3];
    double bounds_max[3];
    uint32_t node_count;
    uint32_t tet_count;
    uint32_t vertex_count;
    uint32_t index_count;
    float contact_force[3];
    uint32_t asleep;
    uint32_t substep_count;
    uint32_t iteration_count;
    uint32_t split_count;
    float residual;
} CrumpleSoftInfo;
typedef struct CrumpleSoftTotals {
    uint32_t struct_size;
    uint32_t inverted_count;
    double centre[3];
    float velocity[3];
    float angular_momentum[3];
    double volume;
    double kinetic_energy;
    double potential_energy;
    double elastic_energy;
} CrumpleSoftTotals;
#define CRUMPLE_SOFT_EVENT_RESET 1u
#define CRUMPLE_SOFT_EVENT_PUNCTURED 2u
#define CRUMPLE_SOFT_EVENT_WITHDRAWN 3u
typedef struct CrumpleSoftEvent {
    uint64_t tick;
    uint32_t kind;
    uint32_t probe;
    CrumpleSoft soft;
    uint64_t user_data;
} CrumpleSoftEvent;
CrumpleResult crumple_soft_desc_init(CrumpleSoftDesc *desc, uint32_t size);
CrumpleResult crumple_soft_create(CrumpleWorld world,
                                  const CrumpleSoftDesc *desc,
                                  CrumpleSoft *soft);
CrumpleResult crumple_soft_destroy(CrumpleWorld world, CrumpleSoft soft);
CrumpleResult crumple_soft_get_info(CrumpleWorld world,
                                    CrumpleSoft soft,
                                    CrumpleSoftInfo *info,
                                    uint32_t size);
CrumpleResult crumple_soft_get_settings(CrumpleWorld world,
                                        CrumpleSoft soft,
                                        CrumpleSoftSettings *settings,
                                        uint32_t size);
CrumpleResult crumple_soft_set_settings(CrumpleWorld world,
                                        CrumpleSoft soft,
                                        const CrumpleSoftSettings *settings);
CrumpleResult crumple_soft_get_totals(CrumpleWorld world,
                                      CrumpleSoft soft,
                                      CrumpleSoftTotals *totals,
                                      uint32_t size);
CrumpleResult crumple_soft_teleport(CrumpleWorld world,
                                    CrumpleSoft soft,
                                    const CrumplePose *anchor,
                                    uint32_t mode);
CrumpleResult crumple_soft_add_impulse(CrumpleWorld world,
                                       CrumpleSoft soft,
                                       const float *impulse,
                                       const double *point,
                                       float radius);
CrumpleResult crumple_soft_read_events(CrumpleWorld world,
                                       CrumpleSoftEvent *events,
                                       uint32_t capacity,
                                       uint32_t stride,
                                       uint32_t *count,
                                       uint32_t *lost);
typedef struct CrumpleSoftRead {
    CrumpleSoft soft;
    CrumpleOutput positions;
    CrumpleOutput normals;
    CrumpleOutput stresses;
} CrumpleSoftRead;
typedef struct CrumpleSoftVertexSource {
    uint32_t vertices[2];
    float share;
} CrumpleSoftVertexSource;
CrumpleResult crumple_soft_read(CrumpleWorld world,
                                const CrumpleSoftRead *reads,
                                uint32_t count,
                                uint32_t stride,
                                float blend);
CrumpleResult crumple_soft_read_mesh(CrumpleWorld world,
                                     CrumpleSoft soft,
                                     const CrumpleOutput *positions,
                                     const CrumpleOutput *indices);
CrumpleResult crumple_soft_read_vertex_sources(CrumpleWorld world,
                                               CrumpleSoft soft,
                                               CrumpleSoftVertexSource *sources,
                                               uint32_t capacity,
                                               uint32_t stride,
                                               uint32_t *count);
CrumpleResult crumple_soft_read_tets(CrumpleWorld world,
                                     CrumpleSoft soft,
                                     const CrumpleOutput *nodes,
                                     const CrumpleOutput *indices,
                                     const CrumpleOutput *stresses);
CrumpleResult crumple_soft_read_nodes(CrumpleWorld world,
                                      CrumpleSoft soft,
                                      const CrumpleOutput *positions,
                                      const CrumpleOutput *velocities);
CrumpleResult crumple_soft_write_nodes(CrumpleWorld world,
                                       CrumpleSoft soft,
                                       const CrumpleInput *positions,
                                       const CrumpleInput *velocities);
typedef struct CrumpleSoftAnchor {
    CrumpleSoft soft;
    CrumplePose pose;
} CrumpleSoftAnchor;
typedef struct CrumpleSoftGrabInfo {
    uint32_t struct_size;
    uint32_t held;
    CrumplePose hand;
    float force[3];
    uint32_t reserved;
} CrumpleSoftGrabInfo;
CrumpleResult crumple_soft_set_anchors(CrumpleWorld world,
                                       const CrumpleSoftAnchor *anchors,
                                       uint32_t count,
                                       uint32_t stride);
CrumpleResult crumple_soft_set_bones(CrumpleWorld world,
                                     CrumpleSoft soft,
                                     const CrumplePose *poses,
                                     uint32_t count);
CrumpleResult crumple_soft_get_bones(CrumpleWorld world,
                                     CrumpleSoft soft,
                                     CrumplePose *poses,
                                     uint32_t capacity,
                                     uint32_t *count);
CrumpleResult crumple_soft_attach_to_bone(CrumpleWorld world,
                                          CrumpleSoft soft,
                                          const CrumpleInput *nodes,
                                          uint32_t bone);
CrumpleResult crumple_soft_attach(CrumpleWorld world,
                                  CrumpleSoft soft,
                                  const CrumpleInput *nodes,
                                  CrumpleBody body);
CrumpleResult crumple_soft_grab(CrumpleWorld world,
                                CrumpleSoft soft,
                                const CrumplePose *hand,
                                float radius,
                                float strength);
CrumpleResult crumple_soft_move_grab(CrumpleWorld world,
                                     CrumpleSoft soft,
                                     const CrumplePose *hand);
CrumpleResult crumple_soft_release_grab(CrumpleWorld world, CrumpleSoft soft);
CrumpleResult crumple_soft_get_grab(CrumpleWorld world,
                                    CrumpleSoft soft,
                                    CrumpleSoftGrabInfo *info,
                                    uint32_t size);
typedef struct CrumpleSoftHit {
    uint32_t struct_size;
    uint32_t tet;
    CrumpleSoft soft;
    double fraction;
    double point[3];
    float normal[3];
    uint32_t node;
} CrumpleSoftHit;
typedef struct CrumpleSoftProbe {
    uint32_t struct_size;
    float radius;
    CrumplePose pose;
    float length;
    float friction;
    float puncture_force;
    float drag;
} CrumpleSoftProbe;
typedef struct CrumpleSoftProbeInfo {
    uint32_t struct_size;
    uint32_t present;
    CrumplePose pose;
    float radius;
    float length;
    float friction;
    float puncture_force;
    float drag;
    float force[3];
    uint32_t inside;
    uint32_t reserved;
} CrumpleSoftProbeInfo;
typedef struct CrumpleSoftBlade {
    double heel_before[3];
    double tip_before[3];
    double heel_after[3];
    double tip_after[3];
} CrumpleSoftBlade;
typedef struct CrumpleSoftCutOutcome {
    uint32_t struct_size;
    uint32_t new_node_count;
    uint32_t piece_count;
    float area;
} CrumpleSoftCutOutcome;
CrumpleResult crumple_soft_cast_ray(CrumpleWorld world,
                                    const double *origin,
                                    const double *translation,
                                    uint32_t mask,
                                    CrumpleSoftHit *hit,
                                    uint32_t size);
CrumpleResult crumple_soft_probe_init(CrumpleSoftProbe *probe, uint32_t size);
CrumpleResult crumple_soft_set_probe(CrumpleWorld world,
                                     CrumpleSoft soft,
                                     uint32_t index,
                                     const CrumpleSoftProbe *probe);
CrumpleResult crumple_soft_get_probe(CrumpleWorld world,
                                     CrumpleSoft soft,
                                     uint32_t index,
                                     CrumpleSoftProbeInfo *info,
                                     uint32_t size);
CrumpleResult crumple_soft_cut(CrumpleWorld world,
                               CrumpleSoft soft,
                               const CrumpleSoftBlade *blade,
                               CrumpleSoftCutOutcome *outcome,
                               uint32_t size);
#ifdef __cplusplus
} // extern "C"
#endif
#endif // CRUMPLE_H
