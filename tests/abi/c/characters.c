// Characters: every field crosses the boundary, and bad input changes nothing.
#include "rigid.h"

#define DT (1.0f / 60)

static CrumpleWorld world;
static CrumpleShape capsule;
static CrumpleBody level;

// 1.8 m high, and 0.32 m from its axis to the outside of its skin.
static CrumpleCharacterDesc describe(double x, double y, double z) {
    CrumpleCharacterDesc desc;
    OK(crumple_character_desc_init(&desc, sizeof desc));
    desc.shape = capsule;
    desc.pose = pose_at(x, y, z);
    desc.user_data = 7;
    return desc;
}

static CrumpleCharacter create(CrumpleCharacterDesc desc) {
    CrumpleCharacter character;
    OK(crumple_character_create(world, &desc, &character));
    return character;
}

static CrumpleCharacterState go(CrumpleCharacterMove move, int times) {
    CrumpleCharacterState state = {.footing = 9};
    while (times-- > 0)
        OK(crumple_character_move(world, &move, 1, sizeof move, DT, &state, sizeof state));
    return state;
}

static CrumpleCharacterState move(CrumpleCharacter who, float x, float y, float z) {
    return go((CrumpleCharacterMove){who, 0, 0, {x, y, z}, {NAN, 0, 0}}, 1);
}

static CrumpleCharacterState drive(CrumpleCharacter who, float speed, uint32_t flags, int times) {
    flags |= CRUMPLE_MOVE_DRIVEN;
    return go((CrumpleCharacterMove){who, flags, 0, {NAN, 0, 0}, {speed, 0, 0}}, times);
}

static CrumpleCharacterState state_of(CrumpleCharacter who) {
    CrumpleCharacterState state;
    OK(crumple_character_read(world, &who, &state, 1, sizeof state));
    return state;
}

static CrumpleCharacterInfo info_of(CrumpleCharacter who) {
    CrumpleCharacterInfo info;
    OK(crumple_character_get_info(world, who, &info, sizeof info));
    return info;
}

static CrumpleCharacterSettings settings_of(CrumpleCharacter who) {
    CrumpleCharacterSettings settings;
    OK(crumple_character_get_settings(world, who, &settings, sizeof settings));
    return settings;
}

static void put(CrumpleCharacterWrite write) {
    OK(crumple_character_write(world, &write, 1, sizeof write));
}

// A floor, and a character that stands on it at the origin.
static CrumpleCharacter begin(void) {
    const CrumpleMaterial stone = material_of(0.7f, 0.1f, 42);
    CrumpleShape plane;
    world = make_world(9.81f);
    OK(crumple_shape_create_capsule(0.3f, 0.6f, NULL, &capsule));
    OK(crumple_shape_create_plane(0, 1, 0, 0, &stone, &plane));
    CrumpleBodyDesc desc = describe_body(plane, CRUMPLE_BODY_STATIC, pose_at(0, 0, 0));
    desc.user_data = 5;
    level = create_body(world, desc);
    const CrumpleCharacter hero = create(describe(0, 0.1, 0));
    EXPECT(state_of(hero).footing == CRUMPLE_FOOTING_AIR && !state_of(hero).ground_kind);
    EXPECT(move(hero, 0, -1, 0).footing == CRUMPLE_FOOTING_GROUND);
    return hero;
}

