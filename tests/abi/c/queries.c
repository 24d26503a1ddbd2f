// Casts, overlaps and closest points, on bodies and through a host's callbacks.
#include "support.h"

// A row of three static boxes of 2 m at x = 0, 4 and 8, on layers 1, 2 and 4, and a ball to ask
// with.
typedef struct Row {
    CrumpleWorld world;
    CrumpleBody boxes[3];
    CrumpleShape ball;
} Row;

static Row make_row(void) {
    Row row;
    CrumpleMaterial material;
    CrumpleBodyDesc desc;
    CrumpleBodySettings settings;
    OK(crumple_world_create(NULL, &row.world));
    OK(crumple_material_init(&material, sizeof material));
    OK(crumple_body_desc_init(&desc, sizeof desc));
    OK(crumple_body_settings_init(&settings, sizeof settings));
    material.user_id = 9;
    OK(crumple_shape_create_box(1, 1, 1, &material, &desc.shape));
    OK(crumple_shape_create_sphere(0.5f, NULL, &row.ball));
    desc.kind = CRUMPLE_BODY_STATIC;
    desc.settings = &settings;
    for (uint32_t i = 0; i < 3; i++) {
        desc.pose = pose_at(4.0 * i, 0, 0);
        desc.user_data = 10 + i;
        settings.layers = 1u << i;
        OK(crumple_body_create(row.world, &desc, &row.boxes[i]));
    }
    return row;
}

static CrumpleQuery ray_along_x(double x, double length) {
    CrumpleQuery query;
    memset(&query, 0, sizeof query);
    query.pose = pose_at(x, 0, 0);
    query.translation[0] = length;
    return query;
}

static CrumpleResult try_cast(CrumpleWorld world, CrumpleQuery query, CrumpleHit *hit) {
    return crumple_query_cast(world, &query, 1, sizeof query, hit, sizeof *hit);
}

static CrumpleHit first_hit(CrumpleWorld world, CrumpleQuery query) {
    CrumpleHit hit;
    OK(try_cast(world, query, &hit));
    return hit;
}

static void a_batch_answers_each_query_in_its_place(void) {
    const Row row = make_row();
    CrumpleQuery queries[100];
    CrumpleHit hits[100];
    for (uint32_t i = 0; i < 100; i++) {
        queries[i] = ray_along_x(-2.0 - i, 80.25);
        queries[i].max_distance = 80.25f;
        if (i % 2) queries[i].shape = row.ball;
    }
    for (int closest = 0; closest < 2; closest++) {
        OK((closest ? crumple_query_closest : crumple_query_cast)(
            row.world, queries, 100, sizeof *queries, hits, sizeof *hits));
        for (uint32_t i = 0; i < 100; i++) {
            const double gap = 1.0 + i - 0.5 * (i % 2);
            EXPECT(hits[i].query == i);
            EXPECT(hits[i].kind == (gap < 80.25 ? CRUMPLE_HIT_BODY : CRUMPLE_HIT_NONE));
            if (hits[i].kind == CRUMPLE_HIT_NONE) continue;
            EXPECT(hits[i].body.id == row.boxes[0].id && hits[i].user_data == 10);
            EXPECT(hits[i].material_id == 9 && hits[i].normal[0] == -1);
            NEAR(hits[i].fraction * 80.25 + hits[i].separation, gap, 1e-6);
            NEAR(hits[i].point[0], -1, 1e-6);
        }
    }
}

static void filters_and_starts_choose_the_hit(void) {
    const Row row = make_row();
    unsigned char unaligned[1 + 2 * sizeof(CrumpleBody)];
    CrumpleFilter filter;
    CrumpleQuery query = ray_along_x(0.75, 20);
    OK(crumple_filter_init(&filter, sizeof filter));
    query.filter = &filter;
    NEAR(first_hit(row.world, query).separation, -0.25, 1e-6);
    query.start = CRUMPLE_START_REPORT_ENTERING;
    EXPECT(first_hit(row.world, query).user_data == 11);
    filter.mask = 4;
    EXPECT(first_hit(row.world, query).user_data == 12);
    memcpy(unaligned + 1, &row.boxes[1], 2 * sizeof(CrumpleBody));
    filter.ignored_bodies = (const CrumpleBody *)(const void *)(unaligned + 1);
    filter.ignored_body_count = 2;
    EXPECT(first_hit(row.world, query).kind == CRUMPLE_HIT_NONE);
}

static void an_overlap_counts_what_did_not_fit(void) {
    const Row row = make_row();
    CrumpleQuery queries[2] = {ray_along_x(8, 0), ray_along_x(2, 0)};
    CrumpleHit hits[3];
    uint32_t count;
    queries[1].shape = row.ball;
    queries[1].margin = 1;
    memset(hits, 7, sizeof hits);
    OK(crumple_query_overlap(row.world, queries, 2, sizeof *queries, hits, 2, sizeof *hits,
                             &count));
    EXPECT(count == 3 && all_bytes(&hits[2], sizeof *hits, 7));
    EXPECT(hits[0].query == 0 && hits[0].user_data == 12);
    EXPECT(hits[1].query == 1 && hits[1].user_data == 10);
    NEAR(hits[1].separation, -0.5, 1e-6);
}

