/* How a program talks to trace_plugin.c: by two system calls that no kernel has. */
#ifndef LIMB64_TESTS_ASSURANCE_TRACE_H
#define LIMB64_TESTS_ASSURANCE_TRACE_H

/* TRACE_END takes a file descriptor, to which the plugin writes the trace's 64-bit hash. */
enum { TRACE_BEGIN = 0x7ac0, TRACE_END };

#endif
