// Forms that the checker knows, for test_semantics.py to try beside those that the kernels use.
// Each line is one piece of code. A branch skips an addition.
adds w1, w2, w3; adcs w4, w5, w6; sbcs w7, w8, w9; cset w10, lt; cset w11, mi
subs x1, x2, x3; cset x4, hi; cset x5, ls; cset x6, gt; cset x7, le; cset x8, ge; cset x9, pl
add x1, x2, w3, sxtw #2; sub x4, x5, w6, uxth; add w7, w8, w9, sxtb #1
ands x1, x2, x3, ror #7; csinc x4, x5, x6, mi; csinv w7, w8, w9, eq; csneg x10, x11, x12, lo
bics w1, w2, w3; orn x4, x5, x6, asr #63; eon w7, w8, w9; mvn w10, w11, lsr #3
ccmp x1, #7, #9, ne; cset x2, lt; cset x3, hs; ccmn w4, w5, #6, hs; adc x6, x7, x8; cset x9, eq
madd x1, x2, x3, x4; msub w5, w6, w7, w8; mneg x9, x10, x11; smulh x12, x13, x14
smsubl x1, w2, w3, x4; smnegl x5, w6, w7; umnegl x8, w9, w10
sxtw x1, w2; sxth w3, w4; sxtb x5, w6; uxtb w7, w8; uxth w9, w10; ror x11, x12, #13
sbfiz x1, x2, #5, #40; bfxil w3, w4, #9, #11; extr w5, w6, w7, #31
mov x9, #77; lsl x1, x2, x9; asr w3, w4, w9; ror x5, x6, x9; lsr w7, w8, w9
ldrsh x1, [x0, #2]
ldrsb w1, [x0, #-3]!
ldrh w1, [x0], #6
strb w1, [x0, #1]
sturh w1, [x0, #-1]
ldr s1, [x0, #4]
st1 {v30.4s, v31.4s, v0.4s}, [x0], #48
ld1r {v1.4s}, [x0], #4
cmp x1, x2; b.lo 1f; add x3, x3, #1; 1: b.le 2f; add x4, x4, #1; 2: b.eq 3f; add x5, x5, #1; 3:
cbz w1, 1f; add x3, x3, #1; 1: cbnz x2, 2f; add x4, x4, #1; 2:
tbz x1, #63, 1f; add x3, x3, #1; 1: tbnz w2, #0, 2f; add x4, x4, #1; 2:
b 2f; 1: add x3, x3, #1; ret; 2: bl 1b
uaddl v1.2d, v2.2s, v3.2s; ssubl2 v4.4s, v5.8h, v6.8h; usubw2 v7.2d, v8.2d, v9.4s
umlsl2 v1.2d, v2.4s, v3.s[1]; mls v4.8h, v5.8h, v6.h[7]; neg v7.2d, v8.2d
sqdmulh v1.8h, v2.8h, v2.8h; sqrdmulh v3.4s, v4.4s, v4.4s
urshr v1.2d, v2.2d, #64; ursra v3.4s, v4.4s, #1; sshr v5.2s, v6.2s, #32; ushr v7.8h, v8.8h, #16
xtn2 v1.4s, v2.2d; shrn2 v3.8h, v4.4s, #9; rshrn2 v5.4s, v6.2d, #32; sshll v7.2d, v8.2s, #5
bsl v1.16b, v2.16b, v3.16b; bif v4.8b, v5.8b, v6.8b; orn v7.16b, v8.16b, v9.16b
mvn v1.8b, v2.8b; orr v3.4s, #0x81, lsl #8; mvni v4.8h, #3; movi v5.2d, #0xff00ffff000000ff
cmeq v1.2d, v2.2d, v3.2d; cmhi v4.16b, v5.16b, v6.16b; cmtst v7.2s, v8.2s, v9.2s
smov x1, v2.s[3]; umov w3, v4.h[5]; fmov w5, s6; fmov x7, d8; mov v9.b[11], w10; dup v11.8h, v12.h[6]
zip2 v1.4s, v2.4s, v3.4s; uzp2 v4.4h, v5.4h, v6.4h; trn2 v7.2d, v8.2d, v9.2d; rev64 v10.8h, v11.8h
ext v1.8b, v2.8b, v3.8b, #3; addp v4.2d, v5.2d, v6.2d
