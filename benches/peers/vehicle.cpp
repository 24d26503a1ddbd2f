// The calls that Rust makes on any vehicle adapter.
#include "vehicle.h"

using namespace bench;

extern "C" bool bench_cars_frame(CarPeer* peer, const Controls* controls, Car* cars) {
    return peer->frame(controls, cars);
}

extern "C" void bench_cars_destroy(CarPeer* peer) { delete peer; }
