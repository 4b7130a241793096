/* Looks at the stack and the registers that a workload leaves behind. It must not be built with
 * AddressSanitizer. */
#ifndef LIMB64_TOOLS_PERF_FOOTPRINT_STACK_PROBE_H
#define LIMB64_TOOLS_PERF_FOOTPRINT_STACK_PROBE_H

#include "tools/perf/footprint/register_dump.h"
#include "tools/workloads/workloads.h"

#define STACK_PROBE_SIZE 278528

/* The bytes below a caller, deepest first, and the registers that it gets back. */
typedef struct {
    unsigned char bytes[STACK_PROBE_SIZE];
    register_dump registers;
} stack_image;

/* Paints the stack and runs `w` on a copy of states[i], for each i below `count`, and saves what is
 * then on the stack in images[i]. Every run sees the same addresses and registers, so the images
 * differ only where the states made them. Returns 0 or the first error of a run. */
int stack_probe(const workload *w, const workload_state *states, stack_image *images, size_t count);

/* How far down the run wrote. This includes the workload's own frames. */
size_t stack_depth(const stack_image *seen);

#endif
