// The calls that Rust makes on any soft-body adapter.
#include "soft.h"

using namespace bench;

extern "C" void bench_jelly_frame(JellyPeer* peer, Float3* nodes) { peer->frame(nodes); }

extern "C" void bench_jelly_destroy(JellyPeer* peer) { delete peer; }