static void a_move_reports_its_ground_and_its_hits(void) {
    const CrumpleCharacter hero = begin(), both[] = {create(describe(0, 3, 5)), hero};
    const CrumpleBody wall = place(world, make_cube(), CRUMPLE_BODY_STATIC, pose_at(1.5, 0.5, 0));
    const CrumpleCharacterState state = move(hero, 2, -0.01f, 0.25f), read = state_of(hero);
    EXPECT(memcmp(&state, &read, sizeof state) == 0);
    EXPECT(state.character.id == hero.id && state.user_data == 7 && !state.crushed);
    NEAR(state.pose.position[0], 1 - 0.32, 0.005);
    NEAR(state.pose.position[1], 0, 1e-4);
    NEAR(state.velocity[2], 0.25 * 60, 0.01);
    EXPECT(state.sides == (CRUMPLE_SIDE_AROUND | CRUMPLE_SIDE_BELOW));
    EXPECT(state.ground_kind == CRUMPLE_HIT_BODY && state.ground_body.id == level.id);
    EXPECT(state.ground_user_data == 5 && state.ground_material_id == 42);
    EXPECT(state.ground_friction == 0.7f && state.ground_restitution == 0.1f);
    NEAR(state.ground_point[2], 0.25, 1e-3);
    NEAR(state.ground_normal[1] + state.ground_face_normal[1], 2, 1e-5);

    CrumpleHit hits[CRUMPLE_MAX_CHARACTER_HITS];
    uint32_t count;
    memset(hits, 0xAB, sizeof hits);
    OK(crumple_character_read_hits(world, both, 2, hits, 1, sizeof *hits, &count));
    EXPECT(count == 2 && state.hit_count == 2 && all_bytes(&hits[1], sizeof *hits, 0xAB));
    OK(crumple_character_read_hits(world, both, 2, hits, COUNT(hits), sizeof *hits, &count));
    EXPECT(hits[0].query == 1 && hits[0].body.id == wall.id && hits[1].body.id == level.id);
    NEAR(hits[0].normal[0], -1, 1e-4);
}

static void a_crowd_moves_through_its_own_strides(void) {
    struct {
        CrumpleCharacterMove move;
        CrumpleCharacterState state;
        uint64_t spare;
    } crowd[40] = {{.spare = 0}};
    begin();
    for (uint32_t i = 0; i < COUNT(crowd); i++) {
        crowd[i].move.character = create(describe(0, 0, 1 + i));
        crowd[i].move.displacement[0] = 0.1f * (float)i;
    }
    OK(crumple_character_move(world, NULL, 0, 0, DT, NULL, 0));
    OK(crumple_character_move(world, &crowd->move, COUNT(crowd), sizeof *crowd, DT, NULL, 0));
    OK(crumple_character_move(world, &crowd->move, COUNT(crowd), sizeof *crowd, DT, &crowd->state,
                              sizeof *crowd));
    for (uint32_t i = 0; i < COUNT(crowd); i++) {
        EXPECT(crowd[i].state.character.id == crowd[i].move.character.id && !crowd[i].spare);
        NEAR(crowd[i].state.pose.position[0], 0.2 * i, 1e-4);
    }
}

static void the_motor_runs_jumps_and_drops_through(void) {
    const CrumpleCharacter hero = begin();
    NEAR(drive(hero, 3, 0, 30).motor_velocity[0], 3, 1e-4);
    EXPECT(drive(hero, 3, CRUMPLE_MOVE_JUMP, 1).footing == CRUMPLE_FOOTING_AIR);
    NEAR(drive(hero, 3, 0, 29).pose.position[1], 4.5 * 0.5 - GRAVITY * 0.125, 1e-3);

    CrumpleBodySettings one_way;
    CrumpleShape plank;
    OK(crumple_body_settings_init(&one_way, sizeof one_way));
    OK(crumple_shape_create_box(9, 0.05f, 1, NULL, &plank));
    CrumpleBodyDesc desc = describe_body(plank, CRUMPLE_BODY_STATIC, pose_at(0, 2.95, 0));
    CrumpleCharacterSettings settings = settings_of(hero);
    settings.one_way_layers = one_way.layers = 4;
    desc.settings = &one_way;
    create_body(world, desc);
    OK(crumple_character_set_settings(world, hero, &settings));
    put((CrumpleCharacterWrite){hero, CRUMPLE_SET_VELOCITY, .velocity = {0, 8, 0}});
    NEAR(drive(hero, 0, 0, 120).pose.position[1], 3, 1e-3);
    drive(hero, 0, CRUMPLE_MOVE_DROP_THROUGH, 1);
    NEAR(drive(hero, 0, 0, 90).pose.position[1], 0, 1e-3);
}

