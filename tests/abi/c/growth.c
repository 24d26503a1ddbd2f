// Programs built with a later header, whose structs are longer, and with a size that is no
// header's.
#include "support.h"

typedef struct LaterSettings {
    CrumpleClothSettings known;
    uint32_t added[3];
} LaterSettings;

static void a_longer_descriptor_serves_until_it_sets_a_new_field(void) {
    const Scene scene = make_scene(NULL, 1);
    LaterSettings later;
    CrumpleClothSettings now;
    memset(&later, 0xAB, sizeof later);
    OK(crumple_cloth_settings_init(&later.known, sizeof later));
    EXPECT(later.known.struct_size == sizeof later);
    EXPECT(all_bytes(later.added, sizeof later.added, 0));

    later.known.friction = 0;
    OK(crumple_cloth_set_settings(scene.world, scene.cloth, &later.known));
    later.known.friction = 1;
    later.added[2] = 1;
    FAILS(crumple_cloth_set_settings(scene.world, scene.cloth, &later.known), NEWER_VERSION,
          "CrumpleClothSettings");
    OK(crumple_cloth_get_settings(scene.world, scene.cloth, &now, sizeof now));
    EXPECT(now.struct_size == sizeof now && now.friction == 0);
}

static void a_longer_info_is_zero_where_it_is_new(void) {
    const Scene scene = make_scene(NULL, 1);
    struct {
        CrumpleClothInfo known;
        uint64_t added, beyond;
    } later;
    memset(&later, 0xAB, sizeof later);
    OK(crumple_cloth_get_info(scene.world, scene.cloth, &later.known, sizeof later - 8));
    EXPECT(later.known.vertex_count == VERTICES && later.added == 0);
    NEAR(later.known.mass, 0.2, 1e-6);
    EXPECT(all_bytes(&later.beyond, 8, 0xAB));
}

static void a_size_from_no_release_is_refused(void) {
    CrumpleWorldDesc desc;
    CrumpleWorld world;
    const uint32_t sizes[] = {0, 4, sizeof desc - 4, 0xCCCCCCCC};
    for (uint32_t i = 0; i < COUNT(sizes); i++) {
        memset(&desc, 0xAB, sizeof desc);
        FAILS(crumple_world_desc_init(&desc, sizes[i]), INVALID_ARGUMENT,
              "sizeof(CrumpleWorldDesc)");
        EXPECT(all_bytes(&desc, sizeof desc, 0xAB));
        desc = describe_world();
        desc.struct_size = sizes[i];
        FAILS(crumple_world_create(&desc, &world), INVALID_ARGUMENT, "desc.struct_size");
    }
    desc = describe_world();
    desc.reserved = 1;
    FAILS(crumple_world_create(&desc, &world), INVALID_ARGUMENT, "reserved");
}

static void arrays_of_longer_structs_are_walked_by_their_stride(void) {
    const Scene scene = make_scene(NULL, 1);
    const struct {
        CrumpleClothAnchor known;
        uint64_t added;
    } anchors[] = {{{scene.cloth, pose_at(1, 0, 0)}, 0},
                   {{add_cloth(scene.world, scene.asset), pose_at(2, 0, 0)}, 0}};
    OK(crumple_cloth_set_anchors(scene.world, &anchors->known, 2, sizeof *anchors));
    for (int i = 0; i < 2; i++) {
        CrumpleClothInfo info;
        OK(crumple_cloth_get_info(scene.world, anchors[i].known.cloth, &info, sizeof info));
        EXPECT(info.anchor.position[0] == i + 1);
    }
    FAILS(crumple_cloth_set_anchors(scene.world, &anchors->known, 2, 8), INVALID_ARGUMENT,
          "stride");

    struct {
        CrumpleTiming known;
        uint32_t added;
    } timings[2];
    uint32_t count;
    memset(timings, 0xAB, sizeof timings);
    OK(crumple_world_read_timings(scene.world, &timings->known, 2, sizeof *timings, &count));
    EXPECT(timings[1].known.phase == CRUMPLE_PHASE_COLLIDE);
    EXPECT(timings[0].added == 0xABABABAB && timings[1].added == 0xABABABAB);
}

int main(void) {
    RUN(a_longer_descriptor_serves_until_it_sets_a_new_field);
    RUN(a_longer_info_is_zero_where_it_is_new);
    RUN(a_size_from_no_release_is_refused);
    RUN(arrays_of_longer_structs_are_walked_by_their_stride);
    return 0;
}
