/* The Amiga 500 in PAL: two pages of five bit planes, which the blitter fills. */
#include "machine.h"

#define CHIP16(offset) (*(volatile uint16_t *)(0xdff000 + (offset)))
#define CHIP32(offset) (*(volatile uint32_t *)(0xdff000 + (offset)))
#define CIA_A(index) (*(volatile uint8_t *)(0xbfe001 + 256 * (index)))

enum {
  DMACONR = 0x002, JOY1DAT = 0x00c, INTREQR = 0x01e, BLTCON = 0x040, BLTAFWM = 0x044,
  BLTBPT = 0x04c, BLTAPT = 0x050, BLTDPT = 0x054, BLTSIZE = 0x058, BLTBMOD = 0x062,
  BLTAMOD = 0x064, BLTDMOD = 0x066, COP1LC = 0x080, DIWSTRT = 0x08e, DIWSTOP = 0x090,
  DDFSTRT = 0x092, DDFSTOP = 0x094, DMACON = 0x096, INTREQ = 0x09c, BPLPT = 0x0e0,
  BPLCON0 = 0x100, BPLCON1 = 0x102, BPLCON2 = 0x104, BPL1MOD = 0x108, BPL2MOD = 0x10a,
  COLOR = 0x180
};

/* For BLTCON: the channels in use, how they combine, and the mode. */
#define BLIT_ZERO 0x01000000    /* D = 0 */
#define BLIT_FILL 0x09f00012    /* D = A, filled between pairs of bits from right to left */
#define BLIT_SET 0x0dfc0000     /* D = B or A */
#define BLIT_UNSET 0x0d0c0000   /* D = B and not A */

enum { PLANES = 5, ROW_BYTES = SCREEN_WIDTH / 8, PLANE_BYTES = ROW_BYTES * SCREEN_HEIGHT };

static uint8_t pages[2][PLANES][PLANE_BYTES] __attribute__((aligned(2)));
static uint8_t stencil[PLANE_BYTES] __attribute__((aligned(2))); /* The shape of one polygon. */
static volatile uint16_t copper_lists[2][4 * PLANES + 2];
static int hidden;

static inline void wait_for_blitter(void) {
  CHIP16(DMACON) = 0x8400; /* It may have the whole bus while there is nothing else to do. */
  while (CHIP16(DMACONR) & 0x4000) {}
  CHIP16(DMACON) = 0x0400;
  __asm__ volatile("" : : : "memory");
}

static inline void blit(uint32_t control, const uint8_t *from, uint8_t *to, uint16_t size) {
  wait_for_blitter();
  CHIP32(BLTCON) = control;
  CHIP32(BLTAPT) = (uintptr_t)from;
  CHIP32(BLTBPT) = (uintptr_t)to;
  CHIP32(BLTDPT) = (uintptr_t)to;
  CHIP16(BLTSIZE) = size;
}

void open_screen(const uint8_t palette[][3], int colors) {
  for (int i = 0; i < colors; i++) {
    CHIP16(COLOR + 2 * i) = palette[i][0] << 8 | palette[i][1] << 4 | palette[i][2];
  }
  /* At the top of every picture, the copper points the display at a page. */
  for (int page = 0; page < 2; page++) {
    volatile uint16_t *list = copper_lists[page];
    for (int plane = 0; plane < PLANES; plane++) {
      *list++ = BPLPT + 4 * plane;
      *list++ = (uintptr_t)pages[page][plane] >> 16;
      *list++ = BPLPT + 4 * plane + 2;
      *list++ = (uintptr_t)pages[page][plane];
    }
    *list++ = 0xffff;
    *list = 0xfffe;
  }
  CHIP16(BPLCON0) = PLANES << 12 | 0x200;
  CHIP32(BPLCON1) = 0;
  CHIP32(BPL1MOD) = 0;
  CHIP16(DIWSTRT) = 0x2c81;
  CHIP16(DIWSTOP) = 0x2cc1;
  CHIP16(DDFSTRT) = 0x38;
  CHIP16(DDFSTOP) = 0xd0;
  CHIP32(BLTAFWM) = 0xffffffff;
  CHIP32(COP1LC) = (uintptr_t)copper_lists[1];
  CHIP16(INTREQ) = 0x20;
  while (!(CHIP16(INTREQR) & 0x20)) {}
  CHIP16(DMACON) = 0x83c0; /* Planes, copper and blitter. */
  CIA_A(15) &= 0x7f;
  CIA_A(8) = 0; /* Starts the counter of pictures. */
}

