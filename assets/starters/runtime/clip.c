/* Cuts a polygon by each plane of the view in turn, as Sutherland and Hodgman do. Near the eye, one
 * unit can be many pixels, so corners have eight fraction bits here. */
#include "pipeline.h"

typedef struct {
  int32_t x, y, z;
  int32_t height; /* Over the plane at hand. */
  Short dot;      /* -1 if a cut made it. */
} Corner;

static inline int32_t fraction_of(int32_t a, Short fraction) {
  return multiply(a >> 14, fraction) + (multiply(a & (ONE - 1), fraction) >> 14);
}

/* Always from the inside, so that two polygons cut the edge between them alike. */
static void cut_edge(const Corner *in, const Corner *out, Corner *cut) {
  int32_t part = in->height, all = in->height - out->height;
  while (all > 32767) part >>= 1, all >>= 1;
  const Short share = divide(part * ONE, all);
  cut->x = in->x + fraction_of(out->x - in->x, share);
  cut->y = in->y + fraction_of(out->y - in->y, share);
  cut->z = in->z + fraction_of(out->z - in->z, share);
  cut->dot = -1;
}

static Short cut_by_plane(Corner *from, Short count, Short number, Corner *to) {
  const Plane *plane = &view_planes[number];
  for (Corner *corner = from; corner != from + count; corner++) {
    const int32_t sideways = plane->normal.x ? fraction_of(corner->x, plane->normal.x)
                                             : fraction_of(corner->y, plane->normal.y);
    corner->height = sideways + fraction_of(corner->z, plane->normal.z) - plane->distance * 256L;
    /* A neighbor that needs no cut goes by the outcodes alone. */
    if (corner->height < 0 && corner->dot >= 0 && !(outcodes[corner->dot] & 1 << number))
      corner->height = 0;
  }
  Short kept = 0;
  /* The ends of a line have one edge between them. */
  const Corner *before = count > 2 ? &from[count - 1] : from;
  for (const Corner *corner = from; corner != from + count; before = corner++) {
    if (kept + 2 > MOST_CUT_CORNERS) break;
    if (before->height >= 0 && corner->height < 0) cut_edge(before, corner, &to[kept++]);
    if (before->height < 0 && corner->height >= 0) cut_edge(corner, before, &to[kept++]);
    if (corner->height >= 0) to[kept++] = *corner;
  }
  return kept;
}

static Short projected_within(Short side, Short depth, Short limit) {
  const int32_t product = multiply(side, focal_length);
  /* What a cut put on the border may be a little off it. */
  if (magnitude(product) >= multiply(depth, limit - 7)) return side < 0 ? -limit : limit;
  return divide(product, depth);
}

static Point project_corner(const Corner *corner) {
  int32_t x = corner->x, y = corner->y, depth = -corner->z;
  while ((depth | magnitude(x) | magnitude(y)) > 32767) x >>= 1, y >>= 1, depth >>= 1;
  return screen_point(projected_within(x, depth, SCREEN_WIDTH * 8),
                      projected_within(y, depth, SCREEN_HEIGHT * 8));
}

Short clip_polygon(const uint16_t *corners, Short count, uint16_t *kept) {
  static Corner lists[2][MOST_CUT_CORNERS] SLOW_IF_LARGE;
  Corner *from = lists[0], *to = lists[1];
  Short planes = 0;
  for (Short i = 0; i < count; i++) {
    const Vector *dot = &viewed[corners[i]];
    from[i] = (Corner){dot->x * 256L, dot->y * 256L, dot->z * 256L, 0, corners[i]};
    planes |= outcodes[corners[i]];
  }
  if (planes & 1 << NEAR_PLANE) planes = ~0;
  for (Short number = 0; number < VIEW_PLANES && count > 0; number++) {
    if (!(planes & 1 << number)) continue;
    Corner *result = to;
    count = cut_by_plane(from, count, number, result);
    to = from;
    from = result;
  }
  for (Short i = 0; i < count; i++) {
    kept[i] = from[i].dot < 0 ? MOST_DOTS + i : from[i].dot;
    if (from[i].dot < 0) points[MOST_DOTS + i] = project_corner(&from[i]);
  }
  return count;
}
