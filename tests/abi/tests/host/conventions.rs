//! That every system's part of the header speaks in one voice.

use crumple_abi_tests::header::{Header, PRESENT};

/// Setters whose getter has another name: what gives the value back, and in which field.
const GIVEN_BACK: &[(&str, &str, &str)] = &[
    ("body_set_kind", "CrumpleBodyInfo", "kind"),
    ("body_set_shape", "CrumpleBodyInfo", "shape_hash"),
    ("cloth_set_anchors", "CrumpleClothInfo", "anchor"),
    ("destructible_set_asset", "CrumpleDestructibleInfo", "asset_hash"),
    ("destructible_write_motions", "CrumplePiece", "pose"),
    ("joint_set_target_rotations", "CrumpleJointSettings", "drive_target"),
    ("joint_set_targets", "CrumpleJointSettings", "drive_target"),
    ("ragdoll_set_body_settings", "CrumpleRagdollBodyState", "body"),
    ("ragdoll_set_mode", "CrumpleRagdollBodyState", "mode"),
    ("ragdoll_set_velocity", "CrumpleRagdollBodyState", "body"),
    ("ragdoll_set_velocity_from", "CrumpleRagdollBodyState", "body"),
    ("ragdoll_set_weight", "CrumpleRagdollBodyState", "weight"),
    ("soft_set_anchors", "CrumpleSoftInfo", "anchor"),
    ("vehicle_set_sprung_masses", "CrumpleWheelState", "sprung_mass"),
];

/// These take the caller's own callbacks, which no restore or step changes.
const HOOKS: &[&str] = &["set_allocator", "set_log", "set_profiler", "world_set_host"];

fn has(header: &Header, name: &str) -> bool {
    header.function(&format!("crumple_{name}")).is_some()
}

fn names(header: &Header) -> impl Iterator<Item = &str> {
    header.functions.iter().map(|function| &function.name["crumple_".len()..])
}

#[test]
fn every_setter_has_a_getter() {
    for name in names(&PRESENT).filter(|name| !HOOKS.contains(name)) {
        // In `collider_set_create`, `set` is a noun.
        let (noun, rest) = name.split_at(if name.starts_with("collider_set_") { 12 } else { 0 });
        let rest = format!("_{}_", rest.trim_start_matches('_'));
        let Some(verb) = ["_set_", "_write_"].into_iter().find(|verb| rest.contains(verb)) else {
            continue;
        };
        let getter =
            |get| format!("{noun}{}", rest.replacen(verb, get, 1)).trim_matches('_').to_owned();
        let elsewhere = GIVEN_BACK.iter().any(|&(setter, owner, field)| {
            setter == name && PRESENT.structs[owner].iter().any(|it| it.name == field)
        });
        assert!(
            has(&PRESENT, &getter("_get_")) || has(&PRESENT, &getter("_read_")) || elsewhere,
            "{name}"
        );
    }
}

#[test]
fn whatever_is_made_can_be_destroyed_and_asked_about() {
    for name in names(&PRESENT) {
        let made = ["_create", "_load"].into_iter().find_map(|verb| name.strip_suffix(verb));
        let Some(noun) =
            made.filter(|_| !name.ends_with("et_load") || name.ends_with("_asset_load"))
        else {
            continue;
        };
        assert!(has(&PRESENT, &format!("{noun}_destroy")), "{noun}");
        assert!(has(&PRESENT, &format!("{noun}_get_info")) || noun == "thread_pool", "{noun}");
        // A world's save goes back into a world that exists.
        let opens = if noun == "world" { "restore" } else { "load" };
        assert_eq!(
            has(&PRESENT, &format!("{noun}_{opens}")),
            has(&PRESENT, &format!("{noun}_save")),
            "{noun}"
        );
    }
}

#[test]
fn arguments_come_in_one_order() {
    for function in &PRESENT.functions {
        let (name, parameters) = (&function.name, &function.parameters);
        let place = |wanted: &str| parameters.iter().position(|it| it.name == wanted);
        assert!(function.comment.contains("Threads: "), "{name}");
        assert!(
            parameters.iter().skip(1).all(|it| it.kind != "CrumpleWorld" || it.pointers > 0),
            "{name}"
        );
        if name.ends_with("_init") || name.contains("_init_") {
            assert_eq!((parameters[0].pointers, place("size")), (1, Some(1)), "{name}");
        }
        if let Some(blend) = place("blend") {
            assert_eq!(place("stride"), Some(blend - 1), "{name}");
        }
        if let Some(capacity) = place("capacity") {
            assert!(
                parameters[capacity - 1].pointers == 1 && !parameters[capacity - 1].constant,
                "{name}"
            );
        }
        if name.contains("_create") || name.ends_with("_cook") {
            let last = parameters.last().unwrap();
            assert!(last.pointers == 1 && PRESENT.is_handle(&last.kind), "{name}");
        }
    }
}

#[test]
fn objects_events_and_queues_begin_alike() {
    for (name, fields) in &PRESENT.structs {
        let first = |count| Vec::from_iter(fields.iter().take(count).map(|it| it.name.as_str()));
        if name.ends_with("Event") {
            assert_eq!(first(2), ["tick", "kind"], "{name}");
        }
        if ["Desc", "Settings", "Info"].iter().any(|end| name.ends_with(end)) {
            assert_eq!(first(1), ["struct_size"], "{name}");
        }
        if name.ends_with("Desc") && fields.iter().any(|it| it.name == "user_data") {
            assert_eq!(first(3), ["struct_size", "flags", "user_data"], "{name}");
        }
    }
    for function in PRESENT.functions.iter().filter(|it| it.name.ends_with("_read_events")) {
        let names = function.parameters.iter().map(|it| it.name.as_str());
        assert!(
            names.eq(["world", "events", "capacity", "stride", "count", "lost"]),
            "{}",
            function.name
        );
    }
}
