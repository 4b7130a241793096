/* What the families of workloads share with the list. */
#ifndef LIMB64_TOOLS_WORKLOADS_FAMILIES_H
#define LIMB64_TOOLS_WORKLOADS_FAMILIES_H

#include "tools/workloads/workloads.h"

/* Each family has its workloads for every field, built or not. */
enum { WORKLOADS_PER_FIELD = 7, WORKLOADS_PER_KEM = 3 };
extern const workload workloads_of_fields[LIMB64_FIELD_COUNT][WORKLOADS_PER_FIELD];
extern const workload workloads_of_sike[LIMB64_FIELD_COUNT][WORKLOADS_PER_KEM];

/* SplitMix64: the next word of the stream that `seed` stands for. Good for test inputs only. */
static inline uint64_t workload_random(uint64_t *seed)
{
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

#endif
