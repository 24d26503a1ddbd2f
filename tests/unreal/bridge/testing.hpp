// Tests that register themselves, and the log that they may look at.
#pragma once

#include "Bridge/Algebra.h"

#include <string>
#include <vector>

using namespace Crumple;

struct Test {
    Test(const char *title, void (*body)());

    const char *name;
    void (*run)();
};

#define TEST(name)                                                                                 \
    void name();                                                                                   \
    const Test name##_test(#name, name);                                                           \
    void name()

void expect_true(bool holds, const char *text, const char *file, int line);
void expect_near(Vec found, Vec wanted, double tolerance, const char *text, const char *file,
                 int line);
inline void expect_near(double found, double wanted, double tolerance, const char *text,
                        const char *file, int line) {
    expect_near(Vec{found, 0, 0}, Vec{wanted, 0, 0}, tolerance, text, file, line);
}

#define EXPECT(...) expect_true(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_NEAR(...) expect_near(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)

// Whether a line of the log has these words, which it then takes. A test fails if it leaves any.
bool logged(const std::string &words);

constexpr float frame = 1.0f / 60;
// In cm/s^2.
constexpr double gravity = 980;
constexpr Vec forward{1, 0, 0}, right{0, 1, 0}, upward{0, 0, 1};
// 25 km out, where a float of centimetres has steps of more than a millimetre.
constexpr Vec far_off{2e6, -1.5e6, 3e5};

inline Quat yaw(double angle) { return turn(upward, angle * half_turn / 180); }
