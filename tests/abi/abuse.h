// The half of the abuse test that is not generated: its random values, and its loop.
//
//     abuse [FIRST_SEED [SEEDS]]
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("O0")
#endif
#include "../../samples/scenes/c/heap.h"
#include "../../samples/scenes/c/together.h"

#include <math.h>

enum { ROOM = 64, CALLS = 2500, MAX_HANDLES = 4096 };

static uint64_t state, scratch[1 << 16];
// A count can only be huge beside a null pointer: the library must trust any other.
static int is_huge;
static const char *called;
static struct {
    const char *kind;
    uint64_t id;
} handles[MAX_HANDLES];
static uint32_t handle_count;

static uint32_t below(uint32_t bound) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

static int one_in(uint32_t odds) { return below(odds) == 0; }
static int rarely(void) { return one_in(25); }
static int absent(void) { return is_huge || rarely(); }
static uint32_t amount(void) { return is_huge ? UINT32_MAX : below(4); }
static uint32_t whole(void) { return one_in(12) ? UINT32_MAX >> below(32) : below(4); }
static uint32_t size_of(size_t size) { return rarely() ? below((uint32_t)size) : (uint32_t)size; }

static double real(void) {
    static const double ODD[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e-40, 1e-12, 1e5, 1e12, 3e38};
    return one_in(20) ? ODD[below(LENGTH(ODD))] : below(1000) / 999.0;
}

static const void *noise(const char *kind) {
    static union {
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

static CrumpleWorld populate(void) {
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
    return game.world;
}

// Gives the number of faults.
static int abuse(uint64_t seed) {
    int faults = 0;
    uint64_t before = 0, after = 0;
    MUST(crumple_set_allocator(take, give_back, NULL));
    const CrumpleWorld world = populate();
    state = seed;
    crumple_world_get_hash(world, &before);
    for (int call = 0; call < CALLS && !faults; call++, before = after) {
        is_huge = rarely();
        called = "a step";
        const CrumpleResult result =
            call % 200 ? call_any() : crumple_world_step(world, FRAME_TIME, CRUMPLE_STAGE_ALL);
        if (result == CRUMPLE_ERROR_INTERNAL) {
            faults += fprintf(stderr, "seed %u, %s: %s\n", (unsigned)seed, called, crumple_last_error()) > 0;
        } else if (crumple_world_get_hash(world, &after) != CRUMPLE_OK) {
            break;
        } else if (result != CRUMPLE_OK && after != before) {
            faults += fprintf(stderr, "seed %u, %s failed, and changed the world: %s\n", (unsigned)seed,
                              called, crumple_last_error()) > 0;
        }
    }
    MUST(crumple_shutdown());
    if (held != 0) faults += fprintf(stderr, "seed %u leaked\n", (unsigned)seed) > 0;
    held = 0;
    return faults;
}

int main(int count, char **arguments) {
    const int first = count > 1 ? atoi(arguments[1]) : 0, seeds = count > 2 ? atoi(arguments[2]) : 12;
    int faults = 0;
    for (int seed = first; seed < first + seeds; seed++) faults += abuse((uint64_t)seed);
    return faults > 0;
}
