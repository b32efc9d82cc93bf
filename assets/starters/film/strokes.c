#include "strokes.h"
#include "model.h"

#ifndef HAS_BLITTER /* A blitter has its own way. */

/* A stroke starts with its x, and the rows since the start of the stroke before. */
enum { START_X_SHIFT = 7, START_ROWS = 127, ONLY_ROWS = 510, END_OF_STROKES = 511 };

typedef struct {
  Short across, down, change, is_last;
} Step;

/* Returns the word after it. */
static inline const uint16_t *read_step(const uint16_t *word, Step *step) {
  const unsigned first = *word++;
  step->is_last = (int16_t)first < 0;
  if (first & 0x7c00) {
    step->down = first >> 10 & 31;
    step->across = (Short)(first >> 4 & 63) - 32;
    step->change = first & 15;
  } else {
    step->across = (Short)(first & 1023) - 512;
    step->down = (*word >> 8) + 1;
    step->change = *word++ & 255;
  }
  return word;
}

/* Row by row, with a list of the strokes that cross the row, from right to left. */
typedef struct Stroke {
  struct Stroke *next;
  int32_t x, slope; /* At the center of the row, with 16 fraction bits. */
  Short change, bottom, end_x;
  const uint16_t *steps; /* Null after the last. */
} Stroke;

static void take_step(Stroke *stroke) {
  Step step;
  const uint16_t *after = read_step(stroke->steps, &step);
  stroke->steps = step.is_last ? 0 : after;
  stroke->slope = divide(step.across * 65536, step.down);
  stroke->x = stroke->end_x * 65536 + stroke->slope / 2 + 0x7fff;
  stroke->change = step.change;
  stroke->bottom += step.down;
  stroke->end_x += step.across;
}

static const uint16_t *skip_steps(const uint16_t *word) {
  Step step;
  do word = read_step(word, &step);
  while (!step.is_last);
  return word;
}

static inline void insert(Stroke **link, Stroke *stroke) {
  while (*link && (*link)->x > stroke->x) link = &(*link)->next;
  stroke->next = *link;
  *link = stroke;
}

static void fill_row(const Stroke *stroke, Short y) {
  for (Short color = 0; stroke; stroke = stroke->next) {
    color ^= stroke->change;
    const Short left = stroke->next ? stroke->next->x >> 16 : 0, right = stroke->x >> 16;
    if (color != 0 && left < right) fill_span(y, left, right, color);
  }
}

/* Takes the strokes on to row y. Those that have ended join the spare ones. */
static void advance(Stroke **active, Stroke **spare, Short y) {
  int32_t before = INT32_MAX;
  for (Stroke **link = active, *stroke; (stroke = *link) != 0;) {
    if (stroke->bottom > y) {
      stroke->x += stroke->slope;
    } else if (stroke->steps) {
      take_step(stroke);
    } else {
      *link = stroke->next;
      stroke->next = *spare;
      *spare = stroke;
      continue;
    }
    if (stroke->x <= before) {
      before = stroke->x;
      link = &stroke->next;
    } else {
      *link = stroke->next;
      insert(active, stroke);
    }
  }
}

void draw_strokes(const uint16_t *word, const Box *box) {
  static Stroke pool[FILM_MOST_STROKES];
  Stroke *active = 0, *spare = 0, *unused = pool;
  for (Short y = box->top, top = 0; y < box->bottom; y++) {
    advance(&active, &spare, y);
    for (Short x;
         (x = *word >> START_X_SHIFT) != END_OF_STROKES && top + (*word & START_ROWS) <= y;) {
      top += *word++ & START_ROWS;
      if (x == ONLY_ROWS) continue;
      Stroke *stroke = spare ? spare : unused++;
      if (spare) spare = spare->next;
      stroke->bottom = y;
      stroke->end_x = x;
      stroke->steps = word;
      take_step(stroke);
      insert(&active, stroke);
      word = skip_steps(word);
    }
    fill_row(active, y);
  }
}

#endif