/* bset counts bits from the right, and takes their number modulo 8. */
static inline void mark(uint8_t *row, int16_t x) {
  const int16_t byte = x >> 3, bit = ~x;
  __asm__ volatile("bset %1,(%0,%2.w)" : : "a"(row), "d"(bit), "d"(byte) : "memory");
}

/* Marks both ends of each span in the stencil, fills between, and stamps that into each plane. */
void fill_rows(const Span *spans, int top, int bottom, int color) {
  const int16_t rows = bottom - top, top_offset = (int16_t)top * (int16_t)ROW_BYTES;
  int16_t least = SCREEN_WIDTH, most = 0;
  uint8_t *row = stencil + top_offset;
  wait_for_blitter();
  for (const Span *span = spans + top; span != spans + bottom; span++, row += ROW_BYTES) {
    /* A fill keeps the right mark of a pair, and drops the left one. */
    const int16_t left = span->left - 1, right = span->right - 1;
    if (left >= right) continue;
    mark(row, left);
    mark(row, right);
    if (left < least) least = left;
    if (right > most) most = right;
  }
  if (least > most) return;

  const int16_t words = (most >> 4) - (least >> 4) + 1, offset = top_offset + (least >> 4) * 2;
  const uint16_t size = rows << 6 | words;
  uint8_t *last_word = row - ROW_BYTES + (most >> 4) * 2;
  CHIP16(BLTAMOD) = CHIP16(BLTBMOD) = CHIP16(BLTDMOD) = ROW_BYTES - 2 * words;
  blit(BLIT_FILL, last_word, last_word, size);
  uint8_t *target = (hidden ? pages[1][0] : pages[0][0]) + offset;
  for (int plane = 0; plane < PLANES; plane++, target += PLANE_BYTES, color >>= 1) {
    blit(color & 1 ? BLIT_SET : BLIT_UNSET, stencil + offset, target, size);
  }
  blit(BLIT_ZERO, 0, stencil + offset, size);
}

void flip_pages(void) {
  wait_for_blitter();
  CHIP32(COP1LC) = (uintptr_t)copper_lists[hidden];
  CHIP16(INTREQ) = 0x20;
  while (!(CHIP16(INTREQR) & 0x20)) {} /* The vertical blank. */
  hidden = !hidden;
  /* All five planes, as rows of 40 words. It goes on while the next frame is projected. */
  CHIP16(BLTDMOD) = 0;
  blit(BLIT_ZERO, 0, pages[hidden][0], PLANES * PLANE_BYTES / 80 << 6 | 40);
}

/* The joystick in the second port. */
int read_pad(void) {
  const unsigned stick = CHIP16(JOY1DAT), vertical = stick ^ stick >> 1;
  return (stick & 0x200 ? PAD_LEFT : 0) | (stick & 2 ? PAD_RIGHT : 0) |
         (vertical & 0x100 ? PAD_UP : 0) | (vertical & 1 ? PAD_DOWN : 0) |
         (CIA_A(0) & 0x80 ? 0 : PAD_FIRE);
}

uint16_t read_ticks(void) {
  (void)CIA_A(10); /* Holds the count until its low byte is read. */
  const uint8_t middle = CIA_A(9);
  return middle << 8 | CIA_A(8);
}
