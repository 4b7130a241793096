/* Plain Mbed TLS, doing a workload's operation on the same inputs, for `compare` to time. Whatever
 * Mbed TLS can keep from one operation to the next, such as its table for a base point, it keeps.
 */
#ifndef LIMB64_CLI_YARDSTICK_H
#define LIMB64_CLI_YARDSTICK_H

#include "tools/workloads/workloads.h"

typedef struct yardstick yardstick;

/* "2.28.3", or "" in a build without Mbed TLS. */
const char *yardstick_version(void);

/* Takes the inputs and the result from a state that has been run. Gives NULL if this Mbed TLS does
 * not have the operation. */
yardstick *yardstick_open(const workload *w, const workload_state *state);

/* Does the operation once. False if that fails, or if its result is not limb64's. */
bool yardstick_run(yardstick *y);

/* Takes NULL too. */
void yardstick_close(yardstick *y);

#endif
