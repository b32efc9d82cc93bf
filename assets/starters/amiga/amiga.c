/* The Amiga 500 in PAL. The blitter draws edges with one dot in each row, and fills between them.
 * Of three pages, one is shown, one waits for the display, and one is drawn, so nothing waits. */
#include "fixed.h"
#include "model.h"

/* With its address in a register, each write is shorter. */
register volatile uint8_t *chips __asm__("a5");
#define CHIP16(offset) (*(volatile uint16_t *)(chips + (offset)))
#define CHIP32(offset) (*(volatile uint32_t *)(chips + (offset)))
#define CIA_A(index) (*(volatile uint8_t *)(0xbfe001 + 256 * (index)))

enum {
  DMACONR = 0x002, JOY1DAT = 0x00c, INTREQR = 0x01e, BLTCON = 0x040, BLTAFWM = 0x044,
  BLTCPT = 0x048, BLTAPT = 0x050, BLTAPTL = 0x052, BLTDPT = 0x054, BLTSIZE = 0x058,
  BLTCMOD = 0x060, BLTBMOD = 0x062, BLTAMOD = 0x064, BLTDMOD = 0x066, BLTBDAT = 0x072,
  BLTADAT = 0x074, COP1LC = 0x080, DIWSTRT = 0x08e, DIWSTOP = 0x090, DDFSTRT = 0x092,
  DDFSTOP = 0x094, DMACON = 0x096, INTREQ = 0x09c, BPLPT = 0x0e0, BPLCON0 = 0x100,
  BPLCON1 = 0x102, BPL1MOD = 0x108, BPL2MOD = 0x10a, COLOR = 0x180
};
enum { VERTICAL_BLANK = 0x20 };

/* For BLTCON: the channels in use, how they combine, and the mode. */
#define BLIT_ZERO 0x01000000  /* D = 0 */
#define BLIT_FILL 0x09f00012  /* D = A, filled between pairs of bits from right to left */
#define BLIT_SET 0x0bfa0000   /* D = C or A */
#define BLIT_UNSET 0x0b0a0000 /* D = C and not A */

/* A row of a page has all its planes, one after another, so one blit clears or fills them all. */
#define PLANES (SCREEN_COLORS > 16 ? 5 : SCREEN_COLORS > 8 ? 4 : SCREEN_COLORS > 4 ? 3 : 2)
enum { PAGES = 3, PLANE_BYTES = SCREEN_WIDTH / 8, ROW_BYTES = PLANES * PLANE_BYTES };

/* The copper writes a value to a register, or waits for a line of the display. */
typedef struct {
  uint16_t place, value;
} Copper;

typedef struct {
  volatile Copper colors[SCREEN_COLORS], display[2 * PLANES + 16];
  Box drawn;
  Short has_old_colors;
  uint8_t *pixels;
} Page;

static Page pages[PAGES], *hidden;
static uint8_t *pixels; /* Of the hidden page. */
static uint16_t colors[SCREEN_COLORS];
static Short bar_rows;
static uint8_t stencil[SCREEN_HEIGHT][PLANE_BYTES] __attribute__((aligned(2)));

/* In edges.s. */
void outline_polygon(const Point *points, const uint16_t *corners, Short count, void *plane, Box *box);
void blit_edge(int x0, int y0, int x1, int y1, int change, uint8_t *page, int row_bytes);
void blit_strokes(const uint16_t *strokes, uint8_t *page, int row_bytes);
Short clear_rows(uint8_t *end, int rows, int planes);

static inline void wait_for_blitter(void) {
  __asm__ volatile("1: btst #6,2(%%a5); bne.s 1b" : : : "memory", "cc");
}

/* The first and the last word of a row that a box touches. An edge's dots are to the left of it. */
static inline Short first_word(const Box *box) { return box->left > 0 ? (box->left - 1) >> 4 : 0; }
static inline Short last_word(const Box *box) { return (box->right - 1) >> 4; }

