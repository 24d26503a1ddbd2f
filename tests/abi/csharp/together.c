// The hashes that Together.cs must reach.
#include "../../../samples/scenes/c/together.h"

int main(void) {
    Together scene = together_create(NULL);
    for (int frame = 1; frame <= 600; frame++) {
        uint64_t hash;
        together_frame(&scene, (Controls){frame < 40 ? 0.03125f : 0, frame < 20 ? 0.5f : 0});
        MUST(crumple_world_get_hash(scene.world, &hash));
        if (frame % 60 == 0) printf("%d %016llx\n", frame, (unsigned long long)hash);
    }
    return crumple_shutdown();
}
