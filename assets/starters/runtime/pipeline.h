/* What the renderer's own files share. A model goes through them in this order:
 *
 *   render.c    culls it, and sorts it among the others
 *   dots.c      poses and projects its dots
 *   polygons.c  orders, culls and shades its polygons
 *   clip.c      cuts those that leave the screen
 *   hills.c     holds those of a hill back, until what they hide is drawn
 */
#ifndef PIPELINE_H
#define PIPELINE_H

#include "model.h"

/* The GBA has only 32K of fast memory. */
#ifdef __arm__
#define SLOW __attribute__((section(".slow")))
#else
#define SLOW
#endif
#if MOST_DOTS > 600 || MOST_BONES > 32
#define SLOW_IF_LARGE SLOW
#else
#define SLOW_IF_LARGE
#endif

#ifndef MOST_SIGHTS
#define MOST_SIGHTS (SCENE_OBJECTS < 96 ? SCENE_OBJECTS + 32 : 128) /* The farthest give way. */
#endif

/* A model in this frame. */
typedef struct {
  const Model *model;
  const Clip *clip;
  Transform view; /* To the camera's axes, without the size. */
  int16_t size, frame, radius, is_cut, depth;
  int16_t first_held, last_held; /* The polygons of hills that come after it, or -1. */
} Sight;

/* The planes around what the camera sees. Bit n of an outcode is set behind plane n. */
enum { NEAR_PLANE, LEFT_PLANE, RIGHT_PLANE, TOP_PLANE, BOTTOM_PLANE, VIEW_PLANES };
extern Plane view_planes[VIEW_PLANES];
extern Short focal_length; /* In sixteenths of a pixel. */

/* Each dot in the camera's axes, and on the screen. Cuts add points after the dots. */
enum { MOST_CUT_CORNERS = MOST_CORNERS + 2 * VIEW_PLANES };
extern Vector viewed[MOST_DOTS];
extern Point points[MOST_DOTS + MOST_CUT_CORNERS];
extern uint8_t outcodes[MOST_DOTS];

extern Transform bone_poses[MOST_BONES]; /* In the model's axes. */

/* Fills the arrays above, and returns the pixels that the model may touch. */
Box project_dots(const Sight *sight);

/* `is_clear` says that nothing has been drawn in the model's box. */
void draw_polygons(const Sight *sight, const Box *box, Short is_clear);

/* Writes the corners of what is on the screen to `kept`, and returns their count. */
Short clip_polygon(const uint16_t *corners, Short count, uint16_t *kept);

/* Call it before a hill is drawn, with the models that are still to come, from near to far. */
void begin_hill(Sight *const *others, Short count);

/* Like fill_polygon, for a polygon of that hill. `depth` is that of its farthest corner. */
void fill_or_hold(const uint16_t *corners, Short count, Short color, Short depth);

/* Call it after each model. */
void fill_held(Sight *sight);

/* How far a vector reaches in a direction, times ONE. */
static inline int32_t reach(const Vector *a, const Vector *way) {
  return multiply(way->x, a->x) + multiply(way->y, a->y) + multiply(way->z, a->z);
}

static inline Short is_in_front(const Vector *point, const Plane *plane) {
  return reach(point, &plane->normal) > multiply(plane->distance, ONE);
}

Vector turned(const Transform *by, const Vector *vector);
void transpose(const Transform *from, Transform *to); /* It undoes a turn, and has no move. */
void combine(const Transform *second, const Transform *first, Transform *both);

/* From sixteenths of a pixel right of the center and above it. */
static inline Point screen_point(Short x, Short y) {
  enum { SHIFT = 4 - FINE_BITS, HALF = (1 << SHIFT) / 2 };
  return (Point){(SCREEN_WIDTH * 8 + HALF + x) >> SHIFT, (SCREEN_HEIGHT * 8 + HALF - y) >> SHIFT};
}

#endif
