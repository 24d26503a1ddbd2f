// Jolt's wheeled vehicles, with ray wheels and its own tyre curves and gearbox.
#include "jolt_world.h"
#include "vehicle.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <vector>

namespace bench {
namespace {

Pose pose(JPH::Vec3 p, JPH::Quat q) {
    return {{q.GetX(), q.GetY(), q.GetZ(), q.GetW()}, {p.GetX(), p.GetY(), p.GetZ()}};
}

JPH::VehicleConstraintSettings describe(const CarBuild& build, float frame_time) {
    JPH::VehicleConstraintSettings settings;
    for (int index = 0; index < 4; index++) {
        auto* wheel = new JPH::WheelSettingsWV;
        const bool front = index < 2;
        wheel->mPosition = vector(build.mount) * JPH::Vec3(index % 2 ? -1 : 1, 1, front ? 1 : -1);
        wheel->mRadius = build.radius;
        wheel->mInertia = 1.2f;
        wheel->mSuspensionMinLength = 0;
        wheel->mSuspensionMaxLength = build.travel;
        wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, build.stiffness,
                                    build.damping};
        wheel->mMaxSteerAngle = front ? build.lock : 0;
        settings.mWheels.push_back(wheel);
    }
    for (int left : {0, 2}) {
        JPH::VehicleAntiRollBar bar;
        bar.mLeftWheel = left;
        bar.mRightWheel = left + 1;
        // Jolt's bar acts as a speed of stiffness x difference x step, which the damper makes a force.
        bar.mStiffness = build.bar_stiffness / (build.damping * frame_time);
        settings.mAntiRollBars.push_back(bar);
    }
    auto* controller = new JPH::WheeledVehicleControllerSettings;
    controller->mEngine.mMaxTorque = build.torque;
    controller->mDifferentials.resize(1);
    controller->mDifferentials[0].mLeftWheel = 2;
    controller->mDifferentials[0].mRightWheel = 3;
    settings.mController = controller;
    return settings;
}

class JoltCars final : public CarPeer {
public:
    explicit JoltCars(const CarDesc& desc)
        : world_(JPH::uint(desc.starts.size + 1), vector(desc.gravity)),
          frame_time_(desc.frame_time) {
        world_.add_level(desc.level, 1);
        const JPH::RefConst<JPH::Shape> box = new JPH::BoxShape(vector(desc.build.half_extents));
        const JPH::VehicleConstraintSettings settings = describe(desc.build, frame_time_);
        const JPH::RefConst<JPH::VehicleCollisionTester> rays =
            new JPH::VehicleCollisionTesterRay(JoltWorld::body_layer);
        for (const Pose& start : desc.starts) {
            JPH::BodyCreationSettings chassis(box, vector(start.position), rotation(start),
                                              JPH::EMotionType::Dynamic, JoltWorld::body_layer);
            chassis.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            chassis.mMassPropertiesOverride.mMass = desc.build.mass;
            chassis.mAllowSleeping = false;
            chassis.mLinearDamping = 0;
            JPH::Body* body = world_.bodies().CreateBody(chassis);
            world_.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
            cars_.push_back(new JPH::VehicleConstraint(*body, settings));
            cars_.back()->SetVehicleCollisionTester(rays);
            world_.system.AddConstraint(cars_.back());
            world_.system.AddStepListener(cars_.back());
        }
        world_.system.OptimizeBroadPhase();
    }

    bool frame(const Controls* controls, Car* cars) override {
        for (JPH::VehicleConstraint* car : cars_) {
            static_cast<JPH::WheeledVehicleController*>(car->GetController())
                ->SetDriverInput(controls->throttle, controls->steer, 0, 0);
            controls++;
        }
        const bool complete = world_.step(frame_time_);
        for (const JPH::VehicleConstraint* car : cars_) {
            const JPH::Body& body = *car->GetVehicleBody();
            Car& out = *cars++;
            out.chassis = pose(body.GetPosition(), body.GetRotation());
            out.speed = body.GetLinearVelocity().Dot(body.GetRotation().RotateAxisZ());
            out.wheels_down = 0;
            for (JPH::uint index = 0; index < 4; index++) {
                const JPH::Mat44 wheel =
                    car->GetWheelWorldTransform(index, JPH::Vec3::sAxisX(), JPH::Vec3::sAxisY());
                out.wheels[index] = pose(wheel.GetTranslation(), wheel.GetQuaternion());
                out.wheels_down += car->GetWheel(index)->GetSuspensionLambda() > 0;
            }
        }
        return complete;
    }

private:
    JoltWorld world_;
    float frame_time_;
    std::vector<JPH::Ref<JPH::VehicleConstraint>> cars_;
};

} // namespace

extern "C" CarPeer* bench_jolt_cars_create(const CarDesc* desc) { return new JoltCars(*desc); }

} // namespace bench