static void steep_ground_slides_or_holds_and_a_step_is_smoothed(void) {
    const CrumpleCharacter hero = begin();
    CrumpleShape bank;
    place(world, make_cube(), CRUMPLE_BODY_STATIC, pose_at(1, -0.3, 0));
    const CrumpleCharacterState stepped = move(hero, 1, 0, 0);
    NEAR(stepped.pose.position[1], 0.2, 1e-3);
    EXPECT(stepped.camera_offset < -0.15f && stepped.camera_offset > -0.2f);

    OK(crumple_shape_create_plane(0.8f, 0.6f, 0, -4, NULL, &bank));
    add_level(world, bank);
    put((CrumpleCharacterWrite){hero, CRUMPLE_SET_POSE | CRUMPLE_SET_VELOCITY,
                                .pose = pose_at(-11, 8.4, 0)});
    EXPECT(drive(hero, 0, 0, 30).footing == CRUMPLE_FOOTING_SLIDING);
    CrumpleCharacterSettings settings = settings_of(hero);
    settings.slides = 0;
    OK(crumple_character_set_settings(world, hero, &settings));
    EXPECT(drive(hero, 0, 0, 30).footing == CRUMPLE_FOOTING_HELD);
}

static void settings_come_back_field_for_field(void) {
    const CrumpleCharacter hero = begin();
    const CrumpleCharacterSettings given = {
        sizeof given, 0.03f, 0.5f, 0.2f, 0.15f, 0.4f,  0.05f, 80, 300, 2, 3, 1, 0,
        1,            20,    30,   0.6f, 2,     45.0f, 5,     7,  8,   9, 1, 77};
    OK(crumple_character_set_settings(world, hero, &given));
    const CrumpleCharacterSettings got = settings_of(hero);
    EXPECT(memcmp(&given, &got, sizeof got) == 0);
}

static void it_is_turned_resized_and_found(void) {
    const CrumpleCharacter hero = begin();
    CrumpleShape ball = make_ball(0.3f), shape;
    CrumpleShapeInfo facts;
    uint32_t resized;
    NEAR(info_of(hero).shape_pose.position[1], 0.92, 1e-4);
    EXPECT(body_info(world, info_of(hero).body).user_data == 7 && info_of(hero).user_data == 7);

    OK(crumple_character_resize(world, hero, ball, 0, &resized));
    OK(crumple_shape_create_from_character(world, hero, &shape));
    OK(crumple_shape_get_info(shape, &facts, sizeof facts));
    EXPECT(resized && facts.kind == CRUMPLE_SHAPE_SPHERE);
    place(world, make_cube(), CRUMPLE_BODY_STATIC, pose_at(0, 1.5, 0));
    const uint64_t crouched = info_of(hero).shape_hash;
    OK(crumple_character_resize(world, hero, capsule, 0, &resized));
    EXPECT(!resized && info_of(hero).shape_hash == crouched);
    EXPECT(move(hero, 0, 1, 0).sides == CRUMPLE_SIDE_ABOVE);

    put((CrumpleCharacterWrite){hero, CRUMPLE_SET_ROTATION, .pose = {{NAN}, {0, 0.6f, 0, 0.8f}}});
    NEAR(state_of(hero).pose.rotation[1], 0.6, 1e-6);
    put((CrumpleCharacterWrite){hero, CRUMPLE_SET_UP, .up = {0, 0, 5}});
    NEAR(info_of(hero).up[2], 1, 1e-6);

    CrumpleCharacterDesc ghost = describe(3, 0, 0);
    ghost.flags = CRUMPLE_OBJECT_COSMETIC;
    const uint64_t before = hash_of(world);
    EXPECT(info_of(create(ghost)).body.id == 0 && hash_of(world) == before);
}

