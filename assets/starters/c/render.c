/* Turns, projects, culls, shades, orders and fills. Every product is of two 16-bit numbers, and
 * every quotient fits in 16 bits, because that is what a 68000 does in one instruction. */
#include "machine.h"
#include "model.h"

/* From here, the sphere around the model just fits the screen. */
#define DISTANCE (4 * MODEL_RADIUS)
#define FOCAL (SCREEN_HEIGHT * 15 / 8)
#define FINE 16 /* Places on the screen count sixteenths of a pixel. */

static int pose;                     /* The frame being drawn. */
static const Vector *dots, *normals; /* Of that frame. */
static Vector eye, light;            /* In the model's axes, so that no normal needs turning. */
static Vector projected[MODEL_DOTS];
static Span spans[SCREEN_HEIGHT];

static inline int32_t multiply(int16_t a, int16_t b) { return (int32_t)a * b; }

static inline int16_t divide(int32_t a, int16_t b) {
#ifdef __m68k__
  __asm__("divs.w %1,%0" : "+d"(a) : "d"(b) : "cc"); /* C would divide by 32 bits, slowly. */
  return a;
#else
  return a / b;
#endif
}

/* Divides by ONE, and rounds. A shift by 16 is only a swap of halves. */
static inline int16_t whole(int32_t a) { return (uint32_t)(a + ONE / 2) << 2 >> 16; }

static inline int16_t scaled(int16_t a, int16_t fraction) { return whole(multiply(a, fraction)); }

static inline int16_t clamp(int16_t a, int16_t low, int16_t high) {
  return a < low ? low : a > high ? high : a;
}

/* How far a vector reaches in a direction of length ONE. */
static inline int16_t along(const Vector *a, const Vector *way) {
  return whole(multiply(a->x, way->x) + multiply(a->y, way->y) + multiply(a->z, way->z));
}

/* A polynomial for the first quarter of the wave, which the others mirror. */
static int16_t sine(Angle angle) {
  const int16_t x = angle & 0x4000 ? 0x4000 - (angle & 0x3fff) : angle & 0x3fff;
  const int16_t square = scaled(x, x);
  const int16_t y = scaled(x, 25733 - scaled(square, 10539 - scaled(square, 1191)));
  return angle & 0x8000 ? -y : y;
}

static void project(Angle yaw, Angle pitch) {
  const int16_t sin_yaw = sine(yaw), cos_yaw = sine(yaw + DEGREES(90));
  const int16_t sin_pitch = sine(pitch), cos_pitch = sine(pitch + DEGREES(90));
  /* The screen's axes in the model's. */
  const Vector right = {cos_yaw, 0, sin_yaw};
  const Vector up = {scaled(sin_pitch, sin_yaw), cos_pitch, -scaled(sin_pitch, cos_yaw)};
  const Vector back = {-scaled(cos_pitch, sin_yaw), sin_pitch, scaled(cos_pitch, cos_yaw)};

  eye = (Vector){scaled(DISTANCE, back.x), scaled(DISTANCE, back.y), scaled(DISTANCE, back.z)};
  light.x = along(&model_light, &(Vector){right.x, up.x, back.x});
  light.y = along(&model_light, &(Vector){right.y, up.y, back.y});
  light.z = along(&model_light, &(Vector){right.z, up.z, back.z});

  for (int i = 0; i < MODEL_DOTS; i++) {
    const int16_t z = along(&dots[i], &back);
    const int16_t x = divide(multiply(along(&dots[i], &right), FOCAL * FINE), DISTANCE - z);
    const int16_t y = divide(multiply(along(&dots[i], &up), FOCAL * FINE), DISTANCE - z);
    /* Nothing is clipped. With a nearer camera, the screen's border squashes the model. */
    projected[i].x = clamp(SCREEN_WIDTH * FINE / 2 + x, FINE, (SCREEN_WIDTH - 1) * FINE);
    projected[i].y = clamp(SCREEN_HEIGHT * FINE / 2 - y, 0, (SCREEN_HEIGHT - 1) * FINE);
    projected[i].z = z;
  }
}

/* The first row or column whose center is at or past a place. So neighbors leave no crack. */
static inline int16_t pixel_from(int16_t place) { return (place + FINE / 2 - 1) >> 4; }

/* Sets one end of the span in each row that an edge crosses. */
static inline void trace_edge(const Vector *top, const Vector *bottom, int is_left) {
  const int16_t first = pixel_from(top->y), rows = pixel_from(bottom->y) - first;
  const int16_t width = bottom->x - top->x, height = bottom->y - top->y;
  if (rows == 0) return;

  /* x and its step have 16 fraction bits. A long edge has a small slope, so it can keep more. */
  const int32_t step = height > 8 * FINE ? divide(width * 512L, height) * 128L
                       : rows > 1        ? divide(width * 64L, height) * 1024L
                                         : 0;
  const int16_t start = top->x + divide(multiply(width, first * FINE + FINE / 2 - top->y), height);
  int32_t x = start * 4096L + 0x7fff;
  for (Span *span = spans + first, *end = span + rows; span != end; span++, x += step) {
    *(is_left ? &span->left : &span->right) = x >> 16;
  }
}

