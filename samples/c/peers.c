// Rollback between two peers in one process. One steers the car and the other walks its rider. Each
// hears of the other's input some frames late, guesses until then, and goes back when it was wrong.
#include "../scenes/c/together.h"

enum { FRAMES = 90, DELAY = 4, KEPT = DELAY + 1, SNAPSHOT_ROOM = 1 << 18 };

typedef struct Snapshot {
    Together game;
    uint64_t size;
    unsigned char world[SNAPSHOT_ROOM];
} Snapshot;

typedef struct Peer {
    Together game;
    // Both players' inputs in each frame, as known or guessed, and the hash after it.
    float inputs[2][FRAMES];
    uint64_t hashes[FRAMES];
    Snapshot before[KEPT];
    uint32_t rollbacks;
} Peer;

static float input_of_player(uint32_t player, uint32_t frame) {
    return (player == 0 ? 0.02f : 0.3f) * (float)((int)((frame + 7 * player) / 16 % 3) - 1);
}

static void play_frame(Peer *peer) {
    const uint32_t frame = peer->game.frame;
    Snapshot *saved = &peer->before[frame % KEPT];
    saved->game = peer->game;
    MUST(crumple_world_save(peer->game.world, saved->world, SNAPSHOT_ROOM, &saved->size));
    together_frame(&peer->game, (Controls){peer->inputs[0][frame], peer->inputs[1][frame]});
    MUST(crumple_world_get_hash(peer->game.world, &peer->hashes[frame]));
}

// The guess for each later frame is that the input has not changed since.
static void receive(Peer *peer, uint32_t player, uint32_t frame, float input) {
    const uint32_t now = peer->game.frame;
    const Snapshot *saved = &peer->before[frame % KEPT];
    if (peer->inputs[player][frame] == input) return;
    for (uint32_t later = frame; later < FRAMES; later++) peer->inputs[player][later] = input;

    peer->game = saved->game;
    MUST(crumple_world_restore(peer->game.world, saved->world, saved->size));
    while (peer->game.frame < now) play_frame(peer);
    peer->rollbacks++;
}

int main(void) {
    static Peer peers[2];
    for (int i = 0; i < 2; i++) peers[i].game = together_create(NULL);
    for (uint32_t frame = 0; frame < FRAMES + DELAY; frame++) {
        for (uint32_t me = 0; me < 2; me++) {
            const uint32_t other = 1 - me, sent = frame - DELAY;
            if (frame >= DELAY) receive(&peers[me], other, sent, input_of_player(other, sent));
            if (frame >= FRAMES) continue;
            peers[me].inputs[me][frame] = input_of_player(me, frame);
            play_frame(&peers[me]);
        }
        // Both now know all of that frame. A real game would send the hash along with its inputs.
        if (frame >= DELAY && peers[0].hashes[frame - DELAY] != peers[1].hashes[frame - DELAY])
            return printf("out of step in frame %u\n", frame - DELAY), EXIT_FAILURE;
    }
    printf("in step after %u and %u rollbacks: %016llx\n", peers[0].rollbacks, peers[1].rollbacks,
           (unsigned long long)peers[0].hashes[FRAMES - 1]);
    return crumple_shutdown();
}
