// The `neon` strategy, second half: Montgomery reduction of the columns, in both lanes at once.
//
// As p = -1 mod 2^28, a quotient digit is the low 28 bits of its column, taken as signed. Adding
// q * p is then rounding the column's carry, and adding q * (p + 1), whose ZERO_DIGITS low digits
// cost nothing. The first STEPS columns give quotient digits; the rest, by the same rule, the result.
//
// Columns go in pairs through a pipeline: while pair k takes its products, pair k + 1 is loaded and
// pair k - 1 is carried. `source` is `slots` after a product, or `wide` for columns at `left`.

// Register numbers: four sets of three for the pairs in flight, p + 1, and the quotient.
#define EVEN(k) VECTOR(3 * ((k) & 3))
#define SPARE(k) VECTOR(3 * ((k) & 3) + 1)              // O[k]; later the pair's result digits
#define ODD(k) VECTOR(3 * ((k) & 3) + 2)
#define MODULUS(j) VECTOR(12 + (j) / 4)
#define QUOTIENT(i) VECTOR(16 + (i) / 2)

.macro  add_columns sum, lhs, rhs
        add     v\sum\().2d, v\lhs\().2d, v\rhs\().2d
.endm

.macro  copy_vector to, from
        mov     v\to\().16b, v\from\().16b
.endm

// sum += the even or the `odd` digit of `quotient`, times one `lane` of `modulus`.
.macro  modulus_product sum, quotient, odd, modulus, lane
  .if \odd
        smlal2  v\sum\().2d, v\quotient\().4s, v\modulus\().s[\lane]
  .else
        smlal   v\sum\().2d, v\quotient\().2s, v\modulus\().s[\lane]
  .endif
.endm

// to += from / 2^28, rounded.
.macro  carry to, from
        srsra   v\to\().2d, v\from\().2d, #28
.endm

// Stage 0, 1 or 2 of: digits = the low 28 bits of two columns, as signed numbers.
.macro  narrow stage, digits, even, odd
  .if \stage == 0
        uzp1    v\digits\().4s, v\even\().4s, v\odd\().4s
  .elseif \stage == 1
        shl     v\digits\().4s, v\digits\().4s, #4
  .else
        sshr    v\digits\().4s, v\digits\().4s, #4
  .endif
.endm

// Stages 0 to 3 put columns 2k and 2k + 1 in EVEN(k) and ODD(k).
.macro  gather_slots stage, k
  .if \k >= 2 * PAIRS - 1
    .if \stage == 0
        clear_vector ODD(\k)
    .elseif (\stage == 1) && (\k == 2 * PAIRS - 1)
        copy_vector EVEN(\k), SPARE(\k - 1)
    .elseif \stage == 1
        clear_vector EVEN(\k)
    .endif
  .elseif \stage == 0
        load_vectors EVEN(\k), SPARE(\k), slots, %(FROM_MIDDLE(\k))
        load_vector ODD(\k), sp, %(SLOT_M(\k))
  .elseif \stage == 1
        add_columns ODD(\k), ODD(\k), EVEN(\k)
  .elseif (\stage == 2) && (\k > 0)
        add_columns EVEN(\k), EVEN(\k), SPARE(\k - 1)
  .elseif \stage == 3
        add_columns ODD(\k), ODD(\k), SPARE(\k)
  .endif
.endm

.macro  gather_wide stage, k
  .if (\stage == 0) && (\k < 2 * PAIRS)
        load_vectors EVEN(\k), ODD(\k), left, %(32 * \k)
  .elseif \stage == 0
        clear_vector EVEN(\k)
        clear_vector ODD(\k)
  .endif
.endm

// Stages 1 to 6 carry through pair k, and keep its digits as quotient or store them as result.
.macro  finish stage, k
  .if (\stage == 1) && (\k > 0)
        carry   EVEN(\k), ODD(\k - 1)
  .elseif \stage == 2
        carry   ODD(\k), EVEN(\k)
  .elseif (\stage >= 3) && (\stage <= 5) && (2 * \k < STEPS)
        narrow  %(\stage - 3), QUOTIENT(2 * \k), EVEN(\k), ODD(\k)
  .elseif (\stage >= 3) && (\stage <= 5)
        narrow  %(\stage - 3), SPARE(\k), EVEN(\k), ODD(\k)
  .elseif (\stage == 6) && (2 * \k >= STEPS)
        store_vector SPARE(\k), result, %(16 * \k - 8 * STEPS)
  .endif
.endm

// The next stage of what goes on beside pair k's products.
.macro  next_stage source, k
  .if \k >= 1
        finish  %(next), %(\k - 1)
  .endif
  .if \k + 1 < STEPS / 2 + PAIRS
        gather_\source %(next), %(\k + 1)
  .endif
  .set next, next + 1
.endm

// sum += quotient digit i times digit j of p + 1, unless that is zero.
.macro  modulus_term sum, i, j
  .if (\j >= ZERO_DIGITS) && (\j < USED_DIGITS)
        modulus_product \sum, QUOTIENT(\i), %(\i % 2), MODULUS(\j - ZERO_DIGITS), %((\j - ZERO_DIGITS) & 3)
    .set busy, 1
  .endif
.endm

// Writes the reduced element to `result`. Clobbers `right`.
.macro  reduce field, source
        address_of right, limb64_\field\()_digits
  .set index, 0
  .rept (USED_DIGITS - ZERO_DIGITS + 3) / 4
        load_vector MODULUS(index), right, %(4 * index)
    .set index, index + 4
  .endr

  .set pair, -1
  .rept STEPS / 2 + PAIRS + 2
    .set next, 0
        next_stage \source, %(pair)
    .set index, 0
    .rept STEPS
      .set busy, 0
      .if pair < STEPS / 2 + PAIRS
        modulus_term EVEN(pair), %(index), %(2 * pair - index)
        modulus_term ODD(pair), %(index), %(2 * pair + 1 - index)
      .endif
      .if (busy) && (next < 7)
        next_stage \source, %(pair)
      .endif
      .set index, index + 1
    .endr
    .rept 7 - next
        next_stage \source, %(pair)
    .endr
    .set pair, pair + 1
  .endr
.endm

// Writes the columns to `result` as they are.
.macro  store_wide
  .set pair, 0
  .rept 2 * PAIRS + 1
    .irp stage, 0, 1, 2, 3
      .if pair < 2 * PAIRS
        gather_slots \stage, %(pair)
      .endif
      .if (\stage == 0) && (pair > 0)
        store_vectors EVEN(pair - 1), ODD(pair - 1), result, %(32 * (pair - 1))
      .endif
    .endr
    .set pair, pair + 1
  .endr
.endm
