/* Walks down the two sides of a convex polygon, for a machine that fills row by row. A pixel
 * belongs to a polygon if its center does, so neighbors leave no crack. */
#ifndef SIDES_H
#define SIDES_H

#include "fixed.h"
#include "machine.h"

typedef struct {
  int32_t x, step; /* In pixels, with 16 fraction bits. */
  int bottom;      /* The row at which its edge ends. */
  const uint16_t *corner;
} Side;

/* The file that includes this one defines it. It fills some rows, and moves both sides past them. */
static inline void fill_rows(int top, int bottom, Side *left, Side *right, int color);

/* The first row whose center is at or past a place. */
static inline int row_from(int y) { return (y + FINE / 2 - 1) >> FINE_BITS; }

static inline int32_t slope(int across, int down) {
#ifdef __arm__
  return (int64_t)(across * 4) * reciprocals[down] >> 16;
#else
  return across * 65536 / down;
#endif
}

/* Goes on to the edge that crosses row y. `way` is 1 on the left side, and -1 on the right. */
static inline void next_edge(Side *side, int y, const Point *points, const uint16_t *first,
                             const uint16_t *last, int way) {
  const Point *from, *to = &points[*side->corner];
  do {
    from = to;
    side->corner = side->corner == (way > 0 ? last : first) ? (way > 0 ? first : last)
                                                            : side->corner + way;
    to = &points[*side->corner];
    side->bottom = row_from(to->y);
  } while (side->bottom <= y);
  side->step = slope(to->x - from->x, to->y - from->y);
  side->x = (from->x << (16 - FINE_BITS)) + 0x7fff +
            (side->step * (y * FINE + FINE / 2 - from->y) >> FINE_BITS);
}

static inline void walk_sides(const Point *points, const uint16_t *corners, int count, int color) {
  const uint16_t *last = corners + count - 1, *highest = last;
  int top = points[*last].y, bottom = top;
  for (const uint16_t *corner = corners; corner != last; corner++) {
    const int y = points[*corner].y;
    if (y < top) top = y, highest = corner;
    if (y > bottom) bottom = y;
  }
  int y = row_from(top);
  const int end = row_from(bottom);
  Side left = {0, 0, y, highest}, right = left;
  while (y < end) {
    if (left.bottom == y) next_edge(&left, y, points, corners, last, 1);
    if (right.bottom == y) next_edge(&right, y, points, corners, last, -1);
    const int stop = left.bottom < right.bottom ? left.bottom : right.bottom;
    fill_rows(y, stop, &left, &right, color);
    y = stop;
  }
}

#endif
