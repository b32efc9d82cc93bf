/* A flat-shading renderer for games. x is right, y is up, and z is toward the viewer.
 *
 *   open_renderer();
 *   for (;;) {
 *     set_camera(&camera, SCENE_FOCAL);
 *     draw_model(&model_ship, &place, AT_REST, 0);
 *     show_frame();
 *   }
 */
#ifndef RENDER_H
#define RENDER_H

#include "machine.h"
#include "tables.h"

/* A whole turn is 65536, so angles wrap by themselves. */
typedef uint16_t Angle;
#define DEGREES(degrees) ((degrees)*65536L / 360)

/* Where something is. It is rolled about z, then pitched about x, and then turned about y. */
typedef struct {
  int32_t x, y, z;
  Angle yaw, pitch, roll;
  int16_t shrink; /* 0 is its full size, and ONE / 2 is half of that. */
} Place;

/* An object of a scene. */
typedef struct {
  const Model *model;
  Place place;
} Placement;

enum { AT_REST }; /* The clip that every model has. model.h names the others. */

void open_renderer(void);

/* Call it before a frame's models. The camera looks against its own z axis. Its focal length is in
 * pixels, up to 2047. It sees from NEAR units away to about 30,000. */
void set_camera(const Place *place, int focal);
#define NEAR 24

/* Adds a model to the frame, unless it is out of sight. A clip repeats. */
void draw_model(const Model *model, const Place *place, int clip, uint32_t milliseconds);

/* Adds every object of the document's scene. */
void draw_scene(int clip, uint32_t milliseconds);

/* Draws the frame's models from far to near, and shows them. Returns the ticks since last time. */
int show_frame(void);

/* The milliseconds that show_frame has counted in all. */
uint32_t time_shown(void);

/* Moves a place along its own axes. */
void move_by(Place *place, int x, int y, int z);

int sine(Angle angle); /* Of ONE. */

#endif
