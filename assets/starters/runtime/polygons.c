/* Draws a model's polygons from far to near. The eye and the light are brought into the axes of
 * each part, so that no normal needs turning. */
#include "pipeline.h"

static const Sight *sight;
static const Polygon *polygons;
static const uint16_t *all_corners;
static Short is_cut, is_hill;
static Vector model_eye, model_sun; /* In the model's axes. */
static Vector eye, sun;             /* In the part's. */

/* `facing` is the cosine of the angle to the light. */
static inline Short shade(const Polygon *polygon, Short facing) {
  enum { STEPS = MODEL_SHADES - 1, RANGE = MODEL_BRIGHTEST - MODEL_DARKEST };
  const Short brightness = MODEL_DARKEST + (facing > 0 ? scaled(facing, RANGE) : 0);
  return model_ramps[polygon->ramp + scaled(brightness, STEPS)];
}

/* A line is a parallelogram that is one pixel thick. */
static void fill_line(const Point *from, const Point *to, Short color) {
  Short x0 = clamp(from->x >> FINE_BITS, 0, SCREEN_WIDTH - 1);
  Short y0 = clamp(from->y >> FINE_BITS, 0, SCREEN_HEIGHT - 1);
  Short x1 = clamp(to->x >> FINE_BITS, 0, SCREEN_WIDTH - 1);
  Short y1 = clamp(to->y >> FINE_BITS, 0, SCREEN_HEIGHT - 1);
  const Short is_steep = magnitude(y1 - y0) > magnitude(x1 - x0);
  if (is_steep ? y1 < y0 : x1 < x0) {
    fill_line(to, from, color);
    return;
  }
  static const uint16_t corners[] = {0, 1, 2, 3};
  x0 *= FINE, y0 *= FINE, x1 *= FINE, y1 *= FINE;
  const Point steep[] = {{x0, y0}, {x1, y1 + FINE}, {x1 + FINE, y1 + FINE}, {x0 + FINE, y0}};
  const Point level[] = {{x0, y0}, {x0, y0 + FINE}, {x1 + FINE, y1 + FINE}, {x1 + FINE, y1}};
  fill_polygon(is_steep ? steep : level, corners, 4, color);
}

static void fill_any(const uint16_t *corners, Short count, Short color) {
  uint16_t kept[MOST_CUT_CORNERS];
  const Short is_face = count > 2;
  Short farthest = 0;
  for (Short i = 0; MOST_HELD > 0 && is_hill && i < count; i++) {
    if (-viewed[corners[i]].z > farthest) farthest = -viewed[corners[i]].z;
  }
  if (is_cut) {
    Short any = 0, all = ~0;
    for (Short i = 0; i < count; i++) any |= outcodes[corners[i]], all &= outcodes[corners[i]];
    if (all) return;
    if (any) count = clip_polygon(corners, count, kept), corners = kept;
  }
  if (count < (is_face ? 3 : 1)) return;
  if (!is_face) {
    fill_line(&points[corners[0]], &points[corners[count - 1]], color);
  } else if (MOST_HELD > 0 && is_hill) {
    fill_or_hold(corners, count, color, farthest);
  } else {
    fill_polygon(points, corners, count, color);
  }
}

/* Its normal comes from where its dots are now. */
static void draw_bent_face(const Polygon *polygon, const uint16_t *corners, Short count) {
  const Vector *first = &viewed[corners[0]], *dot = &viewed[corners[1]];
  Short ax = dot->x - first->x, ay = dot->y - first->y, az = dot->z - first->z;
  int32_t x = 0, y = 0, z = 0;
  for (Short i = 2; i < count; i++) {
    dot = &viewed[corners[i]];
    const Short bx = dot->x - first->x, by = dot->y - first->y, bz = dot->z - first->z;
    x += multiply(ay, bz) - multiply(az, by);
    y += multiply(az, bx) - multiply(ax, bz);
    z += multiply(ax, by) - multiply(ay, bx);
    ax = bx, ay = by, az = bz;
  }
  for (int32_t bits = magnitude(x) | magnitude(y) | magnitude(z); bits >= ONE; bits >>= 2) {
    x >>= 2, y >>= 2, z >>= 2;
  }
  const Vector normal = {x, y, z};
  if (reach(first, &normal) >= 0) return;
  const Short length = square_root(reach(&normal, &normal)) + 1;
  fill_any(corners, count, shade(polygon, divide(reach(&normal, &model_light), length)));
}

