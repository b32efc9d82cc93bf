/* The form of the data in model.c. */
#ifndef TABLES_H
#define TABLES_H

#include "fixed.h"

typedef struct {
  int16_t x, y, z;
} Vector;

/* The rows of a matrix, and then a move. */
typedef struct {
  Vector x, y, z, move;
} Transform;

/* A point is in front if it reaches further than `distance` along the normal. */
typedef struct {
  Vector normal;
  int16_t distance;
} Plane;

/* Its plane is at rest. A line, a point and a face that bends have a normal of zero. */
typedef struct {
  Plane plane;
  uint16_t first_corner, corner_count;
  uint16_t ramp; /* Where its shades start in model_ramps. */
} Polygon;

/* A step in the draw order: a run of polygons, and then the `next` node. If it has a `front` and a
 * `back`, it is a node of a BSP tree, and those come before and after the run. -1 is no node. */
typedef struct {
  Plane plane;
  int16_t first_polygon, polygon_count, front, back, next;
} Node;

/* Polygons that follow one bone closely enough to keep their order. Those of a part that changes
 * its shape too much are sorted by depth. */
typedef struct {
  int16_t bone, root, is_sorted, first_cover, cover_count;
} Part;

/* Two polygons of a sorted part, of which one lies close over the other, as an eye does. */
typedef struct {
  int16_t under, over;
} Cover;

/* A plane between parts. On each side is another divide, or if negative, ~ of a part. */
typedef struct {
  Plane plane;
  int16_t front, back;
} Divide;

/* A bone's share in a dot of a skin. A dot's shares add up to ONE. */
typedef struct {
  int16_t bone, share;
} Weight;

/* An edge of a convex model, and the polygons on its two sides. */
typedef struct {
  uint16_t from, to, left, right;
} Edge;

/* A track is a row of keys, each a frame's number and then its values. Frames between two keys are
 * blended evenly. The last key is at the last frame or later. */
typedef const int16_t *Track;

typedef struct {
  int32_t milliseconds;
  int16_t frames, radius;
  const Track *bones;    /* A Transform for each. Null if nothing moves. */
  Track shape;           /* A Vector for each shaped dot. */
  const int16_t *ends;   /* The frame before which each tree of divides ends. */
  const Divide *divides; /* Each tree has one fewer than there are parts. */
} Clip;

/* How a model is sorted among the others. A prop goes by its center. A ground goes by its far end,
 * so that it comes before what stands on it. A hill is a ground that can also hide things. */
enum { PROP, GROUND, HILL };

/* First come the dots that follow one bone, bone by bone, then those that have weights. The last of
 * these are shaped: the clip says where they are before their bones carry them. */
typedef struct {
  int16_t role, bone_count, weighted_dots, shaped_dots, part_count, edge_count, clip_count;
  const uint16_t *dots_of_bones;
  const Vector *dots;
  const Weight *weights;
  const uint16_t *corners;
  const Polygon *polygons;
  const Node *nodes;
  const Part *parts;
  const Cover *covers;
  const Edge *edges;
  const Clip *clips;
} Model;

#endif
