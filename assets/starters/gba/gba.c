/* The Game Boy Advance in mode 4: two pages, with a byte for each pixel. */
#include "model.h"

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

uintptr_t hidden_page = 0x06000000 + PAGE_DISTANCE; /* fill.s draws there. */
static uint16_t colors[SCREEN_COLORS];
static int has_new_colors;

void open_screen(void) {
  WAITCNT = 0x4317; /* The usual speed of a cartridge, where the model stays. */
  /* Timer 2 overflows once for each picture, and timer 3 counts that. */
  TIMER_COUNT(2) = 65536 - 280896 / 64;
  TIMER_CONTROL(3) = 0x84;
  TIMER_CONTROL(2) = 0x81;
  DISPSTAT = WATCH_FIRST_ROW;
  DISPCNT = MODE_4;
}

void set_color(int index, int red, int green, int blue) {
  colors[index] = red | green << 5 | blue << 10;
  has_new_colors = 1;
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
