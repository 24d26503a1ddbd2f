// A ragdoll against Bullet's level, which Crumple knows only through the bridge.
#include "../../../samples/bullet/stairwell.hpp"
#include "../c/support.h"

namespace {

// The height of the stairs or the floor under a place.
double ground(double z) {
    const double step = z < 0 ? 0 : std::floor(z / Stairwell::tread) + 1;
    return Stairwell::rise * std::max(Stairwell::steps - step, 0.0);
}

void it_tumbles_down_bullets_stairs_and_sleeps() {
    // Each starts on another part of the stride.
    for (const double trip_time : {0.3, 0.55, 0.8}) {
        Game game;
        Stairwell stairs(game, trip_time);
        std::vector<CrumpleRagdollBodyState> limbs(must(stairs.ragdoll.read_bodies({})));
        double least_clearance = 1, widest_gap = 0;
        while (stairs.time() < 12 && !must(stairs.ragdoll.info()).asleep) {
            stairs.step();
            must(stairs.ragdoll.read_bodies(limbs));
            for (const CrumpleRagdollBodyState &limb : limbs) {
                crumple::Body borrowed(game.world, limb.body);
                const CrumplePose pose = must(borrowed.state()).pose;
                borrowed.release();
                const double clearance = pose.position[1] - ground(pose.position[2]);
                if (stairs.time() > trip_time + 0.2)
                    least_clearance = std::min(least_clearance, clearance);
                widest_gap = std::max(widest_gap, double(limb.gap));
            }
        }
        const CrumpleRagdollInfo body = must(stairs.ragdoll.info());
        std::printf("  asleep at %.2f s, %.3f m up; clearance %.3f m, gap %.4f m\n", stairs.time(),
                    body.bounds_min[1], least_clearance, widest_gap);
        EXPECT(body.asleep && body.at_rest);
        // No limb's middle was ever inside a step, and no joint came apart.
        EXPECT(least_clearance > 0 && widest_gap < 0.03);
        EXPECT(body.bounds_min[1] > -0.01 && body.bounds_min[1] < 3 * Stairwell::rise);
        EXPECT(game.bridge.mirror_count() < stairs.blocks().size());
    }
}

} // namespace

int main() { RUN(it_tumbles_down_bullets_stairs_and_sleeps); }
