/* How the library uses a caller's executor, which may be NULL. */
#ifndef LIMB64_CORE_EXECUTOR_H
#define LIMB64_CORE_EXECUTOR_H

#include <stdbool.h>

#include <limb64/executor.h>

static inline bool limb64_executor_is_valid(const limb64_executor *executor)
{
    return !executor || (executor->f_run && executor->slices > 0);
}

/* Into how many slices to cut `items` pieces of work: from 1 to LIMB64_MAX_SLICES. */
static inline unsigned limb64_executor_slices(const limb64_executor *executor, size_t items)
{
    unsigned count = executor ? executor->slices : 1;
    if (count > LIMB64_MAX_SLICES)
        count = LIMB64_MAX_SLICES;
    return items >= count ? count : (unsigned)items + (items == 0);
}

/* `count` comes from limb64_executor_slices. */
static inline void limb64_executor_run(const limb64_executor *executor, limb64_f_slice_t *f_slice,
                                       void *job, unsigned count)
{
    if (executor && count > 1)
        executor->f_run(executor->p_run, f_slice, job, count);
    else
        f_slice(job, 0);
}

#endif