/* The display fetches only what was drawn, which leaves more of the memory's time to the blitter. */
static void aim_display(Page *page) {
  enum { FIRST_LINE = 0x2c, LAST_LINE_OF_8_BITS = 255, NO_PLANES = 0x200 };
  Box box = page->drawn;
  if (box.left >= box.right || box.top >= box.bottom) box = (Box){0, 0, 32, 1};
  const Short top = clamp(box.top, 0, LAST_LINE_OF_8_BITS - FIRST_LINE - 1);
  const Short last = clamp(last_word(&box), 1, PLANE_BYTES), first = clamp(first_word(&box), 0, last - 1);
  volatile uint16_t *list = &page->display[0].place;
  uintptr_t address = (uintptr_t)page->pixels + multiply(top, ROW_BYTES) + 2 * first;
  for (Short plane = 0; plane < PLANES; plane++, address += PLANE_BYTES) {
    *list++ = BPLPT + 4 * plane, *list++ = address >> 16;
    *list++ = BPLPT + 4 * plane + 2, *list++ = address;
  }
  *list++ = DDFSTRT, *list++ = 0x38 + 8 * first;
  *list++ = DDFSTOP, *list++ = 0x38 + 8 * last;
  *list++ = BPL1MOD, *list++ = ROW_BYTES - 2 * (last + 1 - first);
  *list++ = BPL2MOD, *list++ = ROW_BYTES - 2 * (last + 1 - first);
  if (bar_rows > 0) {
    *list++ = COLOR, *list++ = 0;
    *list++ = (FIRST_LINE + bar_rows) << 8 | 0x07, *list++ = 0xfffe;
    *list++ = COLOR, *list++ = colors[0];
  }
  *list++ = (FIRST_LINE + top) << 8 | 0x07, *list++ = 0xfffe;
  *list++ = BPLCON0, *list++ = PLANES << 12 | NO_PLANES;
  const Short ends_low = FIRST_LINE + box.bottom > LAST_LINE_OF_8_BITS;
  if (ends_low) *list++ = 0xffdf, *list++ = 0xfffe;
  *list++ = (FIRST_LINE + box.bottom) << 8 | 0x07, *list++ = 0xfffe;
  *list++ = BPLCON0, *list++ = NO_PLANES;
  if (bar_rows > 0) {
    const Short line = FIRST_LINE + SCREEN_HEIGHT - bar_rows;
    if (line > LAST_LINE_OF_8_BITS && !ends_low) *list++ = 0xffdf, *list++ = 0xfffe;
    *list++ = line << 8 | 0x07, *list++ = 0xfffe;
    *list++ = COLOR, *list++ = 0;
  }
  *list++ = 0xffff, *list = 0xfffe;
}

void show_only_rows(Short rows) { bar_rows = (SCREEN_HEIGHT - rows) / 2; }

void open_screen(void) {
  static uint8_t memory[PAGES][SCREEN_HEIGHT * ROW_BYTES] __attribute__((aligned(2)));
  /* At the top of every picture, the copper sets a page's colors, and points the display at it. */
  for (Short i = 0; i < PAGES; i++) {
    pages[i].pixels = memory[i];
    for (Short color = 0; color < SCREEN_COLORS; color++) {
      pages[i].colors[color].place = COLOR + 2 * color;
    }
    aim_display(&pages[i]);
  }
  hidden = pages;
  pixels = hidden->pixels;
  CHIP32(BPLCON1) = 0;
  CHIP16(DIWSTRT) = 0x2c81;
  CHIP16(DIWSTOP) = 0x2cc1;
  CHIP32(BLTAFWM) = 0xffffffff;
  CHIP32(COP1LC) = (uintptr_t)pages[PAGES - 1].colors;
  CHIP16(INTREQ) = VERTICAL_BLANK;
  while (!(CHIP16(INTREQR) & VERTICAL_BLANK)) {}
  CHIP16(DMACON) = 0x87c0; /* Planes, copper and blitter, which goes before the processor. */
  CHIP16(BLTBDAT) = 0xffff;
  CIA_A(15) &= 0x7f;
  CIA_A(8) = 0; /* Starts the counter of pictures. */
}

void set_color(Short index, Short red, Short green, Short blue) {
  colors[index] = red << 8 | green << 4 | blue;
  for (Short i = 0; i < PAGES; i++) pages[i].has_old_colors = 1;
}

/* Clears or fills the words that a box touches, in all planes, from the last word back. */
static void blit_box(const Box *box, uint32_t control) {
  if (box->left >= box->right) return;
  const Short last = last_word(box), words = last + 1 - first_word(box);
  for (Short bottom = box->bottom, rows; bottom > box->top; bottom -= rows) {
    rows = clamp(bottom - box->top, 0, 1024 / PLANES);
    const uint8_t *end = pixels + multiply(bottom, ROW_BYTES) - PLANE_BYTES + 2 * last;
    wait_for_blitter();
    CHIP32(BLTCON) = control | 2;
    CHIP16(BLTAMOD) = PLANE_BYTES - 2 * words;
    CHIP16(BLTDMOD) = PLANE_BYTES - 2 * words;
    CHIP32(BLTAPT) = (uintptr_t)end;
    CHIP32(BLTDPT) = (uintptr_t)end;
    CHIP16(BLTSIZE) = (unsigned)(rows * PLANES) << 6 | words;
  }
}

