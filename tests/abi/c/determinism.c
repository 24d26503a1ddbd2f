// One scene that uses every system gives one hash on every step, however it is run. It prints a
// digest of them, for comparing processors. Its inputs use no libm, whose bits differ between them.
#include "crowd.h"
#include "rally.h"
#include "limp_arm.h"
#include "pudding.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#define FLUSH_TO_ZERO 0x8040u
static uint64_t float_mode(void) { return _mm_getcsr() & ~0x3Fu; }
static void set_float_mode(uint64_t mode) { _mm_setcsr((unsigned)mode); }
static const uint32_t WIDE[] = {CRUMPLE_INSTRUCTIONS_SSE2, CRUMPLE_INSTRUCTIONS_AVX2};
#else
#define FLUSH_TO_ZERO (1u << 24)
static uint64_t float_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static void set_float_mode(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
static const uint32_t WIDE[] = {CRUMPLE_INSTRUCTIONS_NEON, CRUMPLE_INSTRUCTIONS_NEON};
#endif

// Eleven fill one group of lanes and part of the next; the twelfth is alone.
enum { CROWD = 11, CLOTHS = CROWD + 1, FRAMES = 120, SAVED_FRAME = 60 };

typedef struct Stage {
    CrumpleWorld world;
    CrumpleCloth cloths[CLOTHS];
    CrumpleColliderSet bodies[CLOTHS];
    Yard yard;
    CrumpleRagdoll ragdolls[2];
    CrumpleChain chain;
    Crowd crowd;
    Rally rally;
} Stage;

// Like a sine of period 1, from parabolas.
static double wave(double time) {
    const double x = time - (double)(int)time;
    return x < 0.5 ? 16 * x * (0.5 - x) : 16 * (x - 0.5) * (x - 1);
}

static CrumplePose pose_of(int cloth, double time) {
    // A rational unit quaternion, about (0.6, 0.8, 0).
    const double t = 0.25 * wave(0.7 * time), s = 2 * t / (1 + t * t);
    return (CrumplePose){
        {5000 + 3 * cloth + 0.4 * wave(time * (1 + 0.1 * cloth)), 1, -700 + time},
        {(float)(0.6 * s), (float)(0.8 * s), 0, (float)((1 - t * t) / (1 + t * t))}};
}

static CrumpleClothAsset cook(uint32_t bending) {
    Sheet sheet;
    float reaches[VERTICES];
    CrumpleClothAsset asset;
    CrumpleClothCookDesc desc = describe_sheet(&sheet);
    for (int i = 0; i < VERTICES; i++) {
        sheet.points[i][1] = (float)(0.03 * wave(0.37 * i));
        reaches[i] = i % 3 ? INFINITY : 0.1f + sheet.points[i][2];
    }
    desc.max_distances = input_of(reaches, VERTICES, CRUMPLE_FORMAT_F32);
    desc.bending = bending;
    OK(crumple_cloth_asset_cook(&desc, &asset));
    return asset;
}

static Stage build(const CrumpleWorldDesc *world, uint32_t crowd_bending) {
    const uint32_t lone_bending = CRUMPLE_BENDING_EDGE + CRUMPLE_BENDING_DIHEDRAL - crowd_bending;
    const CrumpleClothAsset crowd = cook(crowd_bending), lone = cook(lone_bending);
    const CrumpleCollider ground = {
        .kind = CRUMPLE_COLLIDER_PLANE, .a = {0, 0.3, -700}, .b = {0, 1, 0.05}};
    CrumpleColliderSet level;
    Stage stage;
    OK(crumple_world_create(world, &stage.world));
    OK(crumple_collider_set_create(stage.world, NULL, &level));
    OK(write_set(stage.world, level, &ground, 1));

    for (int i = 0; i < CLOTHS; i++) {
        CrumpleClothDesc desc = describe_cloth(i < CROWD ? crowd : lone);
        CrumpleClothSettings settings;
        OK(crumple_cloth_settings_init(&settings, sizeof settings));
        OK(crumple_collider_set_create(stage.world, NULL, &stage.bodies[i]));
        // Few substeps, since qemu runs this too.
        settings.substep_rate = 200;
        settings.friction = 0.1f * (float)i;
        settings.stretch_compliance = 1e-4f * (float)(i % 3);
        // One scene has it and one does not, since it takes another kernel.
        settings.internal_damping = crowd_bending == CRUMPLE_BENDING_DIHEDRAL ? 0.002f : 0;
        desc.settings = &settings;
        desc.anchor = pose_of(i, 0);
        desc.collider_sets[0] = level;
        desc.collider_sets[1] = stage.bodies[i];
        OK(crumple_cloth_create(stage.world, &desc, &stage.cloths[i]));
    }
    stage.yard = build_yard(stage.world);
    const CrumpleRagdollAsset puppet = make_puppet();
    for (uint32_t i = 0; i < COUNT(stage.ragdolls); i++)
        stage.ragdolls[i] =
            add_ragdoll(stage.world, puppet, CRUMPLE_RAGDOLL_POWERED, in_yard(-6, -0.7, 4 + i));
    LimpArm arm;
    const CrumpleChainAssetDesc limp = describe_arm(&arm);
    arm.bones[1].stiffness = 5;
    arm.bones[1].max_angle = 0.5f;
    stage.chain = add_chain(stage.world, &limp);
    OK(crumple_chain_set_collider_sets(stage.world, stage.chain, &level, 1));
    stage.crowd = gather_crowd(stage.world);
    stage.rally = start_rally(stage.world);
    return stage;
}

static uint64_t mix(uint64_t digest, const void *memory, size_t size) {
    for (const unsigned char *byte = memory; size-- > 0; byte++)
        digest = (digest ^ *byte) * UINT64_C(0x100000001B3);
    return digest;
}

// Both wave an arm, as the chain does. The first goes limp and gets up, and the second is hit and
// loses its forearm.
static void stir_ragdolls(const Stage *stage, int frame, double time) {
    const CrumpleWorld world = stage->world;
    const CrumpleRagdoll *ragdolls = stage->ragdolls;
    Bone pose[BONES];
    CrumpleRagdollBlow blow;
    memcpy(pose, BIND, sizeof pose);
    memcpy(pose[ARM].rotation, pose_of(0, time).rotation, sizeof pose->rotation);
    memcpy(pose[COLLAR].rotation, pose_of(0, time / 2).rotation, sizeof pose->rotation);
    for (uint32_t i = 0; i < COUNT(stage->ragdolls); i++) {
        const CrumpleRagdollAnimation animation = {ragdolls[i], in_yard(time - 6, -0.7, 4 + i),
                                                   bones_in(pose, CRUMPLE_BONES_LOCAL)};
        OK(crumple_ragdoll_animate(world, &animation, 1, sizeof animation));
    }
    const CrumpleChainAnimation swing = {stage->chain, pose_of(0, time),
                                         bones_in(pose, CRUMPLE_BONES_LOCAL)};
    OK(crumple_chain_animate(world, &swing, 1, sizeof swing));
    const uint32_t mode = frame < 90 ? CRUMPLE_RAGDOLL_DYNAMIC : CRUMPLE_RAGDOLL_KINEMATIC;
    if (frame >= 10)
        OK(crumple_ragdoll_set_mode(world, ragdolls[0], CRUMPLE_PART_WHOLE, 0, mode, 1, 0.3f));
    OK(crumple_ragdoll_blow_init(&blow, sizeof blow));
    blow.bone = HAND;
    blow.impulse[2] = 3;
    if (frame == 50) OK(crumple_ragdoll_hit(world, ragdolls[1], &blow));
    if (frame == 65) OK(crumple_ragdoll_sever(world, ragdolls[1], FOREARM));
}

// Plays one frame, and gives a digest of the state's hash and of what a renderer would get.
static uint64_t play(const Stage *stage, int frame) {
    static const float FRAME_TIMES[] = {1.0f / 60, 0.007f, 0.0291f, 0.0004f, 1.0f / 144, 0.0402f};
    double time = 0;
    for (int i = 0; i <= frame; i++) time += FRAME_TIMES[i % 6];

    for (int i = 0; i < CLOTHS; i++) {
        const CrumplePose pose = pose_of(i, time);
        const double kick = 0.3 * wave(1.3 * time + 0.1 * i);
        const CrumpleCollider body[] = {
            {CRUMPLE_COLLIDER_CAPSULE, 0.15f, 0.06f, 0, {0.3, -0.25, 0.1}, {0.4, -0.6, 0.3 + kick}},
            {CRUMPLE_COLLIDER_SPHERE, 0.2f, 0, 0, {0.8, -0.35, 0.3 - kick}, {0}},
            {CRUMPLE_COLLIDER_CAPSULE, 0.05f, 0.05f, 0, {0, -0.3, 0.6}, {1, -0.4, 0.6}}};
        // Lanes have different numbers of colliders.
        const CrumpleColliderWrite write = {stage->bodies[i], body, &pose, 1 + (uint32_t)i % 3,
                                            sizeof *body,     0,    0};
        OK(crumple_collider_set_write(stage->world, &write, 1, sizeof write));
        OK(set_anchor(stage->world, stage->cloths[i], pose));
    }
    stir_yard(stage->world, &stage->yard, time, (float)wave(time));
    stir_ragdolls(stage, frame, time);
    const float dt = FRAME_TIMES[frame % 6];
    CrumpleCharacterState walkers[WALKERS];
    move_crowd(stage->world, &stage->crowd, frame, dt, (float)wave(time), walkers);
    drive_rally(stage->world, &stage->rally, (float)wave(time / 2));
    OK(crumple_world_step(stage->world, dt, CRUMPLE_STAGE_ALL));

    uint64_t digest = hash_of(stage->world);
    for (int i = 0; i < WALKERS; i++) {
        EXPECT(walkers[i].pose.position[1] > -0.05);
        digest = mix(digest, &walkers[i].pose, sizeof walkers[i].pose);
    }
    for (int i = CROWD - 1; i < CLOTHS; i++) {
        float seen[2][VERTICES][3];
        const CrumpleClothRead read = {stage->cloths[i],
                                       output_of(seen[0], VERTICES, CRUMPLE_FORMAT_F32X3),
                                       output_of(seen[1], VERTICES, CRUMPLE_FORMAT_F32X3),
                                       NO_OUTPUT};
        OK(crumple_cloth_read(stage->world, &read, 1, sizeof read, 0.75f));
        digest = mix(digest, seen, sizeof seen);
    }

    for (uint32_t i = 0; i < COUNT(stage->ragdolls); i++) {
        Bone shown[BONES];
        read_pose(stage->world, stage->ragdolls[i], shown, 0.75f);
        digest = mix(digest, shown, sizeof shown);
    }

    CrumpleWheelState wheels[RALLY_WHEELS];
    read_rally(stage->world, &stage->rally, wheels);
    for (int i = 0; i < RALLY_WHEELS; i++) {
        digest = mix(digest, &wheels[i].pose, sizeof wheels[i].pose);
        digest = mix(digest, &wheels[i].slip_angle, sizeof wheels[i].slip_angle);
    }

    Bone swung[BONES];
    read_chain(stage->world, stage->chain, swung);
    digest = mix(digest, swung, sizeof swung);

    CrumpleBodyState moved[2 * PUPPET_BODIES + PILE + LINKS + 2 + WALKERS + ENTRANTS];
    uint32_t count;
    OK(crumple_body_read_moved(stage->world, moved, COUNT(moved), sizeof *moved, 0.75f, &count));
    EXPECT(count > 0 && count <= COUNT(moved));
    for (uint32_t i = 0; i < count; i++) {
        // The fast body may knock another off the edge of the ground, but none goes through it.
        const double *at = moved[i].pose.position;
        EXPECT(at[1] > 0 || fabs(at[0] - 5000) > 10 || fabs(at[2] - 40) > 10);
        digest = mix(digest, &moved[i].pose, sizeof moved[i].pose);
    }
    return digest;
}

static void run(const CrumpleWorldDesc *desc, uint32_t bending, uint64_t digests[FRAMES]) {
    static unsigned char snapshot[1 << 18];
    const Stage stage = build(desc, bending);
    uint64_t size = 0;
    uint32_t resets, breaks, contacts;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == SAVED_FRAME)
            OK(crumple_world_save(stage.world, snapshot, sizeof snapshot, &size));
        digests[frame] = play(&stage, frame);
    }
    OK(crumple_cloth_read_events(stage.world, NULL, 0, 0, &resets, NULL));
    OK(crumple_joint_read_events(stage.world, NULL, 0, 0, &breaks, NULL));
    OK(crumple_contact_read_events(stage.world, NULL, 0, 0, &contacts, NULL));
    EXPECT(resets == 0 && breaks == 1 && contacts > PILE);

    OK(crumple_world_restore(stage.world, snapshot, size));
    for (int frame = SAVED_FRAME; frame < SAVED_FRAME + 12; frame++)
        EXPECT(play(&stage, frame) == digests[frame]);
    OK(crumple_world_destroy(stage.world));
}

