// Shapes have the measures that geometry gives them, and hold up what is dropped on them.
#include "rigid.h"

#define PI 3.14159265358979

static CrumpleShapeInfo shape_info(CrumpleShape shape) {
    CrumpleShapeInfo info;
    OK(crumple_shape_get_info(shape, &info, sizeof info));
    return info;
}

static uint32_t user_id_of(CrumpleShape shape, uint32_t part) {
    CrumpleMaterial material;
    OK(crumple_shape_get_material(shape, part, &material, sizeof material));
    return material.user_id;
}

static void expect_solid(CrumpleShape shape, uint32_t kind, double volume, double top) {
    const CrumpleShapeInfo info = shape_info(shape);
    EXPECT(info.kind == kind);
    NEAR(info.volume, volume, 1e-5 * volume);
    NEAR(info.bounds_max[1], top, 1e-5);
}

// How high a ball of radius 0.25 is, a second after it is dropped from 3 m.
static double landing(CrumpleShape level, double x, double z) {
    const CrumpleWorld world = make_world(9.81f);
    add_level(world, level);
    const CrumpleBody ball = add_body(world, make_ball(0.25f), x, 3, z);
    step(world, 60);
    return body_info(world, ball).pose.position[1];
}

static void primitives_have_their_volume_inertia_and_material(void) {
    const CrumpleMaterial ice = material_of(0.05f, 0.25f, 7);
    CrumpleShape shapes[4];
    OK(crumple_shape_create_sphere(2, &ice, &shapes[0]));
    OK(crumple_shape_create_capsule(1, 2, &ice, &shapes[1]));
    OK(crumple_shape_create_cylinder(1, 2, &ice, &shapes[2]));
    OK(crumple_shape_create_box(1, 2, 3, &ice, &shapes[3]));
    expect_solid(shapes[0], CRUMPLE_SHAPE_SPHERE, 32 * PI / 3, 2);
    expect_solid(shapes[1], CRUMPLE_SHAPE_CAPSULE, 4 * PI + 4 * PI / 3, 3);
    expect_solid(shapes[2], CRUMPLE_SHAPE_CYLINDER, 4 * PI, 2);
    expect_solid(shapes[3], CRUMPLE_SHAPE_BOX, 48, 2);
    NEAR(shape_info(shapes[3]).inertia[0], 48.0 * (16 + 36) / 12, 1e-3);
    NEAR(shape_info(shapes[3]).inertia[8], 48.0 * (4 + 16) / 12, 1e-3);
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        CrumpleMaterial material;
        OK(crumple_shape_get_material(shapes[i], 0, &material, sizeof material));
        EXPECT(memcmp(&material, &ice, sizeof ice) == 0);
    }
}

static void a_hull_is_read_through_a_strided_view_in_centimetres(void) {
    const struct { double position[3], other; } vertices[] = {
        {{0, 0, 0}, 9}, {{100, 0, 0}, 9}, {{0, 100, 0}, 9}, {{0, 0, 100}, 9}, {{10, 10, 10}, 9}};
    const CrumpleTransform metres = {{0.01, 0, 0}, {0, 0.01, 0}, {0, 0, 0.01}, {0, 0, 0}};
    const CrumpleInput points = {vertices, &metres, 5, sizeof *vertices, CRUMPLE_FORMAT_F64X3, 0};
    CrumpleShape hull;
    OK(crumple_shape_create_hull(&points, NULL, &hull));
    expect_solid(hull, CRUMPLE_SHAPE_HULL, 1.0 / 6, 1);
    NEAR(shape_info(hull).centre[2], 0.25, 1e-6);
}

static void a_compound_outlives_its_children_and_scales(void) {
    const CrumpleMaterial wood = material_of(0.4f, 0, 3);
    const float half = sqrtf(0.5f);
    CrumpleShape plank, compound, scaled;
    OK(crumple_shape_create_box(1, 0.5f, 0.5f, &wood, &plank));
    const CrumpleShapeChild children[] = {{make_cube(), {0, 0, 0}, {0, 0, 0, 1}, 0},
                                          {plank, {3, 0, 0}, {0, 0, half, half}, 0}};
    OK(crumple_shape_create_compound(children, 2, sizeof *children, &compound));
    OK(crumple_shape_destroy(plank));
    FAILS(crumple_shape_destroy(plank), INVALID_HANDLE, "shape");

    expect_solid(compound, CRUMPLE_SHAPE_COMPOUND, 3, 1);
    NEAR(shape_info(compound).centre[0], 2, 1e-6);
    EXPECT(shape_info(compound).part_count == 2 && user_id_of(compound, 1) == 3);
    OK(crumple_shape_create_scaled(compound, -1, 2, 3, &scaled));
    expect_solid(scaled, CRUMPLE_SHAPE_COMPOUND, 18, 2);
    NEAR(shape_info(scaled).centre[0], -2, 1e-5);
}

