/* Comes between a program and its machine's flip_pages. After COUNTED_TICKS it stops the program,
 * and shows a mark, the frames and the ticks as three rows of 16 bits, side by side. */
#include "model.h"

enum { FIRST_COUNTED = 3, MARK = 0xa5c3 };

void flip_uncounted(const Box *drawn);

static void show_bits(int first, uint16_t number) {
  for (int left = 8 + 4 * first; number > 0; number >>= 1, left += 4) {
    for (int y = 8; y < 16 && number & 1; y++) fill_span(y, left, left + 4, 1);
  }
}

void flip_pages(const Box *drawn) {
  static uint16_t frames, start;
  flip_uncounted(drawn);
  if (++frames <= FIRST_COUNTED) start = read_ticks();
  const uint16_t ticks = read_ticks() - start;
  if (ticks < COUNTED_TICKS) return;
#ifdef HAS_BLITTER
  show_only_rows(SCREEN_HEIGHT);
#endif
  set_color(0, 0, 0, 0);
  set_color(1, 15, 15, 15);
  for (;;) {
    show_bits(0, MARK);
    show_bits(16, frames - FIRST_COUNTED);
    show_bits(32, ticks);
    flip_uncounted(&(Box){0, 8, SCREEN_WIDTH, 16});
  }
}
