/* The Game Boy Advance in mode 4: two pages, with a byte for each pixel. */
#include "model.h"
#include "sides.h"

#define IO16(offset) (*(volatile uint16_t *)(0x04000000 + (offset)))
#define DISPCNT IO16(0x000)
#define DISPSTAT IO16(0x004)
#define VCOUNT IO16(0x006)
#define TIMER_COUNT(n) IO16(0x100 + 4 * (n))
#define TIMER_CONTROL(n) IO16(0x102 + 4 * (n))
#define KEYINPUT IO16(0x130)
#define REQUESTS IO16(0x202)
#define WAITCNT IO16(0x204)
#define PALETTE ((volatile uint16_t *)0x05000000)

enum { MODE_4 = 0x0404, SECOND_PAGE = 0x0010, PAGE_DISTANCE = 0xa000 };
enum { WATCH_FIRST_ROW = 0x0020, SAW_FIRST_ROW = 0x0004 };

static uintptr_t hidden_page = 0x06000000 + PAGE_DISTANCE;
static uint16_t colors[SCREEN_COLORS];
static int has_new_colors;

void open_screen(void) {
  WAITCNT = 0x4317; /* The usual speed of a cartridge, where the model stays. */
  /* Timer 2 counts 16384 a second, and timer 3 counts its overflows. */
  TIMER_COUNT(2) = 65536 - 16384 / TICKS_PER_SECOND;
  TIMER_CONTROL(3) = 0x84;
  TIMER_CONTROL(2) = 0x83;
  DISPSTAT = WATCH_FIRST_ROW;
  DISPCNT = MODE_4;
}

void set_color(int index, int red, int green, int blue) {
  colors[index] = red | green << 5 | blue << 10;
  has_new_colors = 1;
}

/* Each side counts pixels from the start of the page, so one sum takes it to the next row. Video
 * memory takes no single bytes, so a lone pixel is merged with its neighbor. The pairs between are
 * written by a jump into a row of stores, after a loop for each 32 pixels. */
static inline void fill_rows(int top, int bottom, Side *left, Side *right, int color) {
  enum { ROW = SCREEN_WIDTH << 16 };
  uint32_t from = left->x + top * (uint32_t)ROW, to = right->x + top * (uint32_t)ROW;
  uint32_t at, count, scratch, rows = bottom - top;
  __asm__ volatile(
      "1: mov    %[at], %[from], lsr #16\n"
      "   rsbs   %[count], %[at], %[to], lsr #16\n"
      "   ble    4f\n"
      "   add    %[at], %[at], %[page]\n"
      "   tst    %[to], #0x10000\n"
      "   ldrneb %[scratch], [%[at], %[count]]\n"
      "   movne  %[scratch], %[scratch], lsl #8\n"
      "   orrne  %[scratch], %[scratch], %[color], lsr #24\n"
      "   subne  %[count], %[count], #1\n"
      "   strneh %[scratch], [%[at], %[count]]\n"
      "   tst    %[at], #1\n"
      "   ldrneb %[scratch], [%[at], #-1]!\n"
      "   orrne  %[scratch], %[scratch], %[color], lsl #8\n"
      "   strneh %[scratch], [%[at]], #2\n"
      "2: rsbs   %[scratch], %[count], #33\n"
      "   movlt  %[scratch], #0\n"
      "   bic    %[scratch], %[scratch], #1\n"
      "   add    pc, pc, %[scratch], lsl #1\n"
      "   nop\n"
      "   .rept  16\n"
      "   strh   %[color], [%[at]], #2\n"
      "   .endr\n"
      "   sublt  %[count], %[count], #32\n"
      "   blt    2b\n"
      "4: add    %[from], %[from], %[from_step]\n"
      "   add    %[to], %[to], %[to_step]\n"
      "   subs   %[rows], %[rows], #1\n"
      "   bne    1b\n"
      : [from] "+r"(from), [to] "+r"(to), [rows] "+r"(rows), [at] "=&r"(at), [count] "=&r"(count),
        [scratch] "=&r"(scratch)
      : [from_step] "r"(left->step + ROW), [to_step] "r"(right->step + ROW),
        [color] "r"(color * 0x01010101U), [page] "r"(hidden_page)
      : "cc", "memory");
  left->x = from - bottom * (uint32_t)ROW;
  right->x = to - bottom * (uint32_t)ROW;
}

void fill_polygon(const Point *points, const uint16_t *corners, int count, int color) {
  walk_sides(points, corners, count, color);
}

void fill_span(int y, int left, int right, int color) {
  fill_rows(y, y + 1, &(Side){.x = left << 16}, &(Side){.x = right << 16}, color);
}

/* 16 pixels at a time. */
static void clear_box(const Box *box) {
  const int left = box->left & ~15, count = (box->right - left + 15) >> 4;
  if (count <= 0) return;
  register uint32_t a __asm__("r4") = 0, b __asm__("r5") = 0;
  register uint32_t c __asm__("r6") = 0, d __asm__("r7") = 0;
  for (int y = box->top; y < box->bottom; y++) {
    uintptr_t at = hidden_page + y * SCREEN_WIDTH + left;
    __asm__ volatile("add pc, pc, %1, lsl #2\n nop\n .rept 15\n stmia %0!, {r4-r7}\n .endr"
                     : "+r"(at)
                     : "r"(15 - count), "r"(a), "r"(b), "r"(c), "r"(d)
                     : "memory");
  }
}

/* Any time in the vertical blank will do, so a frame that is a little late is not lost. */
void flip_pages(const Box *drawn) {
  static Box shown;
  while (!(REQUESTS & SAW_FIRST_ROW)) {}
  while (VCOUNT < SCREEN_HEIGHT) {}
  REQUESTS = SAW_FIRST_ROW;
  DISPCNT ^= SECOND_PAGE;
  for (int i = 0; has_new_colors && i < SCREEN_COLORS; i++) PALETTE[i] = colors[i];
  has_new_colors = 0;
  hidden_page ^= PAGE_DISTANCE;
  clear_box(&shown);
  shown = *drawn;
}

int read_pad(void) {
  const int down = ~KEYINPUT;
  return (down & 0x20 ? PAD_LEFT : 0) | (down & 0x10 ? PAD_RIGHT : 0) | (down & 0x40 ? PAD_UP : 0) |
         (down & 0x80 ? PAD_DOWN : 0) | (down & 0x01 ? PAD_FIRE : 0);
}

uint16_t read_ticks(void) { return TIMER_COUNT(3); }

#ifdef FILM_FRAMES
__asm__(".section .rodata; .balign 4; film: .incbin \"film.bin\"; .text");
extern const uint16_t film[];
static const uint16_t *film_place;

void rewind_film(void) { film_place = film; }

const uint16_t *read_film(int words) { return (film_place += words) - words; }
#endif
