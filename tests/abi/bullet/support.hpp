// What the tests beside Bullet share.
#pragma once

#include "../../../samples/bullet/game.hpp"
#include "../c/support.h"

// Says what it measured, too.
inline void within(const char *what, double value, double wanted, double tolerance) {
    std::printf("  %s: %.5f, for %.5f\n", what, value, wanted);
    EXPECT(std::abs(value - wanted) <= tolerance);
}

// Bullet's casts stop within a millimetre or so of a surface, and it works in floats.
constexpr double bullet_error = 0.004;
