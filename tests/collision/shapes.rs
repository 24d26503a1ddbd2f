//! Mass, extent, scale and refusals.

use std::f32::consts::PI;

use crumple::collision::{
    Child, HeightFieldDesc, Material, MeshDesc, Shape, ShapeType, StartOverlap,
};
use crumple::glam::{DVec3, Mat3, Quat, Vec3};
use crumple::{Isometry, Pose};

use crate::reference::*;

#[track_caller]
fn assert_mass(shape: &Shape, mass: f32, centre: Vec3, inertia: Mat3) {
    let found = shape.mass_properties(1000.0).unwrap();
    assert_close(found.mass / mass, 1.0, 1e-5);
    assert_at(found.centre, centre, 1e-5);
    assert!(
        (found.inertia / mass).abs_diff_eq(inertia, 1e-5),
        "{} for {inertia}",
        found.inertia / mass
    );
}

#[test]
fn solids_have_the_textbook_mass_and_inertia() {
    let diagonal = |x, y, z| Mat3::from_diagonal(Vec3::new(x, y, z));
    assert_mass(
        &Shape::sphere(0.5, PLAIN).unwrap(),
        500.0 * PI / 3.0,
        Vec3::ZERO,
        diagonal(0.1, 0.1, 0.1),
    );
    let across = (3.0 * 0.25 + 4.0) / 12.0;
    assert_mass(
        &Shape::cylinder(0.5, 1.0, PLAIN).unwrap(),
        500.0 * PI,
        Vec3::ZERO,
        diagonal(across, 0.125, across),
    );
    // Three quarters of its mass is the cylinder's. Each cap's centre is 3r/8 past its base.
    let caps = 83.0 / 320.0 * 0.25 + (1.0f32 + 3.0 / 16.0).powi(2);
    let (across, along) = (0.75 * across + 0.25 * caps, 0.75 * 0.125 + 0.25 * 0.1);
    assert_mass(
        &Shape::capsule(0.5, 1.0, PLAIN).unwrap(),
        2000.0 * PI / 3.0,
        Vec3::ZERO,
        diagonal(across, along, across),
    );

    let (half, brick) = (Vec3::new(0.5, 1.0, 1.5), diagonal(13.0, 10.0, 5.0) / 12.0);
    assert_mass(&Shape::cuboid(half, PLAIN).unwrap(), 6000.0, Vec3::ZERO, brick);
    let frame = Isometry { position: Vec3::new(3.0, -2.0, 1.0), rotation: Random(1).rotation() };
    let turn = Mat3::from_quat(frame.rotation);
    let corners = Vec::from_iter(box_corners(half).into_iter().map(|p| frame.transform(p)));
    let shape = Shape::cuboid(half.with_x(0.25), PLAIN).unwrap();
    let halves =
        [-0.25, 0.25].map(|x| Child { shape: shape.clone(), frame: Isometry::at(Vec3::X * x) });
    let nested = Shape::compound(&[Child { shape: Shape::compound(&halves).unwrap(), frame }]);
    for shape in [Shape::hull(&corners, PLAIN), nested] {
        assert_mass(&shape.unwrap(), 6000.0, frame.position, turn * brick * turn.transpose());
    }
    assert!(Terrain::new(1, 1.0, |_, _| 0.0).mesh.mass_properties(1.0).is_none());
}

