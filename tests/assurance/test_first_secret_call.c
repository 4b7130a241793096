/* A program's first secret call leaves nothing either, although a dynamic linker saves the
 * registers far down the stack when it binds a function of libc. Only the guarded work here calls
 * one. */
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/libc.h"
#include "core/secret/guard.h"
#include "tests/support/test.h"

enum { DEPTH = 32768 };

/* All that differs between the processes lives here, and so is in no register. */
static volatile struct {
    unsigned run;
    unsigned char stacks[2][DEPTH];
} * shared;

static unsigned char buffer[2];
static volatile size_t one = 1;
static volatile uintptr_t dead_stack;

static LIMB64_NOINLINE void prepare(void)
{
    volatile unsigned char area[DEPTH];

    for (size_t i = 0; i < DEPTH; i++)
        area[i] = 0;
    /* NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): the dead stack is the subject */
    dead_stack = (uintptr_t)area;
}

/* The secret is the number of the run. It is in a register when libc is called. */
static void work(const volatile unsigned *secret)
{
    limb64_memset(buffer, (int)*secret, one);
    limb64_memmove(buffer, buffer + (*secret & 1), one);
}

static LIMB64_NOINLINE void work_and_look(void)
{
    LIMB64_GUARDED_CALL(LIMB64_COPY_STACK, work, &shared->run);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const volatile unsigned char *area = (const volatile unsigned char *)dead_stack;
    for (size_t i = 0; i < DEPTH; i++)
        shared->stacks[shared->run][i] = area[i];
}

static void the_stack_does_not_depend_on_the_first_secret(void **state)
{
    unsigned differences = 0;
    (void)state;

    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(shared != MAP_FAILED);
    for (; shared->run < 2; shared->run++) {
        int status = -1;
        if (fork() == 0) {
            limb64_scrub(0, 0); /* the loop may have left the number in a register */
#if defined(__x86_64__)
            /* Whether the linker's xsavec stores the state of vectors that are all 0 depends on
             * when the process was last interrupted. So one of them is not. */
            __asm__ volatile("pcmpeqd %%xmm15, %%xmm15" : : : "xmm15");
#endif
            prepare();
            work_and_look();
            _exit(0);
        }
        assert_true(wait(&status) > 0 && status == 0);
    }
    for (size_t i = 0; i < DEPTH; i++)
        differences += shared->stacks[0][i] != shared->stacks[1][i];
    assert_int_equal(differences, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stack_does_not_depend_on_the_first_secret)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
