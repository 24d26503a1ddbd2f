// The calls that Rust makes on any character adapter.
#include "character.h"

using namespace bench;

extern "C" void bench_walkers_frame(WalkerPeer* peer, const Float3* velocities, Stance* stances) {
    peer->frame(velocities, stances);
}

extern "C" void bench_walkers_destroy(WalkerPeer* peer) { delete peer; }
