// Crumple against mechanics, with Bullet as the engine.
#include "support.hpp"
#include "walking.hpp"

#include <random>

namespace {

constexpr float g = 9.81f, dt = fixed_dt;

crumple::Shape cube() { return must(crumple::Shape::box(0.25f, 0.25f, 0.25f)); }
btVector3 position(const crumple::Body &body) {
    return to_bullet(must(body.state()).pose.position);
}
btVector3 velocity(const crumple::Body &body) { return to_bullet(must(body.state()).velocity); }

void run(Game &game, int steps) {
    while (steps-- > 0) game.bridge.step();
}

void only_what_is_near_is_mirrored_and_a_box_sleeps_on_it() {
    Game game;
    for (int i = 0; i < 50; i++)
        game.engine.add(new btBoxShape({1, 1, 1}), 0, at(4 * btScalar(i), -1, 0));
    crumple::Body box = game.add(cube(), 5, at(0, 3, 0));
    run(game, 1);
    EXPECT(game.bridge.mirror_count() == 0);
    for (const double x : {0.0, 80.0}) {
        must(box.teleport(crumple::pose(x, 3, 0)));
        run(game, 150);
        EXPECT(game.bridge.mirror_count() == 1 && must(box.state()).asleep);
        within("height", position(box).y(), 0.25, 0.002);
    }
}

void a_box_rests_on_each_kind_of_shape() {
    btTriangleMesh triangles;
    triangles.addTriangle({-3, 1, -3}, {0, 1, 3}, {3, 1, -3});
    btBoxShape child({1, 0.5f, 1});
    btCompoundShape *compound = new btCompoundShape;
    compound->addChildShape(at(0, 0.5f, 0), &child);
    btCollisionShape *const shapes[] = {new btStaticPlaneShape({0, 1, 0}, 1), compound,
                                        new btBvhTriangleMeshShape(&triangles, true)};
    for (btCollisionShape *shape : shapes) {
        Game game;
        game.engine.add(shape, 0, at(0, 0, 0));
        const crumple::Body box = game.add(cube(), 5, at(0, 2, 0));
        run(game, 100);
        within(shape->getName(), position(box).y(), 1.25, 0.002);
    }
}

void a_box_lands_and_rests_on_a_lighter_crate_of_bullets() {
    for (const float mass : {1.0f, 10.0f, 50.0f}) {
        Game game;
        game.engine.add(new btBoxShape({9, 1, 9}), 0, at(0, -1, 0));
        game.engine.add(new btBoxShape({0.5f, 0.5f, 0.5f}), 10, at(0, 0.5f, 0));
        const crumple::Body box = game.add(cube(), mass, at(0.05f, 2.25f, 0));
        run(game, 300);
        within("height", position(box).y(), 1.25, 0.002);
        within("speed", velocity(box).length(), 0, 0.01);
    }
}

void a_collision_keeps_momentum_whichever_engine_strikes() {
    for (const bool ours_strikes : {true, false}) {
        Game game(0);
        btRigidBody &theirs = game.engine.add(new btBoxShape({0.5f, 0.5f, 0.5f}), 3, at(0, 0, 0));
        crumple::Body ours = game.add(must(crumple::Shape::sphere(0.25f)), 1, at(-3, 0.3f, 0));
        if (ours_strikes) must(ours.set_velocity(20, 0, 0));
        else theirs.setLinearVelocity({-20, 0, 0});
        run(game, 25);
        const btVector3 momentum = velocity(ours) + 3 * theirs.getLinearVelocity();
        within("momentum's error", momentum.distance({ours_strikes ? 20.0f : -60.0f, 0, 0}), 0,
               1e-3);
        // It was struck above its centre.
        EXPECT(theirs.getAngularVelocity().z() < -1);
        EXPECT(velocity(ours).x() < theirs.getLinearVelocity().x() + 5);
    }
}

void a_joint_tows_a_bullet_body_and_keeps_momentum() {
    Game game(0);
    btRigidBody &theirs = game.engine.add(new btSphereShape(0.3f), 6, at(0, 0, 0));
    crumple::Body ours = game.add(cube(), 2, at(2, 0, 0));
    const crumple::Joint joint =
        must(crumple::Joint::create(game.world, game.bridge.hold(theirs), ours,
                                    crumple::pose(0, 0, 0), must(crumple::ball_joint())));
    must(ours.set_velocity(4, 1, 0));
    run(game, 200);
    const btVector3 momentum = 2 * velocity(ours) + 6 * theirs.getLinearVelocity();
    within("momentum's error", momentum.distance({8, 2, 0}), 0, 1e-3);
    within("length", position(ours).distance(theirs.getCenterOfMassPosition()), 2, 0.005);
}

// Holds a body where it is, but for a damped spring on one of Bullet's six axes.
void suspend(Game &game, btRigidBody &body, int axis, btScalar stiffness, btScalar damping) {
    auto &spring = game.engine.join(new btGeneric6DofSpring2Constraint(body, at(0, 0, 0)));
    for (int i = 0; i < 6; i++) spring.setLimit(i, i == axis ? 1.0f : 0.0f, 0);
    spring.enableSpring(axis, true);
    spring.setStiffness(axis, stiffness);
    spring.setDamping(axis, damping);
    body.setGravity({0, 0, 0});
    body.setActivationState(DISABLE_DEACTIVATION);
}

void a_box_weighs_on_a_spring_by_its_weight() {
    const float mass = 20, tray_mass = 20, stiffness = 1000;
    Game game;
    btRigidBody &tray = game.engine.add(new btBoxShape({1, 0.1f, 1}), tray_mass, at(0, 0, 0));
    suspend(game, tray, 1, stiffness, 200);
    const crumple::Body box = game.add(cube(), mass, at(0, 0.35f, 0));
    run(game, 400);
    const btScalar height = tray.getCenterOfMassPosition().y();
    within("force", -height * stiffness, mass * g, 0.01 * mass * g);
    // No more than it falls in a step.
    within("gap", position(box).y() - height - 0.35, 0, g * dt * dt / 2);
}

void a_box_turns_a_seesaw_by_its_weight_times_its_arm() {
    const float mass = 5, stiffness = 2000;
    Game game;
    btRigidBody &plank = game.engine.add(new btBoxShape({2, 0.05f, 0.5f}), 60, at(0, 0, 0));
    suspend(game, plank, 5, stiffness, 400);
    const crumple::Body box = game.add(cube(), mass, at(1.5f, 0.3f, 0));
    run(game, 400);
    const btScalar tilt = std::asin(-plank.getWorldTransform().getBasis().getColumn(0).y());
    const btScalar torque = mass * g * position(box).x();
    within("torque", tilt * stiffness, torque, 0.01 * torque);
    within("arm", position(box).x(), 1.5, 0.03);
}

void a_kinematic_platform_carries_a_box() {
    Game game;
    btRigidBody &platform = game.engine.add(new btBoxShape({1, 0.1f, 1}), 0, at(0, 0, 0));
    platform.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    const crumple::Body box = game.add(cube(), 5, at(0, 0.35f, 0));
    for (int i = 0; i < 100; i++) {
        platform.setWorldTransform(at(btScalar(i) * dt, 0, 0));
        platform.setLinearVelocity({1, 0, 0});
        run(game, 1);
    }
    within("speed", velocity(box).x(), 1, 0.01);
}

void pins_never_lag_at_an_uneven_frame_rate() {
    Game game;
    btRigidBody &pole = game.engine.add(new btBoxShape({0.6f, 0.03f, 0.03f}), 5, at(0, 2, 0));
    game.engine.join(new btHingeConstraint(pole, {0, 1, 0}, {1, 0, 0}));
    pole.setLinearVelocity({0, 0, 3});
    Banner banner(game, pole);
    btScalar lag = 0, swing = 0, length = 0;
    for (int frame = 0; frame < 300; frame++) {
        game.bridge.advance(uneven_frame_time(frame));
        banner.follow();
        must(game.world.step(uneven_frame_time(frame), CRUMPLE_STAGE_CLOTH));
        const std::vector<btVector3> &points = banner.points();
        const btTransform drawn = game.bridge.drawn_pose(pole);
        for (uint32_t pin = 0; pin < Banner::side; pin++)
            lag = std::max(lag, points[pin].distance(drawn * Banner::rest_point(pin)));
        swing = std::max(swing, points.back().z());
        length = std::max(length, points.back().distance(points[Banner::side - 1]));
    }
    within("lag", lag, 0, 1e-5);
    within("length", length, 1, 0.02);
    EXPECT(swing > 0.5f);
}

void bullet_answers_as_the_same_bodies_do() {
    Game game;
    crumple::World own = must(crumple::World::create());
    std::vector<crumple::Body> bodies;
    std::mt19937 bits(1);
    const auto any = [&](float reach) { return reach * (float(bits() % 2001) / 1000 - 1); };
    const auto any_pose = [&](const btVector3 &place) {
        return btTransform(btQuaternion{any(1), any(1), any(1), any(1)}.normalized(), place);
    };
    for (int i = 0; i < 27; i++) {
        btCollisionShape *shape = new btBoxShape({0.8f, 0.5f, 0.6f});
        shape->setMargin(0.001f);
        if (i % 2) delete shape;
        if (i % 4 == 1) shape = new btSphereShape(0.8f);
        if (i % 4 == 3) shape = new btCapsuleShape(0.5f, 1);
        const btVector3 cell(btScalar(i % 3 - 1), btScalar(i / 3 % 3 - 1), btScalar(i / 9 - 1));
        btRigidBody &body = game.engine.add(shape, 1, any_pose(cell * 3));
        body.setAngularVelocity({0, 2, 0});
        const crumple::Shape same = to_crumple(*shape, crumple::Material());
        crumple::BodyDesc desc;
        desc.shape = same;
        desc.pose = to_crumple(body.getWorldTransform());
        desc.user_data = id_of(body);
        desc.angular_velocity[1] = 2;
        bodies.push_back(must(crumple::Body::create(own, desc)));
    }

    const crumple::Shape probes[] = {crumple::Shape(), must(crumple::Shape::sphere(0.3f)),
                                     must(crumple::Shape::capsule(0.2f, 0.3f)), cube()};
    std::vector<CrumpleQuery> queries;
    while (queries.size() < 1000) {
        const CrumplePose pose = to_crumple(any_pose({any(4), any(4), any(4)}));
        crumple::Query query(probes[queries.size() % 4], pose);
        put(query.translation, btVector3{any(5), any(5), any(5)});
        // Bullet says nothing of where a ray starts, and only estimates a deep overlap.
        const double gap = must(crumple::closest(own, query.within(9))).separation;
        if (gap > (query.shape.id ? -0.15 : 0) && std::abs(gap) > bullet_error)
            queries.push_back(query.within(0.1f));
    }
    std::vector<CrumpleHit> ours(queries.size()), theirs(queries.size());

    must(crumple::cast(own, queries, ours));
    must(crumple::cast(game.world, queries, theirs));
    int hits = 0, starts = 0, grazes = 0;
    double worst = 0;
    for (std::size_t i = 0; i < queries.size(); i++) {
        const btVector3 way = to_bullet(queries[i].translation);
        if (ours[i].user_data != theirs[i].user_data) {
            // They may differ only over something that Bullet grazed, or missed by a hair.
            const bool theirs_first =
                !ours[i].kind || (theirs[i].kind && theirs[i].fraction < ours[i].fraction);
            CrumpleQuery there = queries[i];
            const double fraction = (theirs_first ? theirs : ours)[i].fraction;
            put(there.pose.position, to_bullet(there.pose.position) + way * btScalar(fraction));
            const CrumpleHit nearest = must(crumple::closest(own, there));
            EXPECT(nearest.kind && nearest.separation < bullet_error);
            grazes++;
        } else if (ours[i].kind) {
            const btVector3 normal = to_bullet(ours[i].normal);
            EXPECT(theirs[i].kind == CRUMPLE_HIT_HOST);
            worst = std::max({worst, std::abs(theirs[i].separation - ours[i].separation),
                              std::abs((theirs[i].fraction - ours[i].fraction) * way.dot(normal))});
            if (queries[i].shape.id == CrumpleShape(probes[1]).id) {
                EXPECT(normal.dot(to_bullet(theirs[i].normal)) > 0.99f);
                EXPECT(to_bullet(ours[i].velocity).distance(to_bullet(theirs[i].velocity)) < 0.1f);
            }
            hits++;
            starts += ours[i].separation < 0;
        }
    }
    std::printf("  %d hits, %d from overlap, %d grazes\n", hits, starts, grazes);
    EXPECT(hits > 300 && starts > 30 && grazes < 5);
    within("worst cast", worst, 0, bullet_error);

    const uint32_t count = must(crumple::overlap(own, queries, ours));
    EXPECT(count >= uint32_t(starts) &&
           must(crumple::overlap(game.world, queries, theirs)) == count);
    for (uint32_t i = 0; i < count; i++) {
        EXPECT(std::any_of(&theirs[0], &theirs[count], [&](const CrumpleHit &hit) {
            return hit.query == ours[i].query && hit.user_data == ours[i].user_data &&
                   std::abs(hit.separation - ours[i].separation) < bullet_error;
        }));
    }
}

void a_mirrored_body_is_found_once_and_can_be_ignored() {
    Game game;
    btRigidBody &theirs = game.engine.add(new btSphereShape(1), 1, at(0, 0, 0));
    game.bridge.hold(theirs);
    CrumpleFilter filter = game.bridge.filter();
    CrumpleHit hits[2];
    const crumple::Query query = crumple::Query(0, 0.9, 0).filtered(&filter);
    EXPECT(must(crumple::overlap(game.world, query, hits)) == 1 &&
           hits[0].kind == CRUMPLE_HIT_HOST);
    const crumple::Query above = crumple::Query(0, 1.5, 0).filtered(&filter).within(1);
    within("distance", must(crumple::closest(game.world, above)).separation, 0.5, 1e-5);
    filter.ignored_host_ids = &hits[0].user_data;
    filter.ignored_host_id_count = 1;
    EXPECT(must(crumple::cast(game.world, above.along(0, -1, 0))).kind == CRUMPLE_HIT_NONE);
}

} // namespace

int main() {
    RUN(only_what_is_near_is_mirrored_and_a_box_sleeps_on_it);
    RUN(a_box_rests_on_each_kind_of_shape);
    RUN(a_box_lands_and_rests_on_a_lighter_crate_of_bullets);
    RUN(a_collision_keeps_momentum_whichever_engine_strikes);
    RUN(a_joint_tows_a_bullet_body_and_keeps_momentum);
    RUN(a_box_weighs_on_a_spring_by_its_weight);
    RUN(a_box_turns_a_seesaw_by_its_weight_times_its_arm);
    RUN(a_kinematic_platform_carries_a_box);
    RUN(pins_never_lag_at_an_uneven_frame_rate);
    RUN(bullet_answers_as_the_same_bodies_do);
    RUN(a_mirrored_body_is_found_once_and_can_be_ignored);
    walking::run_all();
}
