#include "game.hpp"
#include "models.hpp"

#include "Bridge/Ragdoll.h"

#include <atomic>

namespace {

std::shared_ptr<const Asset> dummy() {
    return loaded(cook_ragdoll({}, mannequin(), {.mass = 70}, "dummy"));
}

struct Figure {
    Figure(Game &home, Transform where, RagdollMode mode, Skeleton bones = mannequin())
        : game(home), mesh(std::move(bones)), component(where), animation(bind_pose(mesh)),
          driver(Ragdoll::create(game.scene, "figure", dummy().get(), mesh, where, mode, 1)) {}

    void show(Jump jump = Jump::None) {
        shown = animation;
        EXPECT(driver->evaluate(component, shown, jump));
    }
    void play(double seconds, Vec velocity = {}) {
        game.run(seconds, [&] {
            rests += driver->state().came_to_rest;
            rejoins += driver->state().rejoined;
            component.position = component.position + velocity * frame;
            show();
        });
        show();
    }
    Vec at(const char *bone) const {
        return component.apply(shown.bones[index_of(mesh, bone)].position);
    }
    void expect_animation(double tolerance) const {
        for (std::size_t i = 0; i < mesh.size(); i++)
            for (const Vec arm : {forward, right})
                EXPECT_NEAR(shown.bones[i].apply(arm), animation.bones[i].apply(arm), tolerance);
    }

