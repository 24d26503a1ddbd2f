// The calls that Rust makes on any rigid-body adapter.
#include "rigid.h"

using namespace bench;

extern "C" bool bench_rigid_frame(RigidPeer* peer, Pose* poses) { return peer->frame(poses); }

extern "C" float bench_rigid_mass(const RigidPeer* peer, size_t body) { return peer->mass(body); }

extern "C" void bench_rigid_destroy(RigidPeer* peer) { delete peer; }
