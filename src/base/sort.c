// Quicksort that finishes short ranges by insertion, and draws its pivots from a hash so that no ordinary pattern of
// input makes it quadratic.
#include "base/sort.h"

#include "base/random.h"

enum { INSERTION_LIMIT = 24 };

static void sort_by_insertion(uint64_t *keys, size_t count) {
    for (size_t next = 1; next < count; next++) {
        uint64_t key = keys[next];
        size_t place = next;
        for (; place > 0 && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

// Returns how many keys lie in the lower part. Neither part is empty.
static size_t partition(uint64_t *keys, size_t count) {
    uint64_t pivot = keys[hash_combine(keys[0], count) % (count - 1)];
    size_t low = 0, high = count - 1;
    for (;; low++, high--) {
        while (keys[low] < pivot)
            low++;
        while (keys[high] > pivot)
            high--;
        if (low >= high)
            return high + 1;
        uint64_t held = keys[low];
        keys[low] = keys[high];
        keys[high] = held;
    }
}

void srt_sort_keys(uint64_t *keys, size_t count) {
    while (count > INSERTION_LIMIT) {
        size_t lower = partition(keys, count);
        if (lower < count - lower) {
            srt_sort_keys(keys, lower);
            keys += lower;
            count -= lower;
        } else {
            srt_sort_keys(keys + lower, count - lower);
            count = lower;
        }
    }
    sort_by_insertion(keys, count);
}
