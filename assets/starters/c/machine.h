/* All that the program needs of a machine.
 * The Makefile defines SCREEN_WIDTH, SCREEN_HEIGHT and TICKS_PER_SECOND. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stdint.h>

enum { PAD_LEFT = 1, PAD_RIGHT = 2, PAD_UP = 4, PAD_DOWN = 8, PAD_FIRE = 16, PAD_QUIT = 32 };

/* The pixels of one row, from left up to but not including right. */
typedef struct { int16_t left, right; } Span;

void open_screen(const uint8_t palette[][3], int colors);

/* Fills the hidden page's rows from top up to but not including bottom. Row y has spans[y]. */
void fill_rows(const Span *spans, int top, int bottom, int color);

/* Shows the hidden page, and clears the other. */
void flip_pages(void);

/* The buttons that are down. */
int read_pad(void);

/* Counts up, and wraps. */
uint16_t read_ticks(void);

#endif
