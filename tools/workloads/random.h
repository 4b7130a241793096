/* Seeded numbers for the inputs of workloads and tests. */
#ifndef LIMB64_TOOLS_WORKLOADS_RANDOM_H
#define LIMB64_TOOLS_WORKLOADS_RANDOM_H

#include <stdint.h>

/* SplitMix64: the next word of the stream that `seed` stands for. Good for test inputs only. */
static inline uint64_t workload_random(uint64_t *seed)
{
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

#endif
