use glam::Vec3;

use super::*;

fn on_every_path(kernel: impl Kernel + Copy) {
    for lanes in [1, 4, 8] {
        Simd::detect(lanes).run(kernel);
    }
}

#[test]
fn min_and_max_treat_zeros_and_nan_alike_on_every_path() {
    #[derive(Clone, Copy)]
    struct Check;
    impl Kernel for Check {
        type Output = ();
        fn run<L: Lanes>(self) {
            let values = [0.0, -0.0, 1.0, -2.0, f32::NAN, f32::INFINITY];
            for (a, b) in values.iter().flat_map(|&a| values.map(|b| (a, b))) {
                let bits = |lanes: L| lanes.lanes()[L::WIDTH - 1].to_bits();
                let (x, y) = (L::splat(a), L::splat(b));
                assert_eq!(bits(x.min(y)), if a < b { a } else { b }.to_bits());
                assert_eq!(bits(x.max(y)), if a > b { a } else { b }.to_bits());
                assert_eq!(x.lt(y).any(), a < b);
                assert_eq!(x.lt(y).bits(), u32::from(a < b) * ((1 << L::WIDTH) - 1));
            }
        }
    }
    on_every_path(Check);
}

#[test]
fn points_keep_their_lane_through_rows() {
    #[derive(Clone, Copy)]
    struct Check;
    impl Kernel for Check {
        type Output = ();
        fn run<L: Lanes>(self) {
            let points: Vec<Point> =
                (0..L::WIDTH).map(|i| (Vec3::new(1.0, 20.0, 300.0) + i as f32).into()).collect();
            let vector = Vector::from_rows(L::gather(|lane| &points[lane]));
            assert!(vector.y.lanes().iter().zip(&points).all(|(y, point)| *y == point.0[1]));
            L::scatter(vector.to_rows(), |lane, point| assert_eq!(point, points[lane]));
            L::scatter(vector.z.to_rows(), |lane, all| assert_eq!(all.0, [points[lane].0[2]; 4]));
        }
    }
    on_every_path(Check);
}

#[test]
fn atan2_is_accurate_all_round_the_circle() {
    #[derive(Clone, Copy)]
    struct Check;
    impl Kernel for Check {
        type Output = ();
        fn run<L: Lanes>(self) {
            for angle in (-314..=314).map(|i| i as f32 / 100.0) {
                let got = atan2(L::splat(3e-9 * angle.sin()), L::splat(3e-9 * angle.cos()));
                assert!((got.lanes()[0] - angle).abs() < 2e-5, "at {angle}");
            }
            assert_eq!(atan2(L::zero(), L::zero()).lanes()[0], 0.0);
        }
    }
    on_every_path(Check);
}

#[test]
fn the_cap_on_lanes_is_kept() {
    assert!((1..=16).all(|cap| Simd::detect(cap).width() <= cap as usize));
}
