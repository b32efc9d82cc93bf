/* Arithmetic in integers. Every product is of two 16-bit numbers, and every quotient fits in 16
 * bits, because that is what a 68000 does in one instruction. */
#ifndef FIXED_H
#define FIXED_H

#include <stdint.h>

#define ONE 16384 /* Sines, normals and matrices have 14 fraction bits. */

/* For a number that fits in 16 bits: the type that the processor is quickest with. */
#ifdef __m68k__
typedef int16_t Short;
#else
typedef int Short;
#endif

static inline int32_t multiply(Short a, Short b) { return (int32_t)a * b; }

#if defined __m68k__

static inline Short divide(int32_t a, Short b) {
  __asm__("divs.w %1,%0" : "+d"(a) : "d"(b) : "cc"); /* C would divide by 32 bits, slowly. */
  return a;
}

/* A shift by 16 is only a swap of halves. */
static inline Short over_one(int32_t a) { return (uint32_t)a << 2 >> 16; }

#else

#ifdef __arm__
/* This processor cannot divide. start.s has a table of 2^30 / n, for n from 1 to 32767. */
extern const int32_t reciprocals[];
static inline Short divide(int32_t a, Short b) {
  return ((int64_t)a * reciprocals[b] + (1 << 29)) >> 30;
}
#else
static inline Short divide(int32_t a, Short b) { return a / b; }
#endif

static inline Short over_one(int32_t a) { return a >> 14; }

#endif

/* Divides by ONE, and rounds. */
static inline Short whole(int32_t a) { return over_one(a + ONE / 2); }

static inline Short scaled(Short a, Short fraction) { return whole(multiply(a, fraction)); }

static inline Short clamp(Short a, Short low, Short high) {
  return a < low ? low : a > high ? high : a;
}

static inline int32_t magnitude(int32_t a) { return a < 0 ? -a : a; }

/* Of a number below 2^30, one bit at a time. */
static inline Short square_root(int32_t square) {
  int32_t root = 0;
  for (int32_t bit = 1L << 28; bit > 0; bit >>= 2) {
    const int32_t trial = root + bit;
    root >>= 1;
    if (square >= trial) square -= trial, root += bit;
  }
  return root;
}

#endif