    Game &game;
    Skeleton mesh;
    Transform component;
    Pose animation, shown;
    std::shared_ptr<Ragdoll> driver;
    int rests = 0, rejoins = 0;
};

// As another importer would give it: other axes, other names, and a bone more at the start.
Skeleton reimported() {
    Skeleton bones{{"Armature", -1, {}}};
    for (Bone bone : mannequin()) {
        bone.name = "rig:" + bone.name;
        bone.parent++;
        bone.bind.rotation = turn(normalised({1, 2, 3}), static_cast<double>(bones.size()));
        bones.push_back(bone);
    }
    return bones;
}

TEST(an_animated_ragdoll_shows_this_frames_pose) {
    Game game;
    Figure hero(game, {far_off, yaw(40)}, RagdollMode::Animated, reimported());
    hero.play(0.1, forward * 300);
    bend(hero.animation, hero.mesh, "upperarm_l", turn(right, 0.7));
    hero.show();
    hero.expect_animation(0.01);
}

TEST(a_ragdoll_that_goes_limp_flies_on_as_it_ran) {
    Game game;
    Figure hero(game, {far_off, yaw(40), splat(2)}, RagdollMode::Animated);
    hero.play(0.3, right * 400);
    const Vec start = hero.at("pelvis");
    EXPECT(hero.driver->set_mode("", RagdollMode::Limp, 1, 0));
    hero.play(0.5);
    EXPECT_NEAR(hero.at("pelvis"), start + right * 200 - upward * (gravity / 8), 1);
    EXPECT_NEAR(length(hero.at("calf_l") - hero.at("thigh_l")), 2 * std::hypot(43, 1), 0.01);
}

TEST(the_axes_of_a_meshs_bones_do_not_change_how_it_falls) {
    Game first, second;
    Figure a(first, {}, RagdollMode::Animated), b(second, {}, RagdollMode::Animated, reimported());
    for (Figure *hero : {&a, &b}) {
        hero->play(0.1);
        hero->driver->set_mode("upperarm_l", RagdollMode::Limp, 1, 0);
        hero->play(0.25);
    }
    EXPECT(a.at("hand_l").z < 130);
    EXPECT_NEAR(a.at("hand_r").z, 146, 0.01);
    EXPECT_NEAR(b.at("hand_l"), a.at("hand_l"), 0.1);
    // The skin on the forearm goes to the same place.
    const auto skin = [](const Figure &hero) {
        const std::size_t bone = index_of(hero.mesh, "lowerarm_l");
        return hero.shown.bones[bone].apply(hero.mesh[bone].bind.undo(Vec{60, 4, 149}));
    };
    EXPECT_NEAR(skin(b), skin(a), 0.1);
}

TEST(a_ragdoll_falls_through_its_own_pawn_rests_on_the_floor_and_gets_up) {
    Game game;
    game.add_floor();
    game[game.add({upward * 90}, {34, 34, 88}, Motion::Kinematic)].state.is_pawn = true;
    Figure hero(game, {upward * 2}, RagdollMode::Limp);
    hero.show();
    EXPECT(hero.driver->hit("spine_02", right * -8000, {0, 10, 135}, 0));
    hero.play(6);
    const RagdollState fallen = hero.driver->state();
    EXPECT(fallen.at_rest && fallen.face_up && hero.rests >= 1);
    EXPECT(hero.at("head").y < -50 && hero.at("head").z > 0 && hero.at("head").z < 30);
    EXPECT_NEAR(fallen.bounds.low.z, 0, 1);

    const Vec pelvis = hero.at("pelvis");
    hero.component = fallen.standing;
    hero.driver->set_mode("", RagdollMode::Animated, 1, 0.5f);
    hero.show();
    EXPECT_NEAR(hero.at("pelvis"), pelvis, 0.1);
    hero.play(0.7);
    EXPECT(hero.rejoins == 1);
    hero.expect_animation(0.01);
    EXPECT_NEAR(hero.at("pelvis") - hero.component.position, upward * 97, 0.01);
    EXPECT_NEAR((hero.at("pelvis") - pelvis) * Vec{1, 1, 0}, Vec{}, 1);
    EXPECT_NEAR(hero.driver->state().bounds.low.z, 0, 1);
}

TEST(a_ragdoll_that_is_fitted_to_a_skin_is_as_thick_as_that) {
    const Skeleton bones = mannequin();
    const auto depth_for = [&](double thickness) {
        // A sleeve round each bone, with its weight in the second of two slots.
        Mesh skin;
        skin.influences = 2;
        for (const Bone &bone : bones) {
            if (bone.parent <= 0) continue;
            const auto parent = static_cast<uint32_t>(bone.parent);
            const Vec from = bones[parent].bind.position, along = bone.bind.position - from;
            const Vec u = normalised(cross(along, right)) * thickness;
            const Vec v = normalised(cross(along, u)) * thickness;
            for (const auto &[a, b] : {std::pair{u, v}, {v, -u}, {-u, -v}, {-v, u}})
                add_grid(skin, from + (a + b) / 2, -a, along, 3);
            while (skin.bones.size() < 2 * skin.positions.size()) {
                skin.bones.insert(skin.bones.end(), {0, parent});
                skin.weights.insert(skin.weights.end(), {0, 1});
            }
        }
        const auto asset = loaded(cook_ragdoll(skin, bones, {.forward = right}, "skinned"));
        CrumpleRagdollBody bodies[32];
        CrumpleRagdollShape shapes[64];
        uint32_t count = 0;
        crumple_ragdoll_asset_read_bodies(*asset->ragdoll, bodies, 32, sizeof *bodies, &count);
        crumple_ragdoll_asset_read_shapes(*asset->ragdoll, shapes, 64, sizeof *shapes, &count);
        for (const CrumpleRagdollShape &shape : std::span(shapes, count))
            if (bodies[shape.body].bone == index_of(bones, "calf_l"))
                return 2 * centimetres(shape.radius);
        return 0.0;
    };
    // A circle between those inside and round the sleeve's square.
    for (const double thickness : {6.0, 12.0}) {
        const double depth = depth_for(thickness);
        EXPECT(depth >= thickness && depth <= thickness * std::sqrt(2));
    }
}

TEST(a_blow_is_in_kilogram_centimetres_a_second) {
    Game game(weightless());
    Figure hero(game, {}, RagdollMode::Limp);
    hero.show();
    hero.driver->hit("pelvis", right * 7000, {0, 0, 100}, 0);
    hero.play(10);
    // 100 cm/s. The pelvis stays within a limb's length of the centre of mass.
    EXPECT_NEAR(hero.at("pelvis"), Vec{0, 1000, 100}, 30);
}

TEST(a_powered_ragdoll_holds_its_pose_and_a_teleport_does_not_throw_it) {
    Game game;
    Figure hero(game, {}, RagdollMode::Powered);
    bend(hero.animation, hero.mesh, "upperarm_l", turn(right, 1));
    bend(hero.animation, hero.mesh, "upperarm_r", turn(right, -1));
    hero.play(1);
    hero.component = {far_off, yaw(90)};
    hero.show(Jump::KeepMotion);
    hero.play(0.1);
    hero.expect_animation(5);
}

TEST(weight_hides_the_simulation_and_a_severed_limb_falls) {
    Game game;
    Figure hero(game, {}, RagdollMode::Animated);
    hero.show();
    hero.driver->set_mode("upperarm_r", RagdollMode::Limp, 1, 0);
    hero.driver->set_weight("", 0, 0);
    hero.play(0.3);
    hero.expect_animation(0.01);
    hero.driver->set_weight("", 1, 0);
    EXPECT(hero.driver->sever("calf_l"));
    hero.play(0.5);
    EXPECT_NEAR(hero.at("calf_l").z, 51 - gravity / 8, 2);
    EXPECT(!hero.driver->sever("wing") && logged("figure: it has no bone \"wing\""));
}

TEST(bones_that_a_level_of_detail_drops_or_that_are_hidden_are_left_alone) {
    Game game;
    Figure hero(game, {}, RagdollMode::Limp);
    const std::size_t hand = index_of(hero.mesh, "hand_l"), head = index_of(hero.mesh, "head");
    hero.animation.present.assign(hero.mesh.size(), 1);
    hero.animation.present[hand] = 0;
    hero.animation.bones[hand].position = splat(1e4);
    hero.animation.bones[head].scale = {};
    hero.play(0.5);
    EXPECT(hero.shown.bones[hand].position == splat(1e4) && hero.shown.bones[head].scale == Vec{});
    EXPECT_NEAR(hero.at("lowerarm_l"), Vec{47, -1, 146 - gravity / 8}, 1);
}

TEST(a_worker_may_pose_a_ragdoll_while_the_scene_steps_and_keep_it_after) {
    auto game = std::make_unique<Game>();
    Figure hero(*game, {}, RagdollMode::Powered);
    std::atomic<int> posed = 0;
    std::atomic<bool> done = false;
    std::thread worker([&] {
        for (; !done; posed++) {
            hero.show();
            std::this_thread::yield();
        }
    });
    for (int frames = 0; frames < 100 || posed < 100; frames++) game->tick();
    game.reset();
    done = true;
    worker.join();
    hero.show();
    hero.expect_animation(15);
}

TEST(the_hosts_tasks_give_the_same_bits_as_one_thread) {
    static std::atomic<int> batches;
    SceneSettings tasked;
    tasked.jobs.workers = 3;
    tasked.jobs.parallel_for = [](void *, uint32_t count, CrumpleJobFn job, void *data) {
        batches++;
        std::vector<std::thread> tasks;
        for (uint32_t i = 0; i < count; i++) tasks.emplace_back(job, data, i);
        for (std::thread &task : tasks) task.join();
    };
    const auto fall = [](const SceneSettings &settings) {
        Game game(settings);
        game.add_floor();
        std::vector<Figure> crowd;
        for (int i = 0; i < 12; i++)
            crowd.emplace_back(game, Transform{{200.0 * i, 0, 5}}, RagdollMode::Limp).show();
        crowd.back().play(0.5);
        return crowd.back().at("head");
    };
    EXPECT(fall(tasked) == fall({}) && batches > 0);
}

} // namespace
