// Events, read by a host that passes no function pointer.
#include "support.h"

static void drop_time(CrumpleWorld world, int times) {
    while (times-- > 0) OK(crumple_world_step(world, 0.35f, CRUMPLE_STAGE_ALL));
}

static void room_for_four_of_ten_reports_ten_and_keeps_six(void) {
    const Scene scene = make_scene(NULL, 1);
    CrumpleWorldEvent events[8];
    uint32_t count, lost;
    memset(events, 0xAB, sizeof events);
    drop_time(scene.world, 10);

    OK(crumple_world_read_events(scene.world, NULL, 0, 0, &count, NULL));
    EXPECT(count == 10);
    OK(crumple_world_read_events(scene.world, events, 4, sizeof *events, &count, &lost));
    EXPECT(count == 10 && lost == 0 && all_bytes(events + 4, 4 * sizeof *events, 0xAB));
    for (uint32_t i = 0; i < 4; i++) {
        EXPECT(events[i].kind == CRUMPLE_WORLD_EVENT_TIME_DROPPED && events[i].tick == i + 1);
        NEAR(events[i].seconds, 0.25, 1e-6);
    }

    // A read that fails takes none.
    FAILS(crumple_world_read_events(scene.world, events, 8, sizeof *events, NULL, NULL),
          INVALID_ARGUMENT, "count");
    OK(crumple_world_read_events(scene.world, events, 8, sizeof *events, &count, NULL));
    EXPECT(count == 6 && events[0].tick == 5 && events[5].tick == 10);
    OK(crumple_world_read_events(scene.world, events, 8, sizeof *events, &count, NULL));
    EXPECT(count == 0);
}

static void a_full_queue_keeps_the_oldest_and_counts_the_rest(void) {
    CrumpleWorldDesc desc = describe_world();
    desc.event_capacity = 3;
    const Scene scene = make_scene(&desc, 0);
    CrumpleWorldEvent events[8];
    uint32_t count, lost;
    drop_time(scene.world, 10);
    OK(crumple_world_read_events(scene.world, events, 8, sizeof *events, &count, NULL));
    EXPECT(count == 3 && events[2].tick == 3);
    OK(crumple_world_read_events(scene.world, events, 8, sizeof *events, &count, &lost));
    EXPECT(count == 0 && lost == 7);
    OK(crumple_world_read_events(scene.world, events, 8, sizeof *events, &count, &lost));
    EXPECT(lost == 0);
}

static void a_cloth_that_blows_up_is_reported_and_disturbs_no_other(void) {
    const Scene scene = make_scene(NULL, 7), twin = make_scene(NULL, 1);
    CrumpleClothDesc desc = describe_cloth(scene.asset);
    CrumpleCloth flung;
    CrumpleClothEvent event;
    uint32_t count;
    desc.user_data = UINT64_C(0xFEDCBA9876543210);
    OK(crumple_cloth_create(scene.world, &desc, &flung));
    step(scene.world, 2);
    OK(set_anchor(scene.world, flung, pose_at(9e8, 0, 0)));
    step(scene.world, 598);
    step(twin.world, 600);

    OK(crumple_cloth_read_events(scene.world, &event, 1, sizeof event, &count, NULL));
    EXPECT(count == 1 && event.kind == CRUMPLE_CLOTH_EVENT_RESET && event.tick == 3);
    EXPECT(event.cloth.id == flung.id && event.user_data == desc.user_data);

    float beside[VERTICES][3], alone[VERTICES][3];
    OK(read_cloth(scene, output_of(beside, VERTICES, CRUMPLE_FORMAT_F32X3), NO_OUTPUT));
    OK(read_cloth(twin, output_of(alone, VERTICES, CRUMPLE_FORMAT_F32X3), NO_OUTPUT));
    EXPECT(memcmp(beside, alone, sizeof alone) == 0);
}

int main(void) {
    RUN(room_for_four_of_ten_reports_ten_and_keeps_six);
    RUN(a_full_queue_keeps_the_oldest_and_counts_the_rest);
    RUN(a_cloth_that_blows_up_is_reported_and_disturbs_no_other);
    return 0;
}
