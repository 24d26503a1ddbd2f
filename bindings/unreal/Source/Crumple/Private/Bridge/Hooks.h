// What is process-wide: memory, the log and the profiler.
#pragma once

#include <crumple.h>

#include <cstddef>
#include <string_view>

namespace Crumple {

enum class Severity { Warning, Error };

/// Any thread may call these. Each pair, and the log, may be null.
struct Hooks {
    void *(*allocate)(std::size_t size, uint32_t alignment) = nullptr;
    void (*release)(void *memory) = nullptr;
    void (*log)(Severity severity, const char *message) = nullptr;
    void (*begin_zone)(const char *name) = nullptr;
    void (*end_zone)() = nullptr;
};

/// False if the library is older than the header, or refuses a hook.
bool start(const Hooks &hooks);

/// Destroys all that is left, gives all memory back and forgets the hooks.
void stop();

/// Logs an error about `subject`, and gives false.
bool fail(std::string_view subject, std::string_view message);

void warn(std::string_view subject, std::string_view message);

/// Whether a call succeeded. If not, it logs why.
bool succeeded(CrumpleResult result, std::string_view subject);

} // namespace Crumple