static void expect_same(const CrumpleWorldDesc *desc, uint32_t bending, const uint64_t *wanted,
                        const char *how) {
    uint64_t digests[FRAMES];
    CrumpleWorld world;
    CrumpleWorldInfo info;
    OK(crumple_world_create(desc, &world));
    OK(crumple_world_get_info(world, &info, sizeof info));
    EXPECT(info.lanes <= desc->max_lanes && (info.lanes > 1) == (desc->max_lanes > 1));
    EXPECT(info.instruction_set ==
           (info.lanes > 1 ? WIDE[info.lanes / 8] : CRUMPLE_INSTRUCTIONS_SCALAR));
    fprintf(stderr, "%u lanes, %u workers, %s\n", info.lanes, info.workers, how);

    run(desc, bending, digests);
    for (int frame = 0; frame < FRAMES; frame++) EXPECT(digests[frame] == wanted[frame]);
}

static void every_way_agrees(uint32_t bending) {
    static const uint32_t LANES[] = {1, 4, 8}, WORKERS[] = {2, 3, 8};
    const CrumpleJobSystem backwards = {run_backwards, NULL, 2, 0};
    const uint64_t usual = float_mode();
    uint64_t wanted[FRAMES];
    CrumpleWorldDesc desc = describe_world();
    // Emulation is slow, so there each scene runs one way, and the host's digest is the check.
    const int emulated = getenv("CRUMPLE_EMULATED") != NULL;
    if (emulated && bending == CRUMPLE_BENDING_EDGE) {
        OK(crumple_thread_pool_create(2, &desc.thread_pool));
    } else if (!emulated) {
        desc.max_lanes = 1;
    }
    if (emulated) set_float_mode(usual | FLUSH_TO_ZERO);
    run(&desc, bending, wanted);
    set_float_mode(usual);
    printf("digest: %016llx\n", (unsigned long long)mix(0, wanted, sizeof wanted));
    if (emulated) {
        OK(crumple_shutdown());
        return;
    }

    for (uint32_t i = 0; i < COUNT(LANES); i++) {
        desc = describe_world();
        desc.max_lanes = LANES[i];
        if (LANES[i] > 1) expect_same(&desc, bending, wanted, "the calling thread");
        OK(crumple_thread_pool_create(WORKERS[i], &desc.thread_pool));
        expect_same(&desc, bending, wanted, "a pool");
    }

    desc = describe_world();
    desc.job_system = &backwards;
    set_float_mode(usual | FLUSH_TO_ZERO);
    expect_same(&desc, bending, wanted, "the host's jobs, flushing to zero");
    EXPECT(float_mode() == (usual | FLUSH_TO_ZERO));
    set_float_mode(usual);
    OK(crumple_shutdown());
}