static void a_plane_lies_along_its_normal(void) {
    CrumpleShape plane;
    OK(crumple_shape_create_plane(0, 5, 0, 1.5f, NULL, &plane));
    expect_solid(plane, CRUMPLE_SHAPE_PLANE, 0, 1.5);
    NEAR(landing(plane, 100, -40), 1.75, 0.002);
}

static void a_mesh_has_a_material_for_each_triangle_and_drops_the_useless(void) {
    const CrumpleMaterial materials[] = {material_of(0.5f, 0, 10), material_of(0.5f, 0, 11)};
    const uint32_t indices[] = {0, 1, 2, 1, 1, 2, 0, 2, 3};
    const uint8_t choices[] = {1, 1, 0};
    CrumpleMeshDesc desc = describe_square();
    CrumpleShape mesh;
    desc.indices = input_of(indices, COUNT(indices), CRUMPLE_FORMAT_U32);
    desc.triangle_materials = input_of(choices, COUNT(choices), CRUMPLE_FORMAT_U8);
    desc.materials = materials;
    desc.material_count = COUNT(materials);
    desc.material_stride = sizeof *materials;
    OK(crumple_shape_create_mesh(&desc, &mesh));

    const CrumpleShapeInfo info = shape_info(mesh);
    EXPECT(info.kind == CRUMPLE_SHAPE_MESH && info.volume == 0);
    EXPECT(info.part_count == 3 && info.dropped_triangle_count == 1);
    EXPECT(user_id_of(mesh, 0) == 11 && user_id_of(mesh, 2) == 10);
    NEAR(landing(mesh, 4, -3), 0.25, 0.002);
}

static void a_height_field_takes_16_bit_heights_and_has_holes(void) {
    const CrumpleMaterial materials[] = {material_of(0.5f, 0, 20), material_of(0.5f, 0, 21)};
    const uint16_t heights[] = {2000, 2000, 2000, 2000, 2000, 2000}, choices[] = {1, 0};
    const uint8_t holes[] = {0, 255};
    CrumpleHeightFieldDesc desc;
    CrumpleShape field;
    OK(crumple_height_field_desc_init(&desc, sizeof desc));
    desc.columns = 3;
    desc.rows = 2;
    desc.spacing[0] = 4;
    desc.spacing[1] = 6;
    desc.height_scale = 0.001f;
    desc.height_offset = -0.5f;
    desc.heights = input_of(heights, COUNT(heights), CRUMPLE_FORMAT_U16);
    desc.holes = input_of(holes, COUNT(holes), CRUMPLE_FORMAT_U8);
    desc.cell_materials = input_of(choices, COUNT(choices), CRUMPLE_FORMAT_U16);
    desc.materials = materials;
    desc.material_count = COUNT(materials);
    desc.material_stride = sizeof *materials;
    OK(crumple_shape_create_height_field(&desc, &field));

    expect_solid(field, CRUMPLE_SHAPE_HEIGHT_FIELD, 0, 1.5);
    EXPECT(shape_info(field).part_count == 4 && user_id_of(field, 1) == 21);
    NEAR(landing(field, 2, 5), 1.75, 0.002);
    NEAR(landing(field, 6, 3), 3 - GRAVITY / 2, 0.02);
}

static void a_saved_level_loads_whole_or_not_at_all(void) {
    static unsigned char bytes[4096];
    const CrumpleShape mesh = make_square();
    CrumpleShape loaded;
    uint64_t size, needed;
    OK(crumple_shape_save(mesh, NULL, 0, &needed));
    FAILS(crumple_shape_save(mesh, bytes, needed - 1, &size), BUFFER_TOO_SMALL, "capacity");
    OK(crumple_shape_save(mesh, bytes, sizeof bytes, &size));
    EXPECT(size == needed);

    FAILS(crumple_shape_load(bytes, size - 1, &loaded), INVALID_DATA, "");
    OK(crumple_shape_load(bytes, size, &loaded));
    EXPECT(shape_info(loaded).content_hash == shape_info(mesh).content_hash);
    NEAR(landing(loaded, 1, 2), 0.25, 0.002);
    bytes[size / 2] ^= 1;
    FAILS(crumple_shape_load(bytes, size, &loaded), INVALID_DATA, "");
}

static void shutdown_retires_every_shape(void) {
    const CrumpleShape cube = make_cube();
    OK(crumple_shutdown());
    FAILS(crumple_shape_destroy(cube), INVALID_HANDLE, "shape");
}

int main(void) {
    RUN(primitives_have_their_volume_inertia_and_material);
    RUN(a_hull_is_read_through_a_strided_view_in_centimetres);
    RUN(a_compound_outlives_its_children_and_scales);
    RUN(a_plane_lies_along_its_normal);
    RUN(a_mesh_has_a_material_for_each_triangle_and_drops_the_useless);
    RUN(a_height_field_takes_16_bit_heights_and_has_holes);
    RUN(a_saved_level_loads_whole_or_not_at_all);
    RUN(shutdown_retires_every_shape);
    return 0;
}
