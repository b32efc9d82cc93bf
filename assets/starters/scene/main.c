/* Flies through the scene. The pad steers, and fire moves ahead. */
#include "model.h"

#define TURN_STEP ((int)(DEGREES(60) / TICKS_PER_SECOND))
#define FLIGHT_STEP (SCENE_RADIUS / 3 / TICKS_PER_SECOND)

int main(void) {
  Place camera = scene_camera;

  open_renderer();
  for (int pad = 0; !(pad & PAD_QUIT); pad = read_pad()) {
    set_camera(&camera, SCENE_FOCAL);
    draw_scene(SCENE_CLIP, time_shown());

    /* One step for each tick keeps the speed the same, however long drawing takes. */
    for (int ticks = show_frame(); ticks > 0; ticks--) {
      if (pad & PAD_LEFT) camera.yaw += TURN_STEP;
      if (pad & PAD_RIGHT) camera.yaw -= TURN_STEP;
      if (pad & PAD_UP) camera.pitch += TURN_STEP;
      if (pad & PAD_DOWN) camera.pitch -= TURN_STEP;
      if (pad & PAD_FIRE) move_by(&camera, 0, 0, -FLIGHT_STEP);
    }
  }
  return 0;
}
