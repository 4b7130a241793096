/* What the figures mean: winners and ties, the choice for a field, and the published contest. */
#ifndef LIMB64_CLI_VERDICT_H
#define LIMB64_CLI_VERDICT_H

#include "tools/cli/results/results.h"

typedef enum {
    OUTCOME_WIN,
    OUTCOME_TIE,
    OUTCOME_UNDECIDED,  /* too few samples */
    OUTCOME_UNCONTESTED /* one strategy */
} outcome;

typedef struct {
    outcome result;
    bool leads[ROW_MAX_STRATEGIES]; /* the lowest median, and all that it does not beat */
    size_t best;                    /* the built-in choice if it leads, else the lowest median */
    double margin;                  /* of a winner over the next, in percent */
    bool has_gain;                  /* the built-in choice was measured, with enough samples */
    double gain;                    /* of `best` over it, in percent */
} verdict;

verdict verdict_of(const row *r);

/* "win", "tie", "undecided" or "uncontested". */
const char *verdict_label(outcome result);

/* The verdict in words, without a full stop. */
void verdict_describe(char *out, size_t size, const row *r);

/* The sum of the rows that decide a field's strategy: its main operations; failing those, its whole
 * operations, then its Fp2 product and square, then whatever was measured. The sum's name is "main
 * operations", "whole operations", "Fp2 products" or "field arithmetic". False if there is none. */
bool verdict_field_total(row *total, const core_result *core, const char *field);

/* The published contest: operand-scanning against karatsuba-comba. The paper has CONTEST_COUNT
 * parts. Key generation alone is none of them, but it fits the budget where the KEM does not. */
typedef enum {
    CONTEST_MULTIPLICATION,
    CONTEST_REDUCTION,
    CONTEST_KEM,
    CONTEST_KEYGEN
} contest_part;
#define CONTEST_COUNT CONTEST_KEYGEN

typedef struct {
    outcome result;
    const char *winner; /* NULL unless `result` is a win */
    double saving;      /* percent of the slower one's time; negative if karatsuba-comba leads */
} contest;

/* False if either strategy, or a workload of that part, was not measured. */
bool verdict_contest(contest *out, const core_result *core, const char *field, contest_part part);

/* Does the field, or with NULL any field, have a part of the contest? */
bool verdict_has_contest(const core_result *core, const char *field);

/* "scanning by 12%", "karatsuba by 5%", "tie", "undecided" or "-". */
phrase verdict_contest_cell(const core_result *core, const char *field, contest_part part);

extern const char *const contest_titles[CONTEST_COUNT], *const contest_paper_m1[CONTEST_COUNT];
extern const char contest_paper_notice[];

#endif
