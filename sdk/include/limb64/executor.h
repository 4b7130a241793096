/* Spreading a call over several cores. The library starts no thread: a call cuts its work into
 * slices, and the caller's executor runs them. limb64/threads.h has one on POSIX threads. */
#ifndef LIMB64_EXECUTOR_H
#define LIMB64_EXECUTOR_H

#include <limb64/common.h>

/* No call makes more slices than this. It may grow in a release. */
#define LIMB64_MAX_SLICES 8

#ifdef __cplusplus
extern "C" {
#endif

/* One slice of a job. Slices share nothing that they write, and never wait for each other. */
typedef void limb64_f_slice_t(void *job, unsigned index);

/* Calls f_slice(job, i) once for each i below `count`, in any order and on any threads. It returns
 * when all have returned and their writes are visible to its caller. It cannot fail: what it cannot
 * hand out, it runs itself. */
typedef void limb64_f_run_t(void *p_run, limb64_f_slice_t *f_slice, void *job, unsigned count);

/* A call that takes an executor also takes NULL, and then works on the calling thread alone. Its
 * result never depends on the executor. One with a NULL `f_run`, or with `slices` of 0, is
 * LIMB64_ERR_BAD_INPUT_DATA. */
typedef struct limb64_executor {
    limb64_f_run_t *f_run;
    void *p_run;
    unsigned slices; /* the most to make: usually the number of cores */
} limb64_executor;

#ifdef __cplusplus
}
#endif

#endif