static void a_bad_query_is_named_and_nothing_is_written(void) {
    const Row row = make_row();
    CrumpleQuery queries[50], *last = &queries[49];
    CrumpleHit hits[50];
    CrumpleFilter filter;
    memset(hits, 7, sizeof hits);
    OK(crumple_filter_init(&filter, sizeof filter));
    filter.ignored_body_count = 1;
#define REFUSED(change, error, words)                                                              \
    for (int i = 0; i < 50; i++) queries[i] = ray_along_x(-2, 9);                                  \
    change;                                                                                        \
    FAILS(crumple_query_cast(row.world, queries, 50, sizeof *queries, hits, sizeof *hits), error,  \
          "queries[49]" words)
    REFUSED(last->translation[1] = NAN, INVALID_ARGUMENT, ".translation");
    REFUSED(last->start = 3, INVALID_ARGUMENT, ".start");
    REFUSED(last->flags = 2, INVALID_ARGUMENT, ".flags");
    REFUSED(last->margin = 1, INVALID_ARGUMENT, ".margin");
    REFUSED(last->filter = &filter, INVALID_ARGUMENT, ".filter.ignored_bodies");
    REFUSED(last->shape.id = row.world.id, INVALID_HANDLE, ": shape");
    EXPECT(all_bytes(hits, sizeof hits, 7));
}

// A host with one wall, which rises at 2 m/s and fills x > 2. It says as little as Unity does.
static const uint64_t WALL = 0xFEDCBA9876543210u;

static uint32_t cast_at_wall(void *user, const CrumpleHostQuery *queries, uint32_t count,
                             CrumpleHostHit *hits, uint32_t capacity) {
    const Row *row = (const Row *)user;
    CrumpleHit unused;
    uint32_t found = 0;
    FAILS(step_once(row->world), BUSY, "");
    FAILS(crumple_world_set_host(row->world, NULL), BUSY, "");
    FAILS(try_cast(row->world, ray_along_x(0, 1), &unused), BUSY, "host");
    for (uint32_t i = 0; i < count && found < capacity; i++) {
        const double gap = 2 - queries[i].pose.position[0] - queries[i].radius;
        if (gap > queries[i].translation[0]) continue;
        hits[found].query = i;
        hits[found].id = WALL;
        hits[found].velocity[1] = 2;
        hits[found].fraction =
            queries[i].user_data ? NAN : fmax(gap, 0) / queries[i].translation[0];
        hits[found++].normal[0] = gap > 0 ? -1.0f : 0.0f;
    }
    return found;
}

static uint32_t overlap_wall(void *user, const CrumpleHostQuery *queries, uint32_t count,
                             CrumpleHostHit *hits, uint32_t capacity) {
    EXPECT(user && count == 1 && capacity >= 64 && queries->shape == CRUMPLE_SHAPE_SPHERE);
    hits->id = WALL;
    hits->depth = (float)queries->pose.position[0] + queries->radius - 2;
    hits->normal[0] = -1;
    return hits->depth > 0;
}

static void a_host_answers_beside_the_bodies(void) {
    Row row = make_row();
    CrumpleHost host;
    CrumpleFilter filter;
    CrumpleHit hit;
    CrumpleQuery query = ray_along_x(1.25, 3);
    OK(crumple_filter_init(&filter, sizeof filter));
    OK(crumple_host_init(&host, sizeof host));
    FAILS(crumple_world_set_host(row.world, &host), INVALID_ARGUMENT, "host.query_stride");
    host.query_stride = sizeof(CrumpleHostQuery);
    host.hit_stride = sizeof(CrumpleHostHit) + 8;
    FAILS(crumple_world_set_host(row.world, &host), NEWER_VERSION, "host.hit_stride");
    host.hit_stride = sizeof(CrumpleHostHit);
    FAILS(crumple_world_set_host(row.world, &host), INVALID_ARGUMENT, "host.cast");
    host.cast = cast_at_wall;
    host.overlap = overlap_wall;
    host.user = &row;
    OK(crumple_world_set_host(row.world, &host));

    hit = first_hit(row.world, query);
    EXPECT(hit.kind == CRUMPLE_HIT_HOST && hit.user_data == WALL && hit.body.id == 0);
    EXPECT(hit.fraction == 0.25 && hit.point[0] == 2 && hit.velocity[1] == 2 &&
           hit.friction == 0.6f);
    EXPECT(first_hit(row.world, ray_along_x(-2, 9)).user_data == 10);

    query = ray_along_x(1.75, 3);
    query.shape = row.ball;
    query.filter = &filter;
    hit = first_hit(row.world, query);
    EXPECT(hit.separation == -0.25 && hit.normal[0] == -1 && hit.point[0] == 2);

    // The host answers this with a NaN.
    filter.user_data = 1;
    EXPECT(first_hit(row.world, query).user_data == 11);
    filter.user_data = 0;
    filter.ignored_host_ids = &WALL;
    filter.ignored_host_id_count = 1;
    EXPECT(first_hit(row.world, query).user_data == 11);
    OK(crumple_world_set_host(row.world, NULL));
    EXPECT(first_hit(row.world, ray_along_x(1.25, 3)).user_data == 11);
}

int main(void) {
    RUN(a_batch_answers_each_query_in_its_place);
    RUN(filters_and_starts_choose_the_hit);
    RUN(an_overlap_counts_what_did_not_fit);
    RUN(a_bad_query_is_named_and_nothing_is_written);
    RUN(a_host_answers_beside_the_bodies);
    return 0;
}
