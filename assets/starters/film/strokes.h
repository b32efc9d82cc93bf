/* A frame of a film is a list of strokes, from the top down. A stroke is a row of edges that lead
 * downward. A pixel's color is the exclusive or of the changes of all edges to the right of it. */
#ifndef STROKES_H
#define STROKES_H

#include "machine.h"

/* A stroke starts with its x, and the rows since the start of the stroke before. */
enum { START_X_SHIFT = 7, START_ROWS = 127, ONLY_ROWS = 510, END_OF_STROKES = 511 };

typedef struct {
  int across, down, change, is_last;
} Step;

/* Returns the word after it. */
static inline const uint16_t *read_step(const uint16_t *word, Step *step) {
  const unsigned first = *word++;
  step->is_last = (int16_t)first < 0;
  if (first & 0x7c00) {
    step->down = first >> 10 & 31;
    step->across = (int)(first >> 4 & 63) - 32;
    step->change = first & 15;
  } else {
    step->across = (int)(first & 1023) - 512;
    step->down = (*word >> 8) + 1;
    step->change = *word++ & 255;
  }
  return word;
}

void draw_strokes(const uint16_t *word, const Box *box);

#endif
