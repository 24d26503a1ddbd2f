#include "models.hpp"

namespace {

// Crumple's coordinates as they are, to do its right-handed arithmetic on.
Vec in_crumple(Vec value, Unit unit) {
    double numbers[3];
    put(numbers, value, unit);
    return {numbers[0], numbers[1], numbers[2]};
}

const Quat askew = turn(normalised({1, -2, 3}), 0.8);

TEST(up_becomes_y_and_a_hundred_centimetres_a_metre) {
    EXPECT_NEAR(in_crumple({100, 200, 300}, units::cm), Vec{1, 3, 2}, 1e-15);
}

TEST(a_positive_yaw_turns_forward_to_the_right) {
    EXPECT_NEAR(yaw(90) * forward, right, 1e-15);
}

TEST(turning_before_converting_is_turning_after) {
    float q[4];
    put(q, askew);
    const Vec arm{30, -70, 110};
    EXPECT_NEAR(Quat{q[0], q[1], q[2], q[3]} * in_crumple(arm, units::cm),
                in_crumple(askew * arm, units::cm), 1e-6);
    EXPECT_NEAR(get_rotation(q) * arm, askew * arm, 1e-4);
}

TEST(spin_gives_a_point_the_same_velocity_in_both_spaces) {
    const Vec spin{0.5, 2, -1}, arm{30, -70, 110};
    EXPECT_NEAR(cross(in_crumple(spin, units::spin), in_crumple(arm, units::cm)),
                in_crumple(cross(spin, arm), units::cm), 1e-12);
}

TEST(a_force_on_an_arm_gives_the_same_torque_in_both_spaces) {
    const Vec force{500, 0, -980}, arm{30, -70, 110};
    EXPECT_NEAR(cross(in_crumple(arm, units::cm), in_crumple(force, units::cm)),
                in_crumple(cross(arm, force), units::moment), 1e-12);
}

TEST(an_inertia_tensor_gives_the_same_angular_momentum_in_both_spaces) {
    const Vec moments{2e4, 5e4, 6e4}, spin{0.5, 2, -1};
    float m[9];
    put_inertia(m, moments, askew);
    const Vec w = in_crumple(spin, units::spin);
    const Vec momentum =
        Vec{m[0], m[1], m[2]} * w.x + Vec{m[3], m[4], m[5]} * w.y + Vec{m[6], m[7], m[8]} * w.z;
    EXPECT_NEAR(momentum, in_crumple(askew * (moments * (inverse(askew) * spin)), units::moment),
                1e-5);
}

TEST(a_pose_keeps_a_micrometre_at_ten_thousand_kilometres) {
    const Vec position{1e9 + 0.0001, -1e9, 12.3456};
    EXPECT_NEAR(transform_of(pose_of({position})).position, position, 1e-6);
}

TEST(a_view_takes_the_world_into_a_far_turned_and_scaled_component) {
    const Transform component{far_off, askew, {2, -1, 0.5}};
    const Vec local{1.25, -3, 7}, p = in_crumple(component.apply(local), units::cm);
    const CrumpleTransform view = to_component(component);
    const auto column = [](const double *c) { return Vec{c[0], c[1], c[2]}; };
    EXPECT_NEAR(column(view.x_axis) * p.x + column(view.y_axis) * p.y + column(view.z_axis) * p.z +
                    column(view.origin),
                local, 1e-7);
}

TEST(sections_hold_each_triangle_once_under_its_material) {
    const Mesh box = box_mesh({10, 20, 30});
    const std::vector<Section> sections = box.sections();
    EXPECT(sections.size() == 2 && sections[0].indices.size() == 30);
    EXPECT(sections[0].vertices.size() == 20 && sections[1].vertices.size() == 4);
    const Mesh top = box.part(1);
    EXPECT_NEAR(bounds_of(top).low, Vec{-10, -20, 30}, 0);
    EXPECT(top.is_sound() && share_facing_front(top) == 1 && box.part(7).indices.empty());
}

TEST(tangents_follow_u_and_their_signs_follow_v) {
    for (const float mirror : {1.0f, -1.0f}) {
        Mesh sheet;
        add_grid(sheet, {}, right * 50, upward * 80, 2);
        for (Uv &uv : sheet.uvs) uv.u *= mirror;
        sheet.fit_tangents();
        const Vec tangent = widened(sheet.tangents[4]);
        EXPECT_NEAR(tangent, right * mirror, 1e-6);
        EXPECT_NEAR(cross(widened(sheet.normals[4]), tangent) * sheet.tangent_signs[4], upward,
                    1e-6);
    }
}

} // namespace
