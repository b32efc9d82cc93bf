/* A hill must come before what stands on it, but after what lies behind it. So a polygon of it that
 * is wholly nearer than the next few models is held back until they are drawn. */
#include "pipeline.h"

#if MOST_HELD > 0

/* For each polygon: its count and color, the place of the next in its list, and its points. */
enum { HEADER = 2 };
static Point held[MOST_HELD] SLOW;
static Short held_size, list_count;
static uint16_t in_order[MOST_CUT_CORNERS] SLOW;

static Sight *const *models;
static Short model_count;
static Short first_behind;                     /* For the last polygon, as the next is near it. */
static int16_t nearest_ends[MOST_SIGHTS] SLOW; /* Of a model, and all that come before it. */

void begin_hill(Sight *const *others, Short count) {
  models = others;
  model_count = first_behind = count;
  for (Short i = count - 1, nearest = 32767; i >= 0; i--) {
    const Short end = -others[i]->view.move.z - others[i]->radius;
    if (end < nearest) nearest = end;
    nearest_ends[i] = nearest;
  }
  for (Short i = 0; i < MOST_CUT_CORNERS; i++) in_order[i] = i;
}

void fill_held(Sight *sight) {
  if (sight->first_held < 0) return;
  for (Short at = sight->first_held; at >= 0; at = held[at + 1].x) {
    fill_polygon(&held[at + HEADER], in_order, held[at].x, held[at].y);
  }
  sight->first_held = -1;
  if (--list_count == 0) held_size = 0;
}

void fill_or_hold(const uint16_t *corners, Short count, Short color, Short depth) {
  while (first_behind < model_count && nearest_ends[first_behind] <= depth) first_behind++;
  while (first_behind > 0 && nearest_ends[first_behind - 1] > depth) first_behind--;
  if (first_behind == model_count) {
    fill_polygon(points, corners, count, color);
    return;
  }
  /* Without room, those that wait give up. They are the farther ones, and hide less. */
  for (Short i = model_count - 1; i >= 0 && held_size + HEADER + count > MOST_HELD; i--) {
    fill_held(models[i]);
  }
  Sight *behind = models[first_behind];
  if (behind->first_held < 0) {
    behind->first_held = held_size;
    list_count++;
  } else {
    held[behind->last_held + 1].x = held_size;
  }
  behind->last_held = held_size;
  held[held_size++] = (Point){count, color};
  held[held_size++].x = -1;
  for (Short i = 0; i < count; i++) held[held_size++] = points[corners[i]];
}

#endif
