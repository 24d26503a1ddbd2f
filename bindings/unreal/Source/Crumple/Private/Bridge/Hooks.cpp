#include "Hooks.h"

#include <string>

namespace Crumple {
namespace {

Hooks installed;

void say(Severity severity, std::string_view subject, std::string_view message) {
    if (installed.log)
        installed.log(severity, std::string(subject).append(": ").append(message).c_str());
}

// Errors are left to `succeeded`, which knows what they are about.
void pass_on_warning(void *, uint32_t level, const char *message) {
    if (level == CRUMPLE_LOG_WARNING) warn("Crumple", message);
}

void *allocate_for_crumple(void *, uint64_t size, uint32_t alignment) {
    return installed.allocate(static_cast<std::size_t>(size), alignment);
}

void release_for_crumple(void *, void *memory, uint64_t, uint32_t) { installed.release(memory); }

uint64_t begin_crumple_zone(void *, const char *name) {
    installed.begin_zone(name);
    return 0;
}

void end_crumple_zone(void *, const char *, uint64_t) { installed.end_zone(); }

} // namespace

bool start(const Hooks &hooks) {
    installed = hooks;
    if (crumple_version() < CRUMPLE_VERSION)
        return fail("Crumple", "the library is older than the plugin's header");
    if (hooks.allocate &&
        !succeeded(crumple_set_allocator(allocate_for_crumple, release_for_crumple, nullptr),
                   "Crumple"))
        return false;
    crumple_set_log(pass_on_warning, nullptr);
    return !hooks.begin_zone ||
           succeeded(crumple_set_profiler(begin_crumple_zone, end_crumple_zone, nullptr),
                     "Crumple");
}

void stop() {
    if (succeeded(crumple_shutdown(), "Crumple")) installed = {};
}

bool fail(std::string_view subject, std::string_view message) {
    say(Severity::Error, subject, message);
    return false;
}

void warn(std::string_view subject, std::string_view message) {
    say(Severity::Warning, subject, message);
}

bool succeeded(CrumpleResult result, std::string_view subject) {
    return result == CRUMPLE_OK || fail(subject, crumple_last_error());
}

} // namespace Crumple