#[test]
fn bounds_and_radii_fit_the_shape() {
    let random = &mut Random(2);
    for case in 0..500 {
        let (solid, rotation) = (Solid::new(case, random), random.rotation());
        let (bounds, pose) = (solid.shape.bounds_at(rotation), Pose { rotation, ..Pose::IDENTITY });
        assert_at(bounds.max, DVec3::AXES.map(|axis| solid.reach(&pose, axis)), 1e-4);
        assert_at(bounds.min, DVec3::AXES.map(|axis| -solid.reach(&pose, -axis)), 1e-4);

        let about = random.point(1.0);
        let reaches = (0..3000).map(|_| solid.reach(&Pose::at(-about), random.direction()));
        let slack =
            f64::from(solid.shape.outer_radius(about.as_vec3())) - reaches.fold(0.0, f64::max);
        assert!((-1e-5..0.03).contains(&slack), "{slack}");
        let centre = solid.shape.mass_properties(1.0).unwrap().centre;
        let depth = -solid.shape.closest_point(centre.into(), 0.0).unwrap().distance;
        assert_close(solid.shape.inner_radius(), depth, 2e-3);
    }
}

#[test]
fn a_drawn_solid_faces_outwards_and_has_its_volume() {
    let random = &mut Random(4);
    for case in 0..50 {
        let shape = Shape::scaled(
            &Solid::new(case, random).shape,
            Vec3::new(1.0, [1.0, -1.0][case % 2], 1.0),
        )
        .unwrap();
        let frame = Isometry { position: Vec3::ONE, rotation: random.rotation() };
        let mut volume = 0.0;
        shape.draw(&frame, &mut |figure| {
            let mesh = figure.into_mesh();
            for corners in mesh.indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|index| mesh.positions[index as usize]);
                volume += a.dot(b.cross(c)) / 6.0;
            }
        });
        // Round shapes are drawn as the polyhedra inside them.
        let share = volume / shape.mass_properties(1.0).unwrap().mass;
        assert!((0.93..1.001).contains(&share), "case {case}: {share}");
    }
}

#[test]
fn a_scaled_compound_is_the_image_of_the_original() {
    let random = &mut Random(3);
    for case in 0..200 {
        // Round children take any mirror, and angular ones any stretch.
        let (kinds, sizes) = match case % 2 {
            0 => (0..5, Vec3::splat(1.7)),
            _ => (3..5, random.point(1.0).as_vec3() + 1.5),
        };
        let scale = sizes * random.point(1.0).as_vec3().signum();
        let children = Vec::from_iter(kinds.map(|kind| Child {
            shape: Solid::new(kind, random).shape,
            frame: Isometry { position: random.point(1.0).as_vec3(), rotation: random.rotation() },
        }));
        let shape = Shape::compound(&children).unwrap();
        let scaled = Shape::scaled(&shape, scale).unwrap();
        let mass = |shape: &Shape| shape.mass_properties(1.0).unwrap().mass;
        assert_close(mass(&scaled) / mass(&shape) / sizes.element_product(), 1.0, 1e-4);
        let centre = children[0].shape.mass_properties(1.0).unwrap().centre;
        let (from, to) = (random.direction() * 9.0, children[0].frame.transform(centre).as_dvec3());
        let [before, after] = [(&shape, DVec3::ONE), (&scaled, scale.into())].map(|(shape, s)| {
            shape.cast_ray(from * s, (to - from) * s, StartOverlap::Report).unwrap()
        });
        assert_eq!(before.part, after.part);
        assert_close(after.fraction, before.fraction, 1e-4);
        assert_at(after.normal, (before.normal / scale).normalize(), 1e-3);
    }
}

#[test]
fn a_scaled_plane_passes_through_the_scaled_points() {
    let plane = Shape::plane(Vec3::new(3.0, 4.0, 0.0), 1.0, PLAIN).unwrap();
    let scaled = Shape::scaled(&plane, Vec3::new(-2.0, 5.0, 1.0)).unwrap();
    for point in [DVec3::X * -2.0 / 0.6, DVec3::Y * 5.0 / 0.8] {
        assert_close(scaled.closest_point(point, 1.0).unwrap().distance, 0.0, 1e-6);
    }
    assert!(scaled.closest_point(DVec3::ZERO, 0.0).is_some());
}

