// The calls that Rust makes on any cloth adapter.
#include "cloth.h"

using namespace bench;

extern "C" void bench_cloth_frame(ClothPeer* peer, const ClothInputs* inputs, Float3* positions,
                                  Pose* spaces) {
    peer->frame(*inputs, positions, spaces);
}

extern "C" void bench_cloth_destroy(ClothPeer* peer) { delete peer; }
