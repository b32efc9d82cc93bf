/* Plays the film again and again. Its format is in ved's manual, on the page about films. */
#include "model.h"
#include "strokes.h"

enum { HEADER_ROWS = 10, HEADER_WORDS };

/* Returns the word after them. */
static const uint16_t *set_colors(const uint16_t *word) {
  for (int count = *word++; count > 0; count--, word += 2) {
    set_color(word[0] >> 8, word[0] & 255, word[1] >> 8, word[1] & 255);
  }
  return word;
}

int main(void) {
  open_screen();
  /* How early the next frame is, in ticks times FILM_RATE. */
  int ahead = 0;
  uint16_t time = read_ticks();
  for (;;) {
    rewind_film();
    const uint16_t *header = read_film(HEADER_WORDS);
#ifdef HAS_BLITTER
    show_only_rows(header[HEADER_ROWS]);
#else
    (void)header;
#endif
    for (unsigned frame = 0; frame < FILM_FRAMES; frame++) {
      if (read_pad() & PAD_QUIT) return 0;
      const uint16_t *word = set_colors(read_film(*read_film(1)));
      ahead += TICKS_PER_SECOND;
      /* A machine that has fallen behind leaves frames out, and so keeps the time. */
      const int is_late = ahead < -2 * TICKS_PER_SECOND;
      if (is_late) continue;
      const Box box = {word[0], word[1], word[2], word[3]};
      draw_strokes(word + 4, &box);
      do {
        for (const uint16_t now = read_ticks(); time != now; time++) ahead -= FILM_RATE;
      } while (ahead > FILM_RATE);
      flip_pages(&box);
    }
  }
}