static void draw_run(const Polygon *polygon, Short count) {
  for (const Polygon *end = polygon + count; polygon != end; polygon++) {
    if (!is_in_front(&eye, &polygon->plane)) continue;
    const Vector *normal = &polygon->plane.normal;
    const uint16_t *corners = all_corners + polygon->first_corner;
    const int32_t facing = reach(&sun, normal);
    if (facing == 0 && (normal->x | normal->y | normal->z) == 0) {
      if (polygon->corner_count > 2) {
        draw_bent_face(polygon, corners, polygon->corner_count);
      } else {
        fill_any(corners, polygon->corner_count, model_ramps[polygon->ramp + MODEL_SHADES - 1]);
      }
    } else if (is_cut || (MOST_HELD > 0 && is_hill)) {
      fill_any(corners, polygon->corner_count, shade(polygon, whole(facing)));
    } else {
      fill_polygon(points, corners, polygon->corner_count, shade(polygon, whole(facing)));
    }
  }
}

/* The far side of a node's plane, then what lies in the plane, then the near side. */
static void draw_nodes(const Node *nodes, Short number) {
  while (number >= 0) {
    const Node *node = &nodes[number];
    Short near = -1;
    if (node->front >= 0) {
      const Short in_front = is_in_front(&eye, &node->plane);
      draw_nodes(nodes, in_front ? node->back : node->front);
      near = in_front ? node->front : node->back;
    }
    if (node->polygon_count > 0) draw_run(polygons + node->first_polygon, node->polygon_count);
    if (near >= 0 && node->next >= 0) draw_nodes(nodes, near);
    number = node->next >= 0 ? node->next : near;
  }
}

/* Each polygon joins the list for its mean depth, so sorting takes no comparisons. */
static void draw_sorted(const Part *part) {
  enum { DEPTHS = MOST_SORTED > 1 ? 256 : 1 };
  static int16_t first[DEPTHS] SLOW_IF_LARGE, next[MOST_SORTED] SLOW_IF_LARGE;
  const Node *node = &sight->model->nodes[part->root];
  const Polygon *run = polygons + node->first_polygon;
  const Short radius = sight->radius + 1, farthest = sight->view.move.z - radius;
  int16_t *depths = next; /* Each is needed only until its polygon has joined a list. */
  for (Short i = 0; i < node->polygon_count; i++) {
    const uint16_t *corners = all_corners + run[i].first_corner;
    int32_t sum = viewed[corners[0]].z;
    Short added = 1;
    for (; added < run[i].corner_count; added++) sum += viewed[corners[added]].z;
    const Short mean = divide(sum, added) - farthest;
    depths[i] = clamp(divide(multiply(mean, DEPTHS / 2), radius), 0, DEPTHS - 1);
  }
  /* Within a list the order stays, and there each polygon comes after those that it covers. */
  for (Short i = 0; i < part->cover_count; i++) {
    const Cover *cover = &sight->model->covers[part->first_cover + i];
    if (depths[cover->over] < depths[cover->under]) depths[cover->over] = depths[cover->under];
  }
  for (Short depth = 0; depth < DEPTHS; depth++) first[depth] = -1;
  for (Short i = node->polygon_count - 1; i >= 0; i--) {
    const Short depth = depths[i];
    next[i] = first[depth];
    first[depth] = i;
  }
  for (Short depth = 0; depth < DEPTHS; depth++) {
    for (Short i = first[depth]; i >= 0; i = next[i]) draw_run(run + i, 1);
  }
}

