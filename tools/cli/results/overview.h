/* The answer that results give: a line for each main operation, by use, and what to do about them.
 * `compare`, `report` and its page all show this, for results of any release. */
#ifndef LIMB64_CLI_OVERVIEW_H
#define LIMB64_CLI_OVERVIEW_H

#include "tools/cli/results/uses.h"
#include "tools/cli/results/verdict.h"

/* What a line is about. A field with no main operation among the results is shown by another of its
 * workloads, whose name and `does` are then the field and the operation. Those come from a file, so
 * a page must escape them. The pointers last as long as the results. */
typedef main_operation topic;

/* The topics that any of the cores has, sorted by use. Free the array. */
topic *overview_topics(size_t *count, const core_result *cores, size_t core_count);

/* One topic on one kind of core. */
typedef struct {
    const row *figures;
    const entry *best;  /* the fastest that --save may choose; the built-in choice in a tie */
    verdict verdict;    /* among those that it may choose; its indices are not those of `figures` */
    bool unsure;        /* noise or too few samples may hide a gain */
    bool held_back;     /* a faster one takes a time that depends on secrets on this core */
    double cost;        /* of the operation under `best`, in the core's unit */
    double nanoseconds; /* the same; 0 for cycles of a core whose frequency was not recorded */
    double over_mbedtls; /* how many times as fast as Mbed TLS that is; 0 if it was not timed */
} overview_line;

/* False if the core has no figures for the topic. */
bool overview_line_of(overview_line *line, const core_result *core, const topic *t);

/* "152 µs" or "1.23 ms", with "us" if `ascii`. Without a time it is cycles: "162k cyc". */
phrase overview_time(const overview_line *line, bool ascii);

/* Over the built-in choice: "12%" or "none"; "?" if noise or too few samples hide it; "-" if the
 * built-in choice was not measured. */
phrase overview_gain(const overview_line *line);

/* "21x", "1.4x", or "" if Mbed TLS was not timed. */
phrase overview_over_mbedtls(const overview_line *line);

typedef enum {
    ADVICE_KEEP,     /* the built-in choice is right */
    ADVICE_SAVE,     /* a profile gains enough to be worth having */
    ADVICE_REPEAT,   /* noise or too few samples may hide such a gain */
    ADVICE_NO_RIVAL, /* no field was measured under both the built-in choice and another */
    ADVICE_EMULATED  /* the figures say nothing about a core */
} advice_kind;

typedef struct {
    advice_kind kind;
    char text[400]; /* whole sentences, without a command to run */
} advice;

/* Broken schemes count only if nothing else was measured. */
advice overview_advice(const core_result *core);

#endif
