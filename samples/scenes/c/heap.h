// An allocator that counts what it holds. Its peak is only right on one thread.
#ifndef HEAP_H
#define HEAP_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uint64_t held, peak;

static uint64_t add_held(uint64_t size) {
#ifdef __GNUC__
    return __atomic_add_fetch(&held, size, __ATOMIC_RELAXED);
#else
    return held += size;
#endif
}

static void *take(void *user, uint64_t size, uint32_t alignment) {
    // Room to align in, with the block's own address just before what is given out.
    const size_t gap = alignment + sizeof(void *);
    char *block = malloc((size_t)size + gap), *given;
    if (!block) return user;
    given = block + gap - ((uintptr_t)block + gap) % alignment;
    memcpy(given - sizeof block, &block, sizeof block);
    size = add_held(size);
    if (size > peak) peak = size;
    return given;
}

static void give_back(void *user, void *memory, uint64_t size, uint32_t alignment) {
    void *block;
    (void)user, (void)alignment;
    memcpy(&block, (char *)memory - sizeof block, sizeof block);
    add_held(0 - size);
    free(block);
}

#endif