static void a_lift_carries_it_into_a_ceiling(void) {
    const CrumpleCharacter hero = begin();
    const CrumpleBody roof = place(world, make_cube(), CRUMPLE_BODY_STATIC, pose_at(0, 4, 0));
    CrumpleBodyDesc desc = describe_body(make_cube(), CRUMPLE_BODY_KINEMATIC, pose_at(0, 0.5, 0));
    desc.velocity[1] = 0.6f;
    desc.angular_velocity[1] = 1.2f;
    const CrumpleBody lift = create_body(world, desc);
    put((CrumpleCharacterWrite){hero, CRUMPLE_SET_POSE, .pose = pose_at(0, 1, 0)});
    move(hero, 0, -0.1f, 0);
    step(world, 10);
    const CrumpleCharacterState riding = move(hero, 0, 0, 0);
    NEAR(riding.pose.position[1], 1.1, 1e-3);
    NEAR(riding.carried[1], 0.1, 1e-3);
    NEAR(riding.turned, 0.2, 1e-3);
    NEAR(riding.ground_velocity[1] + riding.ground_angular_velocity[1], 1.8, 1e-4);

    CrumpleCharacterEvent event;
    uint32_t count, lost;
    step(world, 65);
    OK(crumple_character_read_events(world, &event, 1, sizeof event, &count, &lost));
    EXPECT(count == 1 && lost == 0 && event.kind == CRUMPLE_CHARACTER_EVENT_CRUSHED);
    EXPECT(event.character.id == hero.id && event.user_data == 7 && event.tick > 60);
    EXPECT(event.other_body.id == roof.id || event.other_body.id == lift.id);
    EXPECT(state_of(hero).crushed && info_of(hero).crusher_body.id == event.other_body.id);
    EXPECT(event.other_kind == CRUMPLE_HIT_BODY && info_of(hero).crusher_kind == CRUMPLE_HIT_BODY);
}

#define UNCHANGED(call, error, words) (FAILS(call, error, words), EXPECT(hash_of(world) == before))
#define REFUSED(call, words) UNCHANGED(call, INVALID_ARGUMENT, words)

// Spoils one field of the second of two copies of `good`, which `call` knows as `it`.
#define SPOILED(Type, good, change, call, error, words) \
    do {                                                \
        Type it[] = {good, good};                       \
        it[1].change;                                   \
        UNCHANGED(call, error, words);                  \
    } while (0)

static void bad_characters_and_settings_change_nothing(void) {
    const CrumpleCharacter hero = begin();
    const CrumpleCharacterDesc desc = describe(5, 0, 0);
    const CrumpleCharacterSettings settings = settings_of(hero);
    const uint64_t before = hash_of(world);
    CrumpleCharacter made = {level.id};
    uint32_t resized;
#define DESC(change, error, words)                                                              \
    SPOILED(CrumpleCharacterDesc, desc, change, crumple_character_create(world, &it[1], &made), \
            error, words)
    DESC(shape.id = 0, INVALID_HANDLE, "shape");
    DESC(shape = make_square(), INVALID_ARGUMENT, "character.shape");
    DESC(pose.position[0] = NAN, INVALID_ARGUMENT, "character.pose");
    DESC(flags = 8, INVALID_ARGUMENT, "character.flags");
    DESC(name = "\xFF", INVALID_ARGUMENT, "character.name");
    DESC(struct_size = 0, INVALID_ARGUMENT, "struct_size");
    REFUSED(crumple_character_create(world, &desc, NULL), "character must not be null");
    REFUSED(crumple_character_create(world, NULL, &made), "desc must not be null");
    UNCHANGED(crumple_character_destroy(world, made), INVALID_HANDLE, "character");

#define SETTING(change, words)                          \
    SPOILED(CrumpleCharacterSettings, settings, change, \
            crumple_character_set_settings(world, hero, &it[1]), INVALID_ARGUMENT, words)
    SETTING(skin = 0, "character.skin");
    SETTING(slope_limit = 45, "character.slope_limit");
    SETTING(jump_speed = NAN, "character.jump_speed");
    SETTING(slides = 2, "character.slides");
    SETTING(has_host_id = 2, "character.has_host_id");

    REFUSED(crumple_character_resize(world, hero, make_ball(0.3f), 2, &resized), "pivot");
    REFUSED(crumple_character_resize(world, hero, make_ball(0.3f), 0, NULL), "resized");
    REFUSED(crumple_character_resize(world, hero, make_square(), 0, &resized), "character.shape");

    const CrumpleBody body = info_of(hero).body;
    REFUSED(crumple_body_destroy(world, body), "characters");
    REFUSED(crumple_body_set_kind(world, body, CRUMPLE_BODY_DYNAMIC), "characters");
    REFUSED(crumple_body_set_shape(world, body, make_cube()), "characters");
}