void draw_edge(Short x0, Short y0, Short x1, Short y1, Short change) {
  blit_edge(x0, y0, x1, y1, change, pixels, ROW_BYTES);
}

void fill_between_edges(const Box *box) { blit_box(box, BLIT_FILL); }

/* Outlines it in the stencil, fills that, stamps it into each plane, and clears it again. */
void fill_polygon(const Point *points, const uint16_t *corners, Short count, Short color) {
  Box box;
  outline_polygon(points, corners, count, stencil, &box);
  const Short rows = box.bottom - box.top;
  if (rows == 0) return;
  const Short first = box.left >> 4, words = (box.right >> 4) - first + 1;
  const uint16_t size = (unsigned)rows << 6 | words, gap = PLANE_BYTES - 2 * words;
  const uint8_t *shape = stencil[0] + multiply(box.top, PLANE_BYTES) + 2 * first;
  const uint8_t *end = shape + (Short)multiply(rows, PLANE_BYTES) - (Short)gap - 2;
  wait_for_blitter();
  CHIP32(BLTCON) = BLIT_FILL;
  CHIP16(BLTAMOD) = gap;
  CHIP16(BLTDMOD) = gap;
  CHIP32(BLTAPT) = (uintptr_t)end;
  CHIP32(BLTDPT) = (uintptr_t)end;
  CHIP16(BLTSIZE) = size;
  uint8_t *target = pixels + multiply(box.top, ROW_BYTES) + 2 * first;
  wait_for_blitter();
  CHIP16(BLTCMOD) = gap + ROW_BYTES - PLANE_BYTES;
  CHIP16(BLTDMOD) = gap + ROW_BYTES - PLANE_BYTES;
#pragma GCC unroll 5
  for (Short plane = 0; plane < PLANES; plane++, target += PLANE_BYTES) {
    const uint32_t control = color & 1 << plane ? BLIT_SET : BLIT_UNSET;
    wait_for_blitter();
    CHIP32(BLTCON) = control;
    CHIP32(BLTAPT) = (uintptr_t)shape;
    CHIP32(BLTCPT) = (uintptr_t)target;
    CHIP32(BLTDPT) = (uintptr_t)target;
    CHIP16(BLTSIZE) = size;
  }
  wait_for_blitter();
  CHIP32(BLTCON) = BLIT_ZERO;
  CHIP16(BLTDMOD) = gap;
  CHIP32(BLTDPT) = (uintptr_t)shape;
  CHIP16(BLTSIZE) = size;
}

void fill_span(Short y, Short left, Short right, Short color) {
  static const uint16_t corners[] = {0, 1, 2, 3};
  fill_polygon((Point[]){{left, y}, {left, y + 1}, {right, y + 1}, {right, y}}, corners, 4, color);
}

/* A fill leaves every third cycle of the memory free, and in those the processor clears rows. */
static void clear_while_blitter_is_busy(Page *page) {
  uint8_t *end = page->pixels + multiply(page->drawn.bottom, ROW_BYTES);
  page->drawn.bottom -= clear_rows(end, page->drawn.bottom - page->drawn.top, PLANES);
}

void flip_pages(const Box *drawn) {
  Page *next = hidden == pages + PAGES - 1 ? pages : hidden + 1;
  for (Short i = 0; hidden->has_old_colors && i < SCREEN_COLORS; i++) {
    hidden->colors[i].value = colors[i];
  }
  hidden->has_old_colors = 0;
  hidden->drawn = *drawn;
  aim_display(hidden);
  while (!(CHIP16(INTREQR) & VERTICAL_BLANK)) {} /* Until the next page is off the screen. */
  clear_while_blitter_is_busy(next);
  wait_for_blitter();
  CHIP32(COP1LC) = (uintptr_t)hidden->colors;
  CHIP16(INTREQ) = VERTICAL_BLANK;
  hidden = next;
  pixels = hidden->pixels;
  blit_box(&hidden->drawn, BLIT_ZERO); /* It goes on while the next frame is projected. */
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

#ifdef FILM_FRAMES
__asm__(".section .rodata; .balign 4; film: .incbin \"film.bin\"; .text");
extern const uint16_t film[];
static const uint16_t *film_place;

void draw_strokes(const uint16_t *strokes, const Box *box) {
  blit_strokes(strokes, pixels, ROW_BYTES);
  fill_between_edges(box);
}

void rewind_film(void) { film_place = film; }

const uint16_t *read_film(Short words) { return (film_place += words) - words; }
#endif
