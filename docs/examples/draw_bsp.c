/* Draws an exported object through its BSP tree, with integers only, and prints a PPM image.
 *
 *   ved export ship.ved -o object.h --template c --name object --tables all
 *   cc -I. draw_bsp.c -o draw_bsp && ./draw_bsp 30 45 > ship.ppm
 *
 * The arguments are degrees about x, then about y. But for its 16 shades, the picture is that of
 *
 *   ved render ship.ved -o ship.png --size 320x240 --camera classic --rotate 30,45,0
 *
 * The object must lie within 700 units of the origin. No product needs more than 32 bits.
 */
#include <stdio.h>
#include <stdlib.h>

#include "object.h"

#define WIDTH 320
#define HEIGHT 240
#define DISTANCE 1024L
#define FOCAL 256L
#define ONE 16384L /* Sines and normals have 14 fraction bits. */
#define FINE 16L   /* Turned dots and screen places have 4. */

typedef struct { long x, y, z; } Vector;

static unsigned char screen[HEIGHT][WIDTH];
static Vector projected[OBJECT_DOTS_COUNT];
static Vector eye;    /* In the object's own axes, so no normal needs turning. */
static Vector light;  /* It shines from the viewer. */

/* Four terms of the series, in 2.14 fixed point. */
static long sine(long degrees) {
  long x, square, sum;
  degrees = (degrees % 360 + 360) % 360;
  if (degrees > 180) return -sine(degrees - 180);
  if (degrees > 90) return sine(180 - degrees);
  x = degrees * 51472L / 180;
  square = x * x / ONE;
  sum = ONE - square / 42;
  sum = ONE - square * sum / ONE / 20;
  sum = ONE - square * sum / ONE / 6;
  return x * sum / ONE;
}

static void look_from(long about_x, long about_y) {
  const long sin_x = sine(about_x), cos_x = sine(about_x + 90);
  const long sin_y = sine(about_y), cos_y = sine(about_y + 90);
  int i;
  light.x = -sin_y;
  light.y = sin_x * cos_y / ONE;
  light.z = cos_x * cos_y / ONE;
  eye.x = light.x * DISTANCE / ONE;
  eye.y = light.y * DISTANCE / ONE;
  eye.z = light.z * DISTANCE / ONE;
  for (i = 0; i < OBJECT_DOTS_COUNT; i++) {
    const object_number *dot = object_dots[i];
    const long y = (dot[1] * cos_x - dot[2] * sin_x) * FINE / ONE;
    const long z = (dot[1] * sin_x + dot[2] * cos_x) * FINE / ONE;
    const long x = (dot[0] * FINE * cos_y + z * sin_y) / ONE;
    const long depth = DISTANCE * FINE - (z * cos_y - dot[0] * FINE * sin_y) / ONE;
    projected[i].x = WIDTH * FINE / 2 + x * FOCAL * FINE / depth;
    projected[i].y = HEIGHT * FINE / 2 - y * FOCAL * FINE / depth;
  }
}

/* Whether the eye is in front of the plane with this normal through this dot. */
static int faces_eye(const object_number *normal, int dot) {
  const object_number *at = object_dots[dot];
  return normal[0] * (eye.x - at[0]) + normal[1] * (eye.y - at[1]) + normal[2] * (eye.z - at[2]) > 0;
}

/* A tree's polygons are convex, so each row has one span, between two crossings. */
static void fill(const object_index *dots, int count, int color) {
  int x, y, i;
  for (y = 0; y < HEIGHT; y++) {
    const long row = y * FINE + FINE / 2;
    long left = WIDTH * FINE, right = 0;
    for (i = 0; i < count; i++) {
      const Vector *a = &projected[dots[i]], *b = &projected[dots[(i + 1) % count]];
      if ((a->y <= row) != (b->y <= row)) {
        const long crossing = a->x + (b->x - a->x) * (row - a->y) / (b->y - a->y);
        if (crossing < left) left = crossing;
        if (crossing > right) right = crossing;
      }
    }
    for (x = 0; x < WIDTH; x++) {
      if (x * FINE + FINE / 2 >= left && x * FINE + FINE / 2 < right) screen[y][x] = color;
    }
  }
}

static void draw_polygon(int number, const object_index *polygon) {
  const object_number *normal = object_normals[number];
  const long facing = (normal[0] * light.x + normal[1] * light.y + normal[2] * light.z) / ONE;
  const long brightness = ONE / 4 + (facing > 0 ? facing * 3 / 4 : 0);
  const long shade = (brightness * (OBJECT_SHADES - 1) + ONE / 2) / ONE;
  if (!faces_eye(normal, polygon[1])) return;
  fill(polygon + 1, polygon[0], object_ramps[object_colors[number]][shade]);
}

/* The far side of the node's plane, then what lies in the plane, then the near side. */
static void draw_tree(int number) {
  enum { DOT, FIRST_POLYGON, COUNT, OFFSET, FRONT, BACK };
  const object_index *node, *polygon;
  int in_front, i;
  if (number == OBJECT_NONE) return;
  node = object_bsp_nodes[number];
  in_front = faces_eye(object_bsp_planes[number], node[DOT]);
  draw_tree(node[in_front ? BACK : FRONT]);
  polygon = object_polygons + node[OFFSET];
  for (i = 0; i < node[COUNT]; i++) {
    draw_polygon(node[FIRST_POLYGON] + i, polygon);
    polygon += 1 + polygon[0];
  }
  draw_tree(node[in_front ? FRONT : BACK]);
}

int main(int argc, char **argv) {
  int x, y;
  look_from(argc > 1 ? atol(argv[1]) : 0, argc > 2 ? atol(argv[2]) : 0);
  draw_tree(0);
  printf("P3 %d %d 255\n", WIDTH, HEIGHT);
  for (y = 0; y < HEIGHT; y++) {
    for (x = 0; x < WIDTH; x++) {
      const object_index *color = object_palette[screen[y][x]];
      printf("%d %d %d\n", color[0], color[1], color[2]);
    }
  }
  return 0;
}