static void enter_part(const Part *part) {
  eye = model_eye;
  sun = model_sun;
  if (sight->clip->bones) {
    const Transform *pose = &bone_poses[part->bone];
    Transform back;
    transpose(pose, &back);
    eye =
        turned(&back, &(Vector){eye.x - pose->move.x, eye.y - pose->move.y, eye.z - pose->move.z});
    sun = turned(&back, &model_sun);
  }
}

static void draw_part(const Part *part) {
  enter_part(part);
  if (MOST_SORTED > 1 && part->is_sorted) {
    draw_sorted(part);
  } else {
    draw_nodes(sight->model->nodes, part->root);
  }
}

/* The parts beyond a plane, then those on the eye's side of it. */
static void draw_divide(const Divide *divides, Short number) {
  while (number >= 0) {
    const Divide *divide = &divides[number];
    const Short in_front = is_in_front(&model_eye, &divide->plane);
    draw_divide(divides, in_front ? divide->back : divide->front);
    number = in_front ? divide->front : divide->back;
  }
  draw_part(&sight->model->parts[~number]);
}

#ifdef HAS_BLITTER
/* No face of a convex model covers another, so each edge is drawn once, and all is filled at once.
 */
static void draw_convex(const Box *box) {
  static uint8_t colors[MOST_POLYGONS + 1];
  const Model *model = sight->model;
  uint8_t *color = colors;
  for (const Polygon *polygon = polygons, *end = polygon + model->nodes[0].polygon_count;
       polygon != end; polygon++) {
    *color++ = is_in_front(&eye, &polygon->plane)
                   ? shade(polygon, whole(reach(&sun, &polygon->plane.normal)))
                   : 0;
  }
  *color = 0; /* For an edge that has a polygon on one side only. */
  for (const Edge *edge = model->edges, *end = edge + model->edge_count; edge != end; edge++) {
    const Short change = colors[edge->left] ^ colors[edge->right];
    if (change == 0) continue;
    const Point *from = &points[edge->from], *to = &points[edge->to];
    draw_edge(from->x, from->y, to->x, to->y, change);
  }
  fill_between_edges(box);
}
#endif

static void find_eye_and_light(void) {
  Transform back;
  transpose(&sight->view, &back);
  model_sun = turned(&back, &model_light);
  /* From far away, the direction is all that matters. */
  const Vector *center = &sight->view.move;
  int32_t x = -reach(center, &back.x), y = -reach(center, &back.y), z = -reach(center, &back.z);
  const int32_t limit = multiply(sight->size, sight->clip->bones ? 14000 : 32000);
  while (magnitude(x) > limit || magnitude(y) > limit || magnitude(z) > limit) {
    x -= x >> 2, y -= y >> 2, z -= z >> 2;
  }
  model_eye = (Vector){divide(x, sight->size), divide(y, sight->size), divide(z, sight->size)};
}

void draw_polygons(const Sight *seen, const Box *box, Short is_clear) {
  const Model *model = seen->model;
  sight = seen;
  polygons = model->polygons;
  all_corners = model->corners;
  is_cut = seen->is_cut;
  is_hill = model->role == HILL;
  find_eye_and_light();
#ifdef HAS_BLITTER
  if (model->edge_count > 0 && is_clear && !is_cut) {
    enter_part(model->parts);
    draw_convex(box);
    return;
  }
#else
  (void)box, (void)is_clear;
#endif
  if (model->part_count == 1) {
    draw_part(model->parts);
    return;
  }
  const Divide *divides = seen->clip->divides;
  for (const int16_t *end = seen->clip->ends; *end <= seen->frame; end++) {
    divides += model->part_count - 1;
  }
  draw_divide(divides, 0);
}
