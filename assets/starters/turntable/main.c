/* Shows the models on a turntable. The pad steers it, and fire sets it turning again. */
#include "model.h"

/* Change these here, or try others with: make -B OPTIONS=-DTURN_SPEED=0 */
#ifndef START_YAW
#define START_YAW -32
#endif
#ifndef START_PITCH
#define START_PITCH 22
#endif
#ifndef START_TIME
#define START_TIME 0 /* Milliseconds into the clip. */
#endif
#ifndef TURN_SPEED
#define TURN_SPEED 45 /* Degrees a second. */
#endif
#ifndef CLIP_SPEED
#define CLIP_SPEED 100 /* Percent. */
#endif
#define STEER_SPEED 120

#define PER_TICK(speed) ((int)(DEGREES(speed) / TICKS_PER_SECOND))

int main(void) {
  Angle yaw = (Angle)DEGREES(START_YAW);
  int pitch = DEGREES(START_PITCH), turning = 1;

  open_renderer();
  for (int pad = 0; !(pad & PAD_QUIT); pad = read_pad()) {
    /* From four radii away, the sphere around the models just fits the screen. */
    Place camera = {.yaw = -yaw, .pitch = -pitch};
    move_by(&camera, 0, 0, 4 * SCENE_RADIUS);
    set_camera(&camera, SCREEN_HEIGHT * 15 / 8);
    const uint32_t time = CLIP_SPEED == 100 ? time_shown() : time_shown() * CLIP_SPEED / 100;
    draw_scene(SCENE_CLIP, START_TIME + time);

    if (pad & (PAD_LEFT | PAD_RIGHT | PAD_UP | PAD_DOWN)) turning = 0;
    if (pad & PAD_FIRE) turning = 1;
    /* One step for each tick keeps the speed the same, however long drawing takes. */
    for (int ticks = show_frame(); ticks > 0; ticks--) {
      if (turning) yaw += PER_TICK(TURN_SPEED);
      if (pad & PAD_LEFT) yaw -= PER_TICK(STEER_SPEED);
      if (pad & PAD_RIGHT) yaw += PER_TICK(STEER_SPEED);
      if (pad & PAD_UP) pitch -= PER_TICK(STEER_SPEED);
      if (pad & PAD_DOWN) pitch += PER_TICK(STEER_SPEED);
      pitch = clamp(pitch, DEGREES(-90), DEGREES(90));
    }
  }
  return 0;
}
