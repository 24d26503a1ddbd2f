// The half of the abuse test that is not generated: its random values, and its loop.
//
//     abuse [FIRST_SEED [SEEDS]]
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("O0")
#endif
#include "../../samples/scenes/c/heap.h"
#include "../../samples/scenes/c/together.h"

#include <math.h>
#ifndef _WIN32
#include <pthread.h>
#define OWN static __thread
#else
#define OWN static
#endif

enum { ROOM = 64, CALLS = 2500, MAX_HANDLES = 4096, THREADS = 3 };

OWN uint64_t state, scratch[1 << 16];
// A count can only be huge beside a null pointer: the library must trust any other.
OWN int is_huge;
OWN const char *called;
typedef struct Kept {
    const char *kind;
    uint64_t id;
} Kept;
OWN Kept handles[MAX_HANDLES];
OWN uint32_t handle_count;

static uint32_t below(uint32_t bound) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

static int one_in(uint32_t odds) { return below(odds) == 0; }
static int rarely(void) { return one_in(25); }
static int absent(void) { return is_huge || rarely(); }
static uint32_t amount(void) { return is_huge ? UINT32_MAX : below(4); }
static uint32_t whole(void) { return one_in(12) ? UINT32_MAX >> below(32) : below(4); }

// Sometimes too short, and sometimes that of a later release.
static uint32_t size_of(size_t size) {
    return rarely() ? below((uint32_t)size) : (uint32_t)size * (rarely() ? 2 : 1);
}

static double real(void) {
    static const double ODD[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e-40, 1e-12, 1e5, 1e12, 3e38};
    return one_in(20) ? ODD[below(LENGTH(ODD))] : below(1000) / 999.0;
}

static const void *noise(const char *kind) {
    OWN union {
        double doubles[512];
        float floats[1024];
        uint32_t wholes[1024];
    } values;
    for (int i = 0; i < 32; i++) {
        if (strcmp(kind, "double") == 0) values.doubles[i] = real();
        else if (strcmp(kind, "float") == 0) values.floats[i] = (float)real();
        else values.wholes[i] = whole();
    }
    return &values;
}

static void keep(const char *kind, uint64_t id) {
    if (handle_count == MAX_HANDLES) return;
    handles[handle_count].kind = kind;
    handles[handle_count++].id = id;
}

// Mostly one of its kind, which may be stale. Worlds are mostly the one that has the objects.
static uint64_t handle(const char *kind) {
    const uint32_t first = below(handle_count);
    if (rarely()) return one_in(2) ? handles[first].id : state >> below(64);
    if (strcmp(kind, "CrumpleWorld") == 0 && !rarely()) return handles[0].id;
    for (uint32_t i = 0; i < handle_count; i++) {
        const uint32_t at = (first + i) % handle_count;
        if (strcmp(handles[at].kind, kind) == 0) return handles[at].id;
    }
    return 0;
}

static void make_CrumplePose(CrumplePose *it) {
    *it = place(real(), real(), real());
    if (one_in(10)) it->rotation[below(4)] = (float)real();
}

static void make_CrumpleInput(CrumpleInput *it) {
    const int is_indices = one_in(2);
    *it = view(noise(is_indices ? "uint32_t" : "float"), one_in(2) ? 0 : 3 * below(4),
               rarely()     ? below(12)
               : is_indices ? CRUMPLE_FORMAT_U32
                            : CRUMPLE_FORMAT_F32X3);
}

static void make_CrumpleOutput(CrumpleOutput *it) {
    *it = (CrumpleOutput){.data = scratch, .count = one_in(8) ? below(9) : 8192};
    it->format = one_in(2) ? CRUMPLE_FORMAT_F32X3 : below(12);
    if (one_in(2)) *it = (CrumpleOutput){0};
}

static CrumpleResult call_any(void);

static void populate(void) {
    Together game = together_create(NULL);
    while (game.frame < 3) together_frame(&game, (Controls){0, 0});
    handle_count = 0;
#define KEEP(kind, field) keep("Crumple" #kind, game.field.id)
    KEEP(World, world), KEEP(Shape, capsule), KEEP(Body, chassis), KEEP(Body, chest);
    KEEP(ClothAsset, cloth_assets[CAPE]), KEEP(Cloth, cloths[CAPE]), KEEP(Cloth, cloths[AWNING]);
    KEEP(DestructibleAsset, wall_asset), KEEP(Destructible, wall), KEEP(Destructible, sign);
    KEEP(RagdollAsset, person), KEEP(Ragdoll, victim), KEEP(ChainAsset, ponytail), KEEP(Chain, hair);
    KEEP(SoftAsset, jelly_asset), KEEP(Soft, jelly), KEEP(Vehicle, car), KEEP(Character, rider);
    KEEP(ColliderSet, back);
#undef KEEP
}

static int fault(uint64_t seed, const char *what) {
    fprintf(stderr, "seed %u, %s %s: %s\n", (unsigned)seed, called, what, crumple_last_error());
    return 1;
}

// Gives the number of faults. Only a thread that is alone can tell what a call changed.
static int call_many(uint64_t seed, int is_alone) {
    const CrumpleWorld world = {handles[0].id};
    uint64_t before = 0, after = 0;
    state = seed;
    crumple_world_get_hash(world, &before);
    for (int call = 0; call < CALLS; call++, before = after) {
        is_huge = rarely();
        called = "a step";
        const CrumpleResult result =
            call % 200 ? call_any() : crumple_world_step(world, FRAME_TIME, CRUMPLE_STAGE_ALL);
        if (result == CRUMPLE_ERROR_INTERNAL) return fault(seed, "panicked");
        if (!is_alone) continue;
        if (crumple_world_get_hash(world, &after) != CRUMPLE_OK) break;
        if (result != CRUMPLE_OK && after != before) return fault(seed, "failed, and changed the world");
    }
    return 0;
}

#ifndef _WIN32
typedef struct Abuser {
    pthread_t thread;
    const Kept *handles;
    uint32_t handle_count;
    uint64_t seed;
    int faults;
} Abuser;

static void *run_abuser(void *argument) {
    Abuser *it = argument;
    handle_count = it->handle_count;
    memcpy(handles, it->handles, handle_count * sizeof *handles);
    it->faults = call_many(it->seed, 0);
    return NULL;
}

// They share one world, and keep none of the rules about which calls may overlap.
static int call_from_threads(uint64_t seed) {
    Abuser abusers[THREADS];
    int faults = 0;
    for (uint32_t i = 0; i < THREADS; i++) {
        abusers[i] = (Abuser){.handles = handles, .handle_count = handle_count, .seed = seed + 1000 * i};
        if (pthread_create(&abusers[i].thread, NULL, run_abuser, abusers + i) != 0) exit(EXIT_FAILURE);
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        pthread_join(abusers[i].thread, NULL);
        faults += abusers[i].faults;
    }
    return faults;
}
#else
#define call_from_threads(seed) call_many(seed, 1)
#endif

static int abuse(uint64_t seed) {
    MUST(crumple_set_allocator(take, give_back, NULL));
    populate();
    int faults = seed % 3 == 2 ? call_from_threads(seed) : call_many(seed, 1);
    MUST(crumple_shutdown());
    called = "the run";
    if (held != 0) faults += fault(seed, "leaked");
    held = 0;
    return faults;
}

int main(int count, char **arguments) {
    const int first = count > 1 ? atoi(arguments[1]) : 0, seeds = count > 2 ? atoi(arguments[2]) : 15;
    int faults = 0;
    for (int seed = first; seed < first + seeds; seed++) faults += abuse((uint64_t)seed);
    return faults > 0;
}
