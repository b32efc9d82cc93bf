/* Plays a clip's keys, carries the dots with their bones, and projects them. */
#include "pipeline.h"

Vector viewed[MOST_DOTS] SLOW_IF_LARGE;
Point points[MOST_DOTS + MOST_CUT_CORNERS];
uint8_t outcodes[MOST_DOTS] SLOW_IF_LARGE;
Transform bone_poses[MOST_BONES] SLOW_IF_LARGE;

static Transform bone_views[MOST_BONES] SLOW_IF_LARGE;

/* The two keys of a track around a frame, and how far it is from one to the other. */
typedef struct {
  Track before, after;
  Short share;
} Blend;

static inline Blend find_keys(Track key, Short vectors, Short frame) {
  const Short size = 1 + 3 * vectors;
  while (*key < frame) key += size;
  if (*key == frame || frame == 0) return (Blend){key + 1, key + 1, 0};
  const Track before = key - size;
  return (Blend){before + 1, key + 1, divide(multiply(frame - *before, ONE), *key - *before)};
}

static inline Short next_value(Blend *blend) {
  return whole(multiply(*blend->before++, ONE - blend->share) +
               multiply(*blend->after++, blend->share));
}

static void next_vector(Blend *blend, Vector *vector) {
  vector->x = next_value(blend);
  vector->y = next_value(blend);
  vector->z = next_value(blend);
}

static void pose_bones(const Sight *sight) {
  Transform view = sight->view;
  if (sight->size != ONE) {
    const Short size = sight->size;
    combine(&sight->view, &(Transform){{size, 0, 0}, {0, size, 0}, {0, 0, size}, {0, 0, 0}}, &view);
  }
  for (Short i = 0; i < sight->model->bone_count; i++) {
    if (!sight->clip->bones) {
      bone_views[i] = view;
      continue;
    }
    Transform *pose = &bone_poses[i];
    Blend blend = find_keys(sight->clip->bones[i], 4, sight->frame);
    next_vector(&blend, &pose->x);
    next_vector(&blend, &pose->y);
    next_vector(&blend, &pose->z);
    next_vector(&blend, &pose->move);
    combine(&view, pose, &bone_views[i]);
  }
}

/* One coordinate at a time, so that a row of the matrix stays in registers. */
static void carry_along(const Vector *dot, Short count, const Vector *row, Short move,
                        int16_t *to) {
  const Short x = row->x, y = row->y, z = row->z;
  const int32_t start = multiply(move, ONE) + ONE / 2;
  for (const Vector *end = dot + count; dot != end; dot++) {
    *to = over_one(start + multiply(x, dot->x) + multiply(y, dot->y) + multiply(z, dot->z));
    to = (int16_t *)((char *)to + sizeof(Vector));
  }
}

static void carry_by_bone(const Vector *dots, Short count, const Transform *bone, Vector *to) {
  carry_along(dots, count, &bone->x, bone->move.x, &to->x);
  carry_along(dots, count, &bone->y, bone->move.y, &to->y);
  carry_along(dots, count, &bone->z, bone->move.z, &to->z);
}

/* Returns the next dot's weights. */
static const Weight *carry_by_weights(const Vector *dot, const Weight *weight, Vector *to) {
  int32_t x = 0, y = 0, z = 0;
  for (Short left = ONE; left > 0; weight++) {
    const Transform *bone = &bone_views[weight->bone];
    const Short share = weight->share;
    x += multiply(whole(reach(dot, &bone->x)) + bone->move.x, share);
    y += multiply(whole(reach(dot, &bone->y)) + bone->move.y, share);
    z += multiply(whole(reach(dot, &bone->z)) + bone->move.z, share);
    left -= share;
  }
  *to = (Vector){whole(x), whole(y), whole(z)};
  return weight;
}

/* Returns the count of dots. */
static Short carry_dots(const Sight *sight) {
  const Model *model = sight->model;
  Short done = 0;
  for (Short i = 0; i < model->bone_count; i++) {
    carry_by_bone(model->dots + done, model->dots_of_bones[i], &bone_views[i], viewed + done);
    done += model->dots_of_bones[i];
  }
  const Weight *weight = model->weights;
  for (Short i = model->shaped_dots; i < model->weighted_dots; i++, done++) {
    weight = carry_by_weights(&model->dots[done], weight, &viewed[done]);
  }
  if (model->shaped_dots == 0) return done;
  Blend blend = find_keys(sight->clip->shape, model->shaped_dots, sight->frame);
  for (Short i = 0; i < model->shaped_dots; i++, done++) {
    Vector dot;
    next_vector(&blend, &dot);
    weight = carry_by_weights(&dot, weight, &viewed[done]);
  }
  return done;
}

static void project_whole(Short count) {
  const Short focal = focal_length;
  Point *point = points;
  for (const Vector *dot = viewed, *end = dot + count; dot != end; dot++) {
    const Short depth = -dot->z;
    *point++ = screen_point(divide(multiply(dot->x, focal), depth),
                            divide(multiply(dot->y, focal), depth));
  }
}

/* A dot that is off the screen gets an outcode, and the nearest point on the border. Returns the
 * bits of all outcodes. */
static Short project_cut(Short count) {
  enum { WIDE = SCREEN_WIDTH * 8, HIGH = SCREEN_HEIGHT * 8 };
  Short all = 0;
  for (Short i = 0; i < count; i++) {
    const Short depth = -viewed[i].z;
    Short code = 0, x = 0, y = 0;
    if (depth < NEAR) {
      code = 1 << NEAR_PLANE;
    } else {
      const int32_t across = multiply(viewed[i].x, focal_length), wide = multiply(depth, WIDE);
      const int32_t up = multiply(viewed[i].y, focal_length), high = multiply(depth, HIGH);
      if (magnitude(across) < wide) {
        x = divide(across, depth);
      } else {
        x = across < 0 ? -WIDE : WIDE;
        code = across < 0 ? 1 << LEFT_PLANE : 1 << RIGHT_PLANE;
      }
      if (magnitude(up) < high) {
        y = divide(up, depth);
      } else {
        y = up < 0 ? -HIGH : HIGH;
        code |= up < 0 ? 1 << BOTTOM_PLANE : 1 << TOP_PLANE;
      }
    }
    points[i] = screen_point(x, y);
    all |= outcodes[i] = code;
  }
  return all;
}

Box project_dots(const Sight *sight) {
  pose_bones(sight);
  const Short count = carry_dots(sight);
  if (!sight->is_cut) {
    project_whole(count);
  } else if (project_cut(count) & 1 << NEAR_PLANE) {
    return (Box){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
  }
  Short left = points[0].x, right = left, top = points[0].y, bottom = top;
  for (const Point *point = points, *end = point + count; point != end; point++) {
    if (point->x < left) left = point->x;
    if (point->x > right) right = point->x;
    if (point->y < top) top = point->y;
    if (point->y > bottom) bottom = point->y;
  }
  /* With room for the width of a line, and for how a cut is rounded. */
  return (Box){clamp((left >> FINE_BITS) - 2, 0, SCREEN_WIDTH),
               clamp((top >> FINE_BITS) - 2, 0, SCREEN_HEIGHT),
               clamp((right >> FINE_BITS) + 3, 0, SCREEN_WIDTH),
               clamp((bottom >> FINE_BITS) + 3, 0, SCREEN_HEIGHT)};
}
