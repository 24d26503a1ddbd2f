// The combined scene for an hour of game time, or for as many minutes as given. It fails if anything
// blows up, or if the second half needs a twentieth more memory than the first.
#include "../../samples/scenes/c/heap.h"
#include "../../samples/scenes/c/together.h"

int main(int count, char **arguments) {
    const int minutes = count > 1 ? atoi(arguments[1]) : 60;
    uint64_t peaks[2] = {0, 0};
    uint32_t recoveries = 0;
    MUST(crumple_set_allocator(take, give_back, NULL));
    Together game = together_create(NULL);
    for (int minute = 0; minute < minutes; minute++) {
        uint64_t *half = &peaks[2 * minute >= minutes];
        peak = 0;
        for (int frame = 0; frame < 3600; frame++) {
            const float time = (float)game.frame * FRAME_TIME;
            together_frame(&game, (Controls){0.05f * swing(time / 7), 0.2f * swing(time / 1.7f)});
            recoveries += take_recoveries(game.world);
        }
        *half = peak > *half ? peak : *half;
        if (minute == 0 || minute % 10 == 9 || minute == minutes - 1)
            printf("minute %2d: at most %llu KiB, %u recoveries\n", minute + 1,
                   (unsigned long long)peak / 1024, recoveries);
    }
    MUST(crumple_shutdown());
    printf("%llu bytes are left after the shutdown\n", (unsigned long long)held);
    return recoveries > 0 || held > 0 || peaks[1] > peaks[0] + peaks[0] / 20;
}
