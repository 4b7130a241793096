// The geometry of Keccak-f[1600] (FIPS 202), for every architecture. Lane (x, y) has the number
// x + 5y.

.set STATE_BYTES, 200
.set ROUNDS, 24

// The lane that pi moves to lane i.
#define PI_SOURCE(i) (((i) + (i) / 5 * 3) % 5 + (i) % 5 * 5)

// RHO_i = the bits by which rho rotates lane i to the left, by the standard's Algorithm 2.
.macro  define_rho number, bits
  .set RHO_\number, \bits
.endm

.set RHO_0, 0
.set LANE, 1
.set STEP, 1
.rept 24
        define_rho %(LANE), %(STEP * (STEP + 1) / 2 % 64)
  .set LANE, LANE / 5 + (2 * LANE + LANE / 5 * 3) % 5 * 5
  .set STEP, STEP + 1
.endr
