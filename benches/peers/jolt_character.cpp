// Jolt's virtual characters, with its stair walk and floor snap.
#include "character.h"
#include "jolt_world.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

#include <vector>

namespace bench {
namespace {

class JoltWalkers final : public WalkerPeer {
public:
    explicit JoltWalkers(const WalkerDesc& desc)
        : world_(1, vector(desc.gravity)), frame_time_(desc.frame_time) {
        world_.add_level(desc.level, 0);
        world_.system.OptimizeBroadPhase();

        const Build& build = desc.build;
        JPH::CharacterVirtualSettings settings;
        settings.mShape = new JPH::CapsuleShape(build.height / 2 - build.radius, build.radius);
        settings.mShapeOffset = {0, build.height / 2, 0};
        settings.mCharacterPadding = build.skin;
        settings.mMaxSlopeAngle = build.slope_limit;
        // Only the lower cap can stand on anything.
        settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -build.radius);
        for (Float3 feet : desc.feet) {
            walkers_.push_back(new JPH::CharacterVirtual(&settings, vector(feet),
                                                         JPH::Quat::sIdentity(), &world_.system));
        }
        update_.mWalkStairsStepUp = {0, build.step_height, 0};
        update_.mStickToFloorStepDown = {0, -build.snap_distance, 0};
    }

    void frame(const Float3* velocities, Stance* stances) override {
        for (JPH::CharacterVirtual* walker : walkers_) {
            walker->SetLinearVelocity(vector(*velocities++));
            walker->ExtendedUpdate(frame_time_, world_.system.GetGravity(), update_, {}, {}, {}, {},
                                   world_.scratch);
            const JPH::Vec3 feet = walker->GetPosition();
            *stances++ = {{feet.GetX(), feet.GetY(), feet.GetZ()}, walker->IsSupported()};
        }
    }

private:
    JoltWorld world_;
    float frame_time_;
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> walkers_;
};

} // namespace

extern "C" WalkerPeer* bench_jolt_walkers_create(const WalkerDesc* desc) {
    return new JoltWalkers(*desc);
}

} // namespace bench
