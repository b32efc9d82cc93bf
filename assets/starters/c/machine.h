/* All that the program needs of a machine. The Makefile defines SCREEN_WIDTH, SCREEN_HEIGHT,
 * TICKS_PER_SECOND and FINE_BITS, and model.h defines SCREEN_COLORS. */
#ifndef MACHINE_H
#define MACHINE_H

#include "fixed.h"

enum { PAD_LEFT = 1, PAD_RIGHT = 2, PAD_UP = 4, PAD_DOWN = 8, PAD_FIRE = 16, PAD_QUIT = 32 };

/* A place on the screen, from its top left corner. A pixel is FINE steps wide. */
#define FINE (1 << FINE_BITS)
typedef struct {
  int16_t x, y;
} __attribute__((aligned(4))) Point;

/* The pixels from left and top, up to but not including right and bottom. */
typedef struct {
  int16_t left, top, right, bottom;
} Box;

void open_screen(void);

/* With as many bits as the machine has. It shows from the next flip on. Color 0 is the background.
 */
void set_color(Short index, Short red, Short green, Short blue);

/* Fills a convex polygon on the hidden page. Its corners are numbers of points, which run
 * counter-clockwise, and lie on the screen or on its border. */
void fill_polygon(const Point *points, const uint16_t *corners, Short count, Short color);

/* Fills one row of the hidden page, from left up to but not including right. */
void fill_span(Short y, Short left, Short right, Short color);

/* Shows the hidden page, and hands out a clear one. All that was drawn must lie in the box. */
void flip_pages(const Box *drawn);

/* The buttons that are down. */
int read_pad(void);

/* Counts up, and wraps. */
uint16_t read_ticks(void);

/* The next words of the film, or of its start. They stay in place until the next call. */
const uint16_t *read_film(Short words);
void rewind_film(void);

#ifdef HAS_BLITTER
/* The quickest way to draw shapes that do not overlap, onto a part of the page that is clear. Each
 * edge has the exclusive or of the colors on its two sides. Then one call fills between them all.
 */
void draw_edge(Short x0, Short y0, Short x1, Short y1, Short change);
void fill_between_edges(const Box *box);

/* Puts black bars above and below so many rows in the middle of the screen. */
void show_only_rows(Short rows);
#endif

#endif