static void bad_batches_change_nothing(void) {
    const CrumpleCharacter hero = begin(), other = create(describe(5, 0, 0));
    const CrumpleCharacter gone = create(describe(9, 0, 0)), listed[] = {hero, gone};
    OK(crumple_character_destroy(world, gone));
    const CrumpleCharacterMove walk = {hero, 0, 0, {1, 0, 0}, {NAN, 0, 0}};
    const uint64_t before = hash_of(world);
    CrumpleCharacterState states[2];
    uint32_t count;
    memset(states, 0xAB, sizeof states);
#define MOVE(change, error, words)                                                        \
    SPOILED(CrumpleCharacterMove, walk, character = other; it[1].change,                  \
            crumple_character_move(world, it, 2, sizeof *it, DT, states, sizeof *states), \
            error, words)
    MOVE(character = gone, INVALID_HANDLE, "moves[1]");
    MOVE(character = hero, INVALID_ARGUMENT, "twice");
    MOVE(displacement[1] = INFINITY, INVALID_ARGUMENT, "moves[1].displacement");
    MOVE(flags = CRUMPLE_MOVE_DRIVEN, INVALID_ARGUMENT, "moves[1].velocity");
    MOVE(flags = CRUMPLE_MOVE_JUMP, INVALID_ARGUMENT, "CRUMPLE_MOVE_DRIVEN");
    MOVE(flags = 8, INVALID_ARGUMENT, "moves[1].flags");
    MOVE(reserved = 1, INVALID_ARGUMENT, "moves[1].reserved");
    REFUSED(crumple_character_move(world, &walk, 1, sizeof walk, -1, NULL, 0), "dt");
    REFUSED(crumple_character_move(world, &walk, 1, 8, DT, NULL, 0), "stride");
    REFUSED(crumple_character_move(world, &walk, 1, sizeof walk, DT, states, 8), "stride");
    REFUSED(crumple_character_move(world, NULL, 1, sizeof walk, DT, NULL, 0), "moves");

    const uint32_t all =
        CRUMPLE_SET_POSE | CRUMPLE_SET_ROTATION | CRUMPLE_SET_UP | CRUMPLE_SET_VELOCITY;
    const CrumpleCharacterWrite leap = {hero, all, 0, pose_at(0, 9, 0), {1, 0, 0}, {0, 1, 0}};
#define WRITE(change, error, words)              \
    SPOILED(CrumpleCharacterWrite, leap, change, \
            crumple_character_write(world, it, 2, sizeof *it), error, words)
    WRITE(character = gone, INVALID_HANDLE, "writes[1]");
    WRITE(pose.rotation[3] = 0, INVALID_ARGUMENT, "writes[1].pose");
    WRITE(up[0] = 0, INVALID_ARGUMENT, "writes[1].up");
    WRITE(velocity[0] = 1e5f, INVALID_ARGUMENT, "writes[1].velocity");
    WRITE(flags = CRUMPLE_SET_TARGET, INVALID_ARGUMENT, "writes[1].flags");

    FAILS(crumple_character_read(world, listed, states, 2, sizeof *states), INVALID_HANDLE, "[1]");
    FAILS(crumple_character_read_hits(world, listed, 2, NULL, 0, 0, &count), INVALID_HANDLE, "[1]");
    REFUSED(crumple_character_read_hits(world, listed, 1, NULL, 0, 0, NULL), "hit_count");
    EXPECT(all_bytes(states, sizeof states, 0xAB));
    NEAR(go(walk, 1).pose.position[0], 1, 1e-5);
}

int main(void) {
    RUN(a_move_reports_its_ground_and_its_hits);
    RUN(a_crowd_moves_through_its_own_strides);
    RUN(the_motor_runs_jumps_and_drops_through);
    RUN(steep_ground_slides_or_holds_and_a_step_is_smoothed);
    RUN(settings_come_back_field_for_field);
    RUN(it_is_turned_resized_and_found);
    RUN(a_lift_carries_it_into_a_ceiling);
    RUN(bad_characters_and_settings_change_nothing);
    RUN(bad_batches_change_nothing);
    return 0;
}
