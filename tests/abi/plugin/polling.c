// Every system, from a host that passes no function pointer and reads all into buffers of its own.
#include "../../../samples/scenes/c/together.h"
#include "../c/support.h"

enum { ROOM = 4, UNTOUCHED = 0xAB };

// How many events a queue gave, and the most that waited in it at once.
typedef struct Tally {
    uint32_t total, backlog;
    uint64_t last_tick;
} Tally;

// Empties a queue four events at a time. Each read reports all that wait, and writes only its room.
#define DRAIN(Event, read, world, tally)                                                           \
    for (uint32_t expected = 0, waiting = 1, lost; waiting > 0;) {                                 \
        Event events[ROOM + 1];                                                                    \
        memset(events, UNTOUCHED, sizeof events);                                                  \
        OK(read(world, events, ROOM, sizeof *events, &waiting, &lost));                            \
        const uint32_t written = waiting < ROOM ? waiting : ROOM;                                  \
        EXPECT(lost == 0 && (expected == 0 || waiting == expected));                               \
        EXPECT(all_bytes(events + written, (ROOM + 1 - written) * sizeof *events, UNTOUCHED));     \
        for (uint32_t i = 0; i < written; i++) {                                                   \
            EXPECT(events[i].kind > 0 && events[i].tick >= (tally).last_tick);                     \
            (tally).last_tick = events[i].tick;                                                    \
        }                                                                                          \
        (tally).total += written;                                                                  \
        if (waiting > (tally).backlog) (tally).backlog = waiting;                                  \
        expected = waiting -= written;                                                             \
    }

// A ray from above lands on the ground beside the track, and a ball in the car touches the car.
static void ask(const Together *game, CrumpleShape ball) {
    const CrumpleQuery ray = {.pose = place(-20, 10, 0), .translation = {0, -20, 0}};
    CrumpleQuery probe = {.shape = ball, .pose = pose_of(game->world, game->chassis)};
    CrumpleHit hits[64];
    uint32_t count, found = 0;
    OK(crumple_query_cast(game->world, &ray, 1, sizeof ray, hits, sizeof *hits));
    EXPECT(hits->kind == CRUMPLE_HIT_BODY && hits->normal[1] == 1);
    NEAR(hits->fraction, 0.5, 1e-5);

    probe.pose.position[1] += 0.5;
    OK(crumple_query_overlap(game->world, &probe, 1, sizeof probe, hits, COUNT(hits), sizeof *hits,
                             &count));
    EXPECT(count <= COUNT(hits));
    while (count-- > 0) found += hits[count].body.id == game->chassis.id;
    EXPECT(found > 0);
}

int main(void) {
    Together game = together_create(NULL);
    Tally tears = {0}, pieces = {0}, damage = {0}, gears = {0}, faults = {0}, others[6] = {{0}};
    const CrumpleWorld world = game.world;
    CrumpleShape ball;
    OK(crumple_shape_create_sphere(0.5f, NULL, &ball));

    while (game.frame < 600) {
        together_frame(&game, (Controls){0, 0});
        ask(&game, ball);
        DRAIN(CrumpleClothEvent, crumple_cloth_read_events, world, tears)
        DRAIN(CrumplePieceEvent, crumple_piece_read_events, world, pieces)
        DRAIN(CrumpleDamageEvent, crumple_damage_read_events, world, damage)
        DRAIN(CrumpleVehicleEvent, crumple_vehicle_read_events, world, gears)
        DRAIN(CrumpleWorldEvent, crumple_world_read_events, world, faults)
        DRAIN(CrumpleBodyEvent, crumple_body_read_events, world, faults)
        DRAIN(CrumpleContactEvent, crumple_contact_read_events, world, others[0])
        DRAIN(CrumpleJointEvent, crumple_joint_read_events, world, others[1])
        DRAIN(CrumpleCharacterEvent, crumple_character_read_events, world, others[2])
        DRAIN(CrumpleRagdollEvent, crumple_ragdoll_read_events, world, others[3])
        DRAIN(CrumpleChainEvent, crumple_chain_read_events, world, others[4])
        DRAIN(CrumpleSoftEvent, crumple_soft_read_events, world, others[5])
    }
    // The banner tore, the car changed gear, and the wall's events overflowed the room.
    EXPECT(tears.total > 0 && gears.total > 0 && faults.total == 0);
    EXPECT(pieces.backlog > ROOM && damage.backlog > ROOM);
    return crumple_shutdown();
}
