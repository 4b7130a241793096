/* The linker sends each call of a public function or a kernel through a spy (spy_*.S), which notes
 * the call. While spy_state.stack is set, it also runs each assembly function on that stack, with
 * known values in the registers that the function must keep, and then calls spy_inspect. */
#ifndef LIMB64_TESTS_ASSURANCE_SPY_H
#define LIMB64_TESTS_ASSURANCE_SPY_H

#define SPY_ASSEMBLY 0
#define SPY_PORTABLE 1
#define SPY_PUBLIC 2

/* Offsets in a `spy` and in spy_state. */
#define SPY_FUNCTION 8
#define SPY_KIND 16
#define SPY_CALLED_AT 24
#define STATE_CLOCK 0
#define STATE_STACK 8
#define STATE_BEFORE 16
#define STATE_AFTER 208
#define STATE_CALLER 400

#ifndef __ASSEMBLER__

#include <stdint.h>

typedef struct {
    const char *name;
    void (*function)(void); /* the real one */
    uint64_t kind;
    uint64_t called_at;  /* the clock at its last call */
    void (*entry)(void); /* the spy itself */
} spy;

/* Every watched function, up to one whose name is NULL. */
extern spy spies[];

typedef struct {
    uint64_t clock; /* counts calls */
    void *stack;
    uint64_t before[24], after[24]; /* the kept registers, and last the stack pointer */
    uint64_t caller[24];
} spy_registers;

extern spy_registers spy_state;

void spy_inspect(const spy *s);

#endif
#endif
