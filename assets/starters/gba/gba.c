/* The Game Boy Advance in mode 4: two pages, with a byte for each pixel. */
#include "machine.h"

#define IO16(offset) (*(volatile uint16_t *)(0x04000000 + (offset)))
#define IO32(offset) (*(volatile uint32_t *)(0x04000000 + (offset)))
#define DISPCNT IO16(0x000)
#define VCOUNT IO16(0x006)
#define DMA3_SOURCE IO32(0x0d4)
#define DMA3_TARGET IO32(0x0d8)
#define DMA3_CONTROL IO32(0x0dc)
#define TIMER_COUNT(n) IO16(0x100 + 4 * (n))
#define TIMER_CONTROL(n) IO16(0x102 + 4 * (n))
#define KEYINPUT IO16(0x130)
#define WAITCNT IO16(0x204)
#define PALETTE ((volatile uint16_t *)0x05000000)

enum { MODE_4 = 0x0404, SECOND_PAGE = 0x0010, PAGE_DISTANCE = 0xa000 };

static uintptr_t hidden_page = 0x06000000 + PAGE_DISTANCE;

void open_screen(const uint8_t palette[][3], int colors) {
  WAITCNT = 0x4317; /* The usual speed of a cartridge, where the model stays. */
  for (int i = 0; i < colors; i++) {
    PALETTE[i] = palette[i][0] | palette[i][1] << 5 | palette[i][2] << 10;
  }
  /* Timer 2 counts 16384 a second, and timer 3 counts its overflows. */
  TIMER_COUNT(2) = 65536 - 16384 / TICKS_PER_SECOND;
  TIMER_CONTROL(3) = 0x84;
  TIMER_CONTROL(2) = 0x83;
  DISPCNT = MODE_4;
}

/* Video memory takes no single bytes, so a lone pixel is merged with its neighbor. */
void fill_rows(const Span *spans, int top, int bottom, int color) {
  uint16_t *row = (uint16_t *)hidden_page + top * (SCREEN_WIDTH / 2);
  for (int y = top; y < bottom; y++, row += SCREEN_WIDTH / 2) {
    const int left = spans[y].left, right = spans[y].right;
    if (left >= right) continue;
    uint16_t *pair = row + (left >> 1), *end = row + (right >> 1);
    if (left & 1) {
      *pair = (*pair & 0x00ff) | color << 8;
      pair++;
    }
    if (right & 1) *end = (*end & 0xff00) | color;
    while (pair < end) *pair++ = color * 0x0101;
  }
}

void flip_pages(void) {
  static volatile uint32_t black;
  while (VCOUNT >= SCREEN_HEIGHT) {}
  while (VCOUNT < SCREEN_HEIGHT) {}
  DISPCNT ^= SECOND_PAGE;
  hidden_page ^= PAGE_DISTANCE;
  DMA3_SOURCE = (uintptr_t)&black;
  DMA3_TARGET = hidden_page;
  DMA3_CONTROL = 0x85000000 | SCREEN_WIDTH * SCREEN_HEIGHT / 4; /* Words from a fixed source. */
}

int read_pad(void) {
  const int down = ~KEYINPUT;
  return (down & 0x20 ? PAD_LEFT : 0) | (down & 0x10 ? PAD_RIGHT : 0) | (down & 0x40 ? PAD_UP : 0) |
         (down & 0x80 ? PAD_DOWN : 0) | (down & 0x01 ? PAD_FIRE : 0);
}

uint16_t read_ticks(void) { return TIMER_COUNT(3); }
