// Ragdolls through the C++ wrapper.
#include "../c/rigid.h"

#include <crumple.hpp>
#include <vector>

namespace {

using crumple::RagdollPart;
using crumple::pose;

template <class T> T take(crumple::Result<T> result) {
    EXPECT(result);
    return *std::move(result);
}

// A host's own transform.
struct Wide {
    double rotation[4], translation[3], scale[3];
};

// A rod of 1 m along x, with a hinge in its middle that bends down.
crumple::RagdollAsset make_rod() {
    const int32_t parents[] = {-1, 0, 1};
    const char *const names[] = {"base", "middle", "tip"};
    std::vector<crumple::Bone> bind(3, crumple::Bone{{0.5f, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}});
    bind[0].translation[0] = 0;
    crumple::SkeletonDesc skeleton;
    skeleton.parents = parents;
    skeleton.names = names;
    skeleton.bind_pose = crumple::bones_input(bind, CRUMPLE_BONES_LOCAL);

    std::vector<CrumpleRagdollBody> bodies(2, take(crumple::ragdoll_body(CRUMPLE_ANATOMY_HINGE)));
    bodies[1].bone = 1;
    bodies[1].parent = 0;
    bodies[1].axis[0] = 1;
    bodies[1].bend_axis[2] = -1;
    const CrumpleRagdollShape shapes[] = {
        {0, CRUMPLE_RAGDOLL_SHAPE_CAPSULE, 0.05f, {0, 0, 0}, {0.5f, 0, 0}, {0, 0, 0, 1}, 0, 0},
        {1, CRUMPLE_RAGDOLL_SHAPE_CAPSULE, 0.05f, {0.5f, 0, 0}, {1, 0, 0}, {0, 0, 0, 1}, 0, 0}};
    crumple::RagdollAssetDesc desc;
    desc.skeleton = &skeleton;
    desc.bodies = bodies.data();
    desc.shapes = shapes;
    desc.body_count = desc.shape_count = 2;
    desc.body_stride = sizeof bodies[0];
    desc.shape_stride = sizeof shapes[0];
    return take(crumple::RagdollAsset::create(desc));
}

void an_asset_is_saved_and_read() {
    std::vector<char> bytes;
    EXPECT(make_rod().save(bytes));
    const auto asset = take(crumple::RagdollAsset::load(bytes.data(), bytes.size()));
    char name[8];
    int32_t parents[3];
    crumple::Bone bind[3];
    CrumpleRagdollBody bodies[2];
    CrumpleRagdollShape shapes[2];
    EXPECT(take(asset.info()).mass == 2 && take(asset.bone_name(2, name)) == 4);
    EXPECT(take(asset.find_bone(name)) == 2 && asset.read_parents(parents) && parents[2] == 1);
    EXPECT(asset.read_bind_pose(crumple::bones_output(bind, CRUMPLE_BONES_MODEL)));
    EXPECT(take(asset.read_bodies(bodies)) == 2 && take(asset.read_shapes(shapes)) == 2);
    EXPECT(bind[2].translation[0] == 1 && bodies[1].parent == 0 && shapes[1].b[0] == 1);
    EXPECT(asset.read_lists(NO_OUTPUT, NO_OUTPUT, NO_OUTPUT));
}

void an_instance_is_animated_changed_and_read() {
    const CrumpleWorld world = make_world(9.81f);
    const crumple::RagdollAsset asset = make_rod();
    crumple::RagdollDesc desc;
    desc.asset = asset;
    desc.mode = CRUMPLE_RAGDOLL_KINEMATIC;
    crumple::Ragdoll rod = take(crumple::Ragdoll::create(world, desc));
    EXPECT(rod.animate(pose(0, 2, 0)) && rod.teleport(pose(0, 2, 0), CRUMPLE_TELEPORT_RESET));
    EXPECT(rod.set_mode(RagdollPart::below(1), CRUMPLE_RAGDOLL_DYNAMIC));
    EXPECT(rod.set_body_settings(RagdollPart::whole(), crumple::BodySettings()));
    step(world, 300);

    Wide shown[3];
    const CrumpleBonesOutput view = crumple::bones_output(
        shown, &Wide::translation, &Wide::rotation, &Wide::scale, CRUMPLE_BONES_MODEL);
    EXPECT(rod.read(view) && take(rod.info()).asleep && rod.wake() && !take(rod.info()).asleep);
    NEAR(shown[2].translation[1], -0.5, 0.001);
    EXPECT(rod.set_weight(RagdollPart::body(2), 0) && rod.read(view));
    EXPECT(shown[2].translation[0] == 1);

    CrumpleRagdollBodyState states[2];
    CrumpleRagdollEvent events[1];
    crumple::RagdollBlow blow;
    blow.bone = 1;
    blow.impulse[2] = 3;
    EXPECT(rod.sever(1) && rod.set_velocity_from(pose(-1, 2, 0), CrumpleBonesInput(), 1));
    EXPECT(rod.hit(blow) && take(rod.read_bodies(states)) == 2 && states[1].severed);
    EXPECT(take(crumple::find_ragdoll_bone(world, states[1].body)).bone == 1);
    NEAR(body_info(world, states[1].body).velocity[0] + body_info(world, states[1].body).velocity[2],
         4, 1e-4);
    EXPECT(rod.set_velocity({0, 5, 0}, {0, 0, 0}));
    EXPECT(body_info(world, states[1].body).velocity[1] == 5);
    EXPECT(crumple::read_ragdoll_events(world, events));
}

} // namespace

int main() {
    RUN(an_asset_is_saved_and_read);
    RUN(an_instance_is_animated_changed_and_read);
}
