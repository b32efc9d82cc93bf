/* A frame of a film is a list of strokes, from the top down. A stroke is a row of edges that lead
 * downward. A pixel's color is the exclusive or of the changes of all edges to the right of it. */
#ifndef STROKES_H
#define STROKES_H

#include "machine.h"

void draw_strokes(const uint16_t *word, const Box *box);

#endif
