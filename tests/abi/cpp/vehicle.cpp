// The C++ wrapper's vehicles.
#include "../c/support.h"

#include <crumple.hpp>
#include <vector>

namespace {

template <class T> T must(crumple::Result<T> result) {
    OK(result.code());
    return *std::move(result);
}

void a_lorry_pulls_its_trailer_and_takes_new_wheels() {
    crumple::World world = must(crumple::World::create());
    const crumple::Shape plane = must(crumple::Shape::plane(0, 1, 0));
    const CrumplePose start = crumple::pose(0, 0, 0);
    const crumple::Body road = must(crumple::Body::create(world, plane, start, CRUMPLE_BODY_STATIC));
    const crumple::Body cab = must(crumple::create_chassis(world, CRUMPLE_VEHICLE_LORRY, start));
    const crumple::Body box = must(crumple::create_chassis(world, CRUMPLE_VEHICLE_TRAILER, start));
    const crumple::Joint hitch = must(crumple::create_hitch(world, cab, box));
    crumple::Vehicle lorry = must(crumple::Vehicle::create(world, cab, CRUMPLE_VEHICLE_LORRY));
    crumple::Vehicle trailer = must(crumple::Vehicle::create(world, box, CRUMPLE_VEHICLE_TRAILER));

    EXPECT(lorry.drive(1, 0));
    step(world, 240);
    EXPECT(must(lorry.state()).speed > 3);
    NEAR(must(trailer.state()).speed, must(lorry.state()).speed, 0.02);
    EXPECT(must(crumple::read_vehicle_events(world, {})).left > 0);

    crumple::VehicleParts parts;
    const CrumpleVehicleSettings settings = must(trailer.settings(&parts));
    std::vector<CrumpleWheel> wheels(parts.wheel_count);
    EXPECT(wheels.size() == 6 && parts.anti_roll_bar_count == 3);
    parts = crumple::VehicleParts().with(wheels);
    EXPECT(crumple::vehicle_preset(CRUMPLE_VEHICLE_TRAILER, &parts));
    wheels.resize(4);
    EXPECT(trailer.set_settings(settings, &crumple::VehicleParts().with(wheels)));
    EXPECT(trailer.set_wheel_input(0, 0, 1e5f));
    step(world, 30);
    CrumpleWheelState states[6];
    EXPECT(must(trailer.read_wheels(states)) == 4 && states[0].spin == 0 && states[1].spin > 0);
    EXPECT(!trailer.set_wheel_input(4, 0));
    EXPECT(crumple::wheel().radius > 0 && crumple::wing().area > 0 && crumple::propeller().thrust > 0);
}

} // namespace

int main() { RUN(a_lorry_pulls_its_trailer_and_takes_new_wheels); }
