// Timings, debug geometry and captures.
#include "support.h"

static void timings_name_the_phases_of_the_last_step(void) {
    const Scene scene = make_scene(NULL, 1);
    CrumpleTiming timings[32];
    uint32_t count;
    step(scene.world, 1);
    OK(crumple_world_read_timings(scene.world, timings, COUNT(timings), sizeof *timings, &count));
    EXPECT(timings[1].phase == CRUMPLE_PHASE_COLLIDE && timings[3].phase == CRUMPLE_PHASE_BODIES);
    EXPECT(count >= 7 && timings[4].phase == CRUMPLE_PHASE_SOFT_BODIES);
    EXPECT(timings[5].phase == CRUMPLE_PHASE_CHARACTERS);
    const CrumpleTiming *cloth = &timings[count - 2];
    EXPECT(cloth->phase == CRUMPLE_PHASE_CLOTH && cloth->milliseconds > 0);
    EXPECT(strcmp(crumple_phase_name(CRUMPLE_PHASE_CLOTH), "cloth") == 0);
    EXPECT(strstr(crumple_phase_name(UINT32_MAX), "unknown"));

    OK(crumple_world_step(scene.world, 0.01f, 0));
    OK(crumple_world_read_timings(scene.world, timings, COUNT(timings), sizeof *timings, &count));
    EXPECT(cloth->milliseconds == 0);
}

static void drawing_counts_all_and_writes_whole_primitives(void) {
    const Scene scene = make_scene(NULL, 2);
    float points[2 * SIDE][3];
    CrumpleOutput view = output_of(points, 8, CRUMPLE_FORMAT_F32X3);
    uint32_t count;
    OK(crumple_world_draw(scene.world, CRUMPLE_SYSTEM_ALL, CRUMPLE_DETAIL_ALL,
                          CRUMPLE_PRIMITIVE_TRIANGLES, NULL, &count));
    EXPECT(count == 2 * INDICES);

    memset(points, 0xAB, sizeof points);
    OK(crumple_world_draw(scene.world, CRUMPLE_SYSTEM_CLOTH, CRUMPLE_DETAIL_SURFACES,
                          CRUMPLE_PRIMITIVE_TRIANGLES, &view, &count));
    EXPECT(count == 2 * INDICES && points[5][1] == 0);
    EXPECT(all_bytes(points + 6, sizeof points - 6 * sizeof *points, 0xAB));

    view.count = 2 * SIDE;
    OK(crumple_world_shift_origin(scene.world, 0, 0, 10));
    OK(crumple_world_draw(scene.world, CRUMPLE_SYSTEM_CLOTH, CRUMPLE_DETAIL_ANCHORS,
                          CRUMPLE_PRIMITIVE_POINTS, &view, &count));
    EXPECT(count == 2 * SIDE);
    for (uint32_t i = 0; i < count; i++) NEAR(points[i][2], -10, 1e-5);
}

static void a_collider_is_drawn_where_its_frame_puts_it(void) {
    static float points[1 << 14][3];
    const Scene scene = make_scene(NULL, 1);
    const CrumpleOutput view = output_of(points, COUNT(points), CRUMPLE_FORMAT_F32X3);
    // A quarter turn about z takes x to y.
    const CrumplePose frame = {{0, 0, 3}, {0, 0, 0.70710678f, 0.70710678f}};
    const CrumpleCollider ball = {.kind = CRUMPLE_COLLIDER_SPHERE, .radius_a = 0.5f, .a = {2}};
    CrumpleColliderWrite write = {{0}, &ball, &frame, 1, sizeof ball, CRUMPLE_WRITE_TELEPORT, 0};
    uint32_t count;
    OK(crumple_collider_set_create(scene.world, NULL, &write.set));
    OK(crumple_collider_set_write(scene.world, &write, 1, sizeof write));
    OK(crumple_world_draw(scene.world, CRUMPLE_SYSTEM_COLLIDERS, CRUMPLE_DETAIL_SURFACES,
                          CRUMPLE_PRIMITIVE_TRIANGLES, &view, &count));
    EXPECT(count > 0 && count <= COUNT(points));
    for (uint32_t i = 0; i < count; i++)
        NEAR(hypot(points[i][0], hypot(points[i][1] - 2, points[i][2] - 3)), 0.5, 1e-5);
}

static void a_capture_is_drained_in_pieces_and_changes_nothing(void) {
    const Scene scene = make_scene(NULL, 1), twin = make_scene(NULL, 1);
    unsigned char piece[100];
    uint64_t total, waiting;
    uint32_t skipped;
    FAILS(crumple_capture_read(scene.world, NULL, 0, &total), INVALID_ARGUMENT, "no capture");
    FAILS(crumple_capture_stop(scene.world, NULL), INVALID_ARGUMENT, "no capture");
    OK(crumple_capture_start(scene.world, NULL));
    FAILS(crumple_capture_start(scene.world, NULL), BUSY, "already running");
    step(scene.world, 5);
    step(twin.world, 5);
    EXPECT(hash_of(scene.world) == hash_of(twin.world));

    OK(crumple_capture_stop(scene.world, &skipped));
    OK(crumple_capture_read(scene.world, NULL, 0, &total));
    EXPECT(skipped == 0 && total > 5 * VERTICES);
    step(scene.world, 1);
    do {
        OK(crumple_capture_read(scene.world, piece, sizeof piece, &waiting));
        EXPECT(waiting == total);
        total -= total < sizeof piece ? total : sizeof piece;
    } while (waiting > 0);
}

static void an_unread_capture_skips_frames(void) {
    const Scene scene = make_scene(NULL, 1);
    CrumpleCaptureDesc desc;
    uint32_t skipped;
    OK(crumple_capture_desc_init(&desc, sizeof desc));
    desc.interval = 2;
    desc.max_unread_bytes = 1;
    OK(crumple_capture_start(scene.world, &desc));
    step(scene.world, 10);
    OK(crumple_capture_stop(scene.world, &skipped));
    // The frame at the start, and every second step.
    EXPECT(skipped == 6);
}

int main(void) {
    RUN(timings_name_the_phases_of_the_last_step);
    RUN(drawing_counts_all_and_writes_whole_primitives);
    RUN(a_collider_is_drawn_where_its_frame_puts_it);
    RUN(a_capture_is_drained_in_pieces_and_changes_nothing);
    RUN(an_unread_capture_skips_frames);
    return 0;
}
