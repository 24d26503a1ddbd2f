// A host's allocator that checks and counts what Crumple does with it.
#pragma once

#include "../c/support.h"

#include <map>
#include <memory>
#include <mutex>

class Heap {
public:
    void install() { OK(crumple_set_allocator(allocate, release, this)); }

    uint64_t allocations() const { return allocations_; }
    uint64_t live_bytes() const { return live_bytes_; }
    // From now on it is out of memory.
    void refuse() { refusing_ = true; }

private:
    struct Block {
        std::unique_ptr<char[]> memory;
        uint64_t size;
        uint32_t alignment;
    };

    static void *allocate(void *user, uint64_t size, uint32_t alignment) {
        Heap &heap = *static_cast<Heap *>(user);
        if (heap.refusing_) return nullptr;
        EXPECT(size > 0 && alignment > 0 && (alignment & (alignment - 1)) == 0);

        // Dirty, and aligned no better than was asked.
        std::size_t room = size + 3 * alignment;
        std::unique_ptr<char[]> memory(new char[room]);
        void *start = memset(memory.get(), 0xCD, room);
        start = static_cast<char *>(std::align(2 * alignment, size, start, room)) + alignment;

        const std::lock_guard<std::mutex> lock(heap.mutex_);
        heap.blocks_[start] = Block{std::move(memory), size, alignment};
        heap.allocations_++;
        heap.live_bytes_ += size;
        return start;
    }

    static void release(void *user, void *start, uint64_t size, uint32_t alignment) {
        Heap &heap = *static_cast<Heap *>(user);
        const std::lock_guard<std::mutex> lock(heap.mutex_);
        const auto block = heap.blocks_.find(start);
        EXPECT(block != heap.blocks_.end());
        EXPECT(block->second.size == size && block->second.alignment == alignment);
        heap.blocks_.erase(block);
        heap.live_bytes_ -= size;
    }

    std::mutex mutex_;
    std::map<void *, Block> blocks_;
    uint64_t allocations_ = 0, live_bytes_ = 0;
    bool refusing_ = false;
};