#[test]
fn a_mesh_keeps_the_numbers_and_materials_of_its_triangles_when_some_are_dropped() {
    let shape = Shape::mesh(&MeshDesc {
        positions: &[Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X, Vec3::X * 2.0],
        triangles: &[[0, 0, 1], [0, 1, 2], [0, 1, 5], [2, 4, 0], [4, 2, 3]],
        materials: &[5, 6].map(|user_id| Material { user_id, ..PLAIN }),
        triangle_materials: &[0, 0, 0, 0, 1],
        ..Default::default()
    });
    let shape = shape.unwrap();
    let report = shape.mesh_report().unwrap();
    assert_eq!((report.degenerate_triangles, report.duplicate_triangles), (2, 1));
    assert_eq!((report.triangles, report.vertices, report.welded_vertices), (2, 4, 1));
    let hit = shape.cast_ray(DVec3::splat(0.9), DVec3::NEG_Y, StartOverlap::Report).unwrap();
    assert_eq!((hit.part, shape.material(hit.part).user_id), (4, 6));
    assert_eq!((shape.shape_type(), shape.part_count()), (ShapeType::Mesh, 5));
}

#[test]
fn bad_input_is_refused_by_name() {
    let ball = Shape::sphere(1.0, PLAIN).unwrap();
    let drum = Shape::cylinder(1.0, 1.0, PLAIN).unwrap();
    let child =
        |shape, rotation| [Child { shape, frame: Isometry { position: Vec3::X, rotation } }];
    let tilted = Shape::compound(&child(drum.clone(), Quat::from_rotation_z(0.5))).unwrap();
    let triangle =
        MeshDesc { positions: &Vec3::AXES, triangles: &[[0, 1, 2]], ..Default::default() };
    let field = HeightFieldDesc { columns: 2, rows: 2, heights: &[0.0; 4], ..Default::default() };
    for (result, expected) in [
        (Shape::sphere(f32::NAN, PLAIN), "sphere.radius must be"),
        (Shape::capsule(1.0, -1.0, PLAIN), "capsule.half_height must be"),
        (Shape::cuboid(Vec3::new(1.0, 0.0, 1.0), PLAIN), "cuboid.half_extents.y must be"),
        (Shape::sphere(1.0, Material { friction: -1.0, ..PLAIN }), "material.friction must be"),
        (Shape::plane(Vec3::ZERO, 0.0, PLAIN), "plane.normal must be"),
        (Shape::compound(&[]), "must not be empty"),
        (Shape::compound(&child(ball.clone(), Quat::NAN)), "children[0].rotation must be"),
        (
            Shape::compound(&child(Shape::mesh(&triangle).unwrap(), Quat::IDENTITY)),
            "must be convex",
        ),
        (Shape::scaled(&ball, Vec3::new(1.0, 2.0, 1.0)), "every axis for a sphere"),
        (Shape::scaled(&drum, Vec3::new(2.0, 1.0, 1.0)), "x and z for a cylinder"),
        (Shape::scaled(&tilted, Vec3::new(1.0, 2.0, 1.0)), "must not shear"),
        (Shape::scaled(&ball, Vec3::ZERO), "scale must be"),
        (
            Shape::mesh(&MeshDesc { triangles: &[[0, 1, 3]], ..triangle }),
            "mesh.triangles[0] must be below 3",
        ),
        (Shape::mesh(&MeshDesc { triangles: &[[0, 1, 1]], ..triangle }), "one with an area"),
        (
            Shape::mesh(&MeshDesc { triangle_materials: &[1], ..triangle }),
            "triangle_materials[0] must be",
        ),
        (
            Shape::height_field(&HeightFieldDesc { rows: 3, ..field }),
            "heights must number 6, got 4",
        ),
        (
            Shape::height_field(&HeightFieldDesc { holes: &[true; 2], ..field }),
            "holes must number 0 or 1",
        ),
        (
            Shape::height_field(&HeightFieldDesc { heights: &[f32::NAN; 4], ..field }),
            "heights[0] must be",
        ),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
