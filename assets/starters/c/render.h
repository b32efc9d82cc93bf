/* A flat-shading renderer in integers. x is right, y is up, and z is toward the viewer. */
#ifndef RENDER_H
#define RENDER_H

#include <stdint.h>

#define ONE 16384 /* Sines and normals have 14 fraction bits. */

/* A whole turn is 65536, so angles wrap by themselves. */
typedef uint16_t Angle;
#define DEGREES(degrees) ((degrees) * 65536L / 360)

typedef struct { int16_t x, y, z; } Vector;

/* Where its row of model_corners starts, and its row of model_ramps. */
typedef struct { int16_t offset, color; } Polygon;

/* A plane of a BSP tree, the polygons in it, and the nodes on either side, or -1. */
typedef struct {
  Vector normal;
  int16_t dot, first_polygon, polygon_count, front, back;
} Node;

/* The same for a part that moves. Its normal is a polygon's, or if negative, ~ of a column of
 * model_planes. So it turns with the part. */
typedef struct { int16_t normal, dot, first_polygon, polygon_count, front, back; } PosedNode;

/* In one frame, a plane with parts on either side. Or one part, if it has a root node. */
typedef struct {
  Vector normal;
  int16_t distance, front, back, root;
} Divide;

#define ORDER_LISTED 0 /* One order is right from every side. */
#define ORDER_TREE 1   /* A BSP tree gives a right order for any view. */
#define ORDER_SORTED 2 /* From far to near, which is nearly right for any pose. */
#define ORDER_PARTS 3  /* Each part has its own tree, and planes divide the parts. */

/* Draws a frame of the model, turned by yaw about y, and then by pitch about x. */
void draw_model(int frame, Angle yaw, Angle pitch);

#endif