// The scenes above may never meet a denormal. Here gravity is one.
static void flushing_to_zero_is_not_felt(void) {
    const uint64_t usual = float_mode();
    uint64_t hashes[2];
    CrumpleWorldSettings settings;
    CrumpleWorldDesc desc = describe_world();
    OK(crumple_world_settings_init(&settings, sizeof settings));
    settings.gravity[1] = -1e-38f;
    desc.settings = &settings;
    for (int flush = 0; flush < 2; flush++) {
        set_float_mode(flush ? usual | FLUSH_TO_ZERO : usual);
        const Scene scene = make_scene(&desc, 1);
        step(scene.world, 60);
        hashes[flush] = hash_of(scene.world);
    }
    set_float_mode(usual);
    EXPECT(hashes[0] == hashes[1]);
    printf("digest: %016llx\n", (unsigned long long)hashes[0]);
}

// Fracture is all in doubles, and stress is too.
static void a_tower_is_fractured_and_falls_alike(void) {
    const uint64_t usual = float_mode();
    uint64_t digests[2];
    for (int other = 0; other < 2; other++) {
        CrumpleWorld world;
        CrumpleDestructibleAsset asset;
        CrumpleDamage blast;
        CrumpleDamageOutcome outcome;
        CrumpleWorldDesc desc = describe_world();
        const CrumpleDestructibleCookDesc fracture = describe_tower();
        set_float_mode(other ? usual | FLUSH_TO_ZERO : usual);
        desc.max_lanes = other ? 1 : 8;
        OK(crumple_world_create(&desc, &world));
        OK(crumple_destructible_asset_cook(&fracture, &asset));
        const CrumpleDestructible tower = add_tower(world, asset, pose_at(5000, 0, 0), 0);
        step(world, 3);
        OK(crumple_damage_init(&blast, sizeof blast));
        blast.kind = CRUMPLE_DAMAGE_BLAST;
        blast.point[0] = 5000, blast.point[1] = 2;
        blast.radius = 2, blast.falloff = 1.5f, blast.damage = 4, blast.speed = 3;
        OK(crumple_destructible_damage(world, tower, &blast, &outcome, sizeof outcome));
        EXPECT(outcome.born_count > 2);
        step(world, 30);
        digests[other] = hash_of(world);
    }
    set_float_mode(usual);
    EXPECT(digests[0] == digests[1]);
    printf("digest: %016llx\n", (unsigned long long)digests[0]);
}

