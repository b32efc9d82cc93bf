/* Stands in for main.c. It draws one whole turn in FRAMES frames, through all the poses, and then
 * shows how many ticks that took: each is one lit pixel. */
#include "machine.h"
#include "model.h"

enum { FRAMES = 32, BAR = 128 };

int main(void) {
  static Span spans[SCREEN_HEIGHT];
  static const uint8_t palette[2][3] = {{0, 0, 0}, {15, 15, 15}};
  open_screen(palette, 2);
  flip_pages();
  const uint16_t start = read_ticks();
  for (int i = 0, pose = 0; i < FRAMES; i++) {
    draw_model(pose, i * (65536L / FRAMES), DEGREES(22));
    flip_pages();
    if (++pose == MODEL_FRAMES) pose = 0;
  }
  int ticks = (uint16_t)(read_ticks() - start), bottom = 8;
  for (; ticks > 0; ticks -= BAR) spans[bottom++] = (Span){8, 8 + (ticks < BAR ? ticks : BAR)};
  for (;;) {
    fill_rows(spans, 8, bottom, 1);
    flip_pages();
  }
}