/* Counter-clockwise, a convex polygon's edges run down its left side and up its right. */
static void fill_face(const int16_t *corners, int count, int color) {
  const Vector *from = &projected[corners[count - 1]];
  int16_t top = from->y, bottom = from->y;
  while (count--) {
    const Vector *to = &projected[*corners++];
    if (from->y < to->y) {
      trace_edge(from, to, 1);
      if (to->y > bottom) bottom = to->y;
    } else {
      trace_edge(to, from, 0);
      if (to->y < top) top = to->y;
    }
    from = to;
  }
  top = pixel_from(top);
  bottom = pixel_from(bottom);
  if (top < bottom) fill_rows(spans, top, bottom, color);
}

/* In each row, a line covers the pixels between where it enters and where it leaves. */
static void draw_line(const Vector *a, const Vector *b, int color) {
  const Vector *top = a->y < b->y ? a : b, *bottom = a->y < b->y ? b : a;
  const int16_t first = top->y >> 4, last = bottom->y >> 4;
  int16_t enters = top->x >> 4;
  for (int16_t y = first; y <= last; y++) {
    const int32_t run = multiply(bottom->x - top->x, (y + 1) * FINE - top->y);
    const int16_t leaves = (y == last ? bottom->x : top->x + divide(run, bottom->y - top->y)) >> 4;
    spans[y] = enters < leaves ? (Span){enters, leaves} : (Span){leaves, enters};
    if (enters == leaves) spans[y].right++;
    enters = leaves;
  }
  fill_rows(spans, first, last + 1, color);
}

/* Whether the eye is in front of the plane with this normal through this dot. */
static inline int faces_eye(const Vector *normal, int dot) {
  const Vector to_eye = {eye.x - dots[dot].x, eye.y - dots[dot].y, eye.z - dots[dot].z};
  return along(&to_eye, normal) > 0;
}

static inline int shows(int polygon) {
  const int16_t *row = model_corners + model_polygons[polygon].offset;
  return row[0] < 3 || faces_eye(&normals[polygon], row[1]);
}

static void draw_polygon(int polygon) {
  const int16_t *row = model_corners + model_polygons[polygon].offset;
  const uint8_t *ramp = model_ramps[model_polygons[polygon].color];
  if (row[0] < 3) {
    draw_line(&projected[row[1]], &projected[row[row[0]]], ramp[MODEL_SHADES - 1]);
    return;
  }
  const int16_t facing = clamp(along(&normals[polygon], &light), 0, ONE);
  const int16_t brightness = MODEL_DARKEST + scaled(facing, MODEL_BRIGHTEST - MODEL_DARKEST);
  fill_face(row + 1, row[0], ramp[scaled(MODEL_SHADES - 1, brightness)]);
}

#if MODEL_ORDER == ORDER_LISTED

static void draw_polygons(void) {
  for (int i = 0; i < MODEL_POLYGONS; i++) {
    if (shows(i)) draw_polygon(i);
  }
}

#elif MODEL_ORDER == ORDER_TREE || MODEL_ORDER == ORDER_PARTS

#if MODEL_ORDER == ORDER_TREE
typedef Node ModelNode;
static inline const Vector *normal_of(const Node *node) { return &node->normal; }
#else
typedef PosedNode ModelNode;
static inline const Vector *normal_of(const PosedNode *node) {
  return node->normal >= 0 ? &normals[node->normal] : &model_planes[pose][~node->normal];
}
#endif

/* The far side of a node's plane, then what lies in the plane, then the near side. */
static void draw_tree(int number) {
  while (number >= 0) {
    const ModelNode *node = &model_nodes[number];
    const int in_front = faces_eye(normal_of(node), node->dot);
    draw_tree(in_front ? node->back : node->front);
    for (int i = node->first_polygon; i < node->first_polygon + node->polygon_count; i++) {
      if (shows(i)) draw_polygon(i);
    }
    number = in_front ? node->front : node->back;
  }
}

#if MODEL_ORDER == ORDER_TREE
static void draw_polygons(void) { draw_tree(0); }
#else
/* The parts beyond a plane, then those on the eye's side of it. */
static void draw_parts(int number) {
  const Divide *plane = &model_divides[pose][number];
  while (plane->root < 0) {
    const int in_front = along(&eye, &plane->normal) > plane->distance;
    draw_parts(in_front ? plane->back : plane->front);
    plane = &model_divides[pose][in_front ? plane->front : plane->back];
  }
  draw_tree(plane->root);
}

static void draw_polygons(void) { draw_parts(0); }
#endif

#else

/* Each polygon joins the list for its mean depth, so sorting takes no comparisons. */
static void draw_polygons(void) {
  enum { DEPTHS = MODEL_RADIUS / 2 + 3 };
  static int16_t first[DEPTHS], next[MODEL_POLYGONS];
  for (int depth = 0; depth < DEPTHS; depth++) first[depth] = -1;
  for (int i = MODEL_POLYGONS - 1; i >= 0; i--) {
    if (!shows(i)) continue;
    const int16_t *row = model_corners + model_polygons[i].offset;
    int32_t sum = 0;
    for (int corner = 1; corner <= row[0]; corner++) sum += projected[row[corner]].z;
    const int16_t depth = clamp((divide(sum, row[0]) >> 2) + DEPTHS / 2, 0, DEPTHS - 1);
    next[i] = first[depth];
    first[depth] = i;
  }
  for (int depth = 0; depth < DEPTHS; depth++) {
    for (int i = first[depth]; i >= 0; i = next[i]) draw_polygon(i);
  }
}

#endif

void draw_model(int frame, Angle yaw, Angle pitch) {
  pose = frame;
  dots = model_dots[pose];
  normals = model_normals[pose];
  project(yaw, pitch);
  draw_polygons();
}
