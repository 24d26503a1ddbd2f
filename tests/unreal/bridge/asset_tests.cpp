#include "game.hpp"
#include "models.hpp"

#include "Bridge/Cloth.h"

namespace {

TEST(bytes_that_are_no_whole_asset_are_refused) {
    std::vector<uint8_t> bytes = cook_level(box_mesh(splat(50)), 0.7f, "level")->bytes;
    EXPECT(Asset::load(bytes, {}, "whole")->kind == AssetKind::Level);
    bytes.pop_back();
    EXPECT(!Asset::load(bytes, {}, "cut") && logged("cut: this is not a whole"));
    EXPECT(!Asset::load({}, {}, "empty") && logged("empty: this is not a whole"));
}

TEST(an_asset_of_another_kind_or_none_is_refused_by_name) {
    Game game;
    EXPECT(!Cloth::create(game.scene, "Cape", brick().get(), {}, {}, {}, {}));
    EXPECT(logged("Cape: it needs a cooked cloth asset"));
    EXPECT(!Cloth::create(game.scene, "Flag", nullptr, {}, {}, {}, {}));
    EXPECT(logged("Flag: it needs a cooked cloth asset"));
}

TEST(a_broken_mesh_or_recipe_is_not_cooked) {
    Mesh mesh = box_mesh(splat(50));
    EXPECT(!cook_cloth(mesh, {.material = 5}, "Slot") && logged("Slot: there are no triangles"));
    EXPECT(!cook_fracture(mesh, {.density = -1}, "Wall") && logged("density"));
    mesh.indices[3] = 999;
    EXPECT(!cook_soft_body(mesh, {}, "Jelly") && logged("Jelly: the mesh's vertices"));
}

TEST(cooked_meshes_come_back_in_centimetres_with_their_winding_and_materials) {
    const Vec half{10, 20, 30};
    const Mesh box = box_mesh(half);
    EXPECT_NEAR(volume_of(box), 48000, 1e-9);
    for (const std::optional<Cooked> &cooked :
         {cook_cloth(box, {}, "cloth"), cook_soft_body(box, {.tets = 60}, "soft"),
          cook_fracture(box, {.chunks = 4, .interior_material = 2}, "fracture")}) {
        const Mesh mesh = loaded(cooked)->rest_mesh();
        EXPECT_NEAR(bounds_of(mesh).high, half, 1e-3);
        EXPECT_NEAR(volume_of(mesh), 48000, 1);
        EXPECT(share_facing_front(mesh) == 1 && mesh.uvs.size() == mesh.positions.size());
        EXPECT_NEAR(bounds_of(mesh.part(1)).low.z, 30, 1e-3);

        // On the top, u runs to the left and v backwards.
        const uint32_t top = mesh.sections()[1].vertices[0];
        const Vec tangent = widened(mesh.tangents[top]);
        EXPECT_NEAR(tangent, -right, 1e-3);
        EXPECT_NEAR(cross(upward, tangent) * mesh.tangent_signs[top], -forward, 1e-3);
    }
}

TEST(bones_are_found_whatever_an_importer_did_to_their_names) {
    const Skeleton bones{{"Hips"}, {"upper_arm_L"}, {"hips"}};
    EXPECT(find_bone(bones, "mixamorig:Hips") == 0 && find_bone(bones, "Upper arm.L") == 1);
    EXPECT(find_bone(bones, "hips") == 2 && find_bone(bones, "upper_arm_R") == -1);
}

TEST(a_skeleton_of_another_size_or_other_names_does_not_link) {
    Skeleton tiny = mannequin();
    for (Bone &bone : tiny) bone.bind.position = bone.bind.position / 100;
    BoneMap map;
    EXPECT(!map.link(tiny, 1, mannequin(), "Hero") && logged("Hero: the bone pelvis is not where"));
    EXPECT(!map.link({{"tail"}}, 1, mannequin(), "Hero") && logged("none of the asset's bones"));
}

TEST(binds_under_parents_become_those_of_the_component) {
    Skeleton arm{{"a", -1, {{0, 0, 10}, yaw(90), splat(2)}}, {"b", 0, {{5, 0, 0}}}};
    bind_to_component(arm);
    EXPECT_NEAR(arm[1].bind.position, Vec{0, 10, 10}, 1e-12);
}

} // namespace
