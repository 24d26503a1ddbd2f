// Runs every test, or those whose names have the argument in them, each between a start and a stop
// of the library. So each also shows that all memory comes from the hook, and goes back to it.
#include "testing.hpp"

#include "Bridge/Hooks.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

std::vector<const Test *> &all_tests() {
    static std::vector<const Test *> tests;
    return tests;
}

int failures = 0;
std::vector<std::string> log_lines;
std::atomic<long> allocations, live_blocks, zones, open_zones;

Hooks counting_hooks() {
    Hooks hooks;
    hooks.allocate = [](std::size_t size, uint32_t alignment) {
        allocations++;
        live_blocks++;
        return ::operator new(size + alignment, std::align_val_t{128});
    };
    hooks.release = [](void *memory) {
        live_blocks--;
        ::operator delete(memory, std::align_val_t{128});
    };
    hooks.log = [](Severity, const char *message) { log_lines.emplace_back(message); };
    hooks.begin_zone = [](const char *) {
        zones++;
        open_zones++;
    };
    hooks.end_zone = [] { open_zones--; };
    return hooks;
}

} // namespace

Test::Test(const char *title, void (*body)()) : name(title), run(body) {
    all_tests().push_back(this);
}

void expect_true(bool holds, const char *text, const char *file, int line) {
    if (holds) return;
    failures++;
    std::printf("%s:%d: %s\n", file, line, text);
}

void expect_near(Vec found, Vec wanted, double tolerance, const char *text, const char *file,
                 int line) {
    const bool holds = length(found - wanted) <= tolerance;
    expect_true(holds, text, file, line);
    if (!holds)
        std::printf("    found (%.9g, %.9g, %.9g), wanted (%.9g, %.9g, %.9g)\n", found.x, found.y,
                    found.z, wanted.x, wanted.y, wanted.z);
}

bool logged(const std::string &words) {
    return std::erase_if(log_lines, [&](const std::string &line) {
               return line.find(words) != std::string::npos;
           }) > 0;
}

int main(int count, char **arguments) {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    int ran = 0;
    for (const Test *test : all_tests()) {
        if (count > 1 && !std::strstr(test->name, arguments[1])) continue;
        const int before = failures;
        EXPECT(start(counting_hooks()));
        test->run();
        stop();
        EXPECT(live_blocks == 0 && open_zones == 0);
        EXPECT(log_lines.empty());
        if (!log_lines.empty()) std::printf("    %s\n", log_lines[0].c_str());
        log_lines.clear();
        if (failures > before) std::printf("FAILED: %s\n", test->name);
        ran++;
    }
    if (count == 1) EXPECT(allocations > 0 && zones > 0);
    std::printf("%d tests of the bridge, %d failed expectations\n", ran, failures);
    return failures == 0 && ran > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