// One lands on another, which is then cut.
static void puddings_are_filled_stacked_and_cut_alike(void) {
    const uint64_t usual = float_mode();
    const CrumpleSoftBlade blade = {{0.1, 1, -1}, {0.1, 1, 1}, {0.12, -1, -1}, {0.12, -1, 1}};
    const float push[] = {1, -16, 0};
    const double top[] = {0.1, 0.4, 0.1};
    for (uint32_t solver = 1; solver <= CRUMPLE_SOFT_SOLVER_ACCURATE; solver++) {
        uint64_t digests[2];
        for (int other = 0; other < 2; other++) {
            CrumpleWorld world;
            CrumpleWorldDesc desc = describe_world();
            set_float_mode(other ? usual | FLUSH_TO_ZERO : usual);
            desc.max_lanes = other ? 1 : 8;
            OK(crumple_world_create(&desc, &world));
            const CrumpleSoft low = add_pudding(world, solver, pose_at(0, 0, 0));
            const CrumpleSoft high = add_pudding(world, solver, pose_at(0.03, 0.21, 0.02));
            OK(crumple_soft_add_impulse(world, high, push, top, 1));
            step(world, 3);
            OK(crumple_soft_cut(world, low, &blade, NULL, 0));
            step(world, 3);
            digests[other] = hash_of(world);
        }
        set_float_mode(usual);
        EXPECT(digests[0] == digests[1]);
        printf("digest: %016llx\n", (unsigned long long)digests[0]);
    }
}

int main(void) {
    every_way_agrees(CRUMPLE_BENDING_EDGE);
    every_way_agrees(CRUMPLE_BENDING_DIHEDRAL);
    RUN(flushing_to_zero_is_not_felt);
    RUN(a_tower_is_fractured_and_falls_alike);
    RUN(puddings_are_filled_stacked_and_cut_alike);
    return 0;
}
