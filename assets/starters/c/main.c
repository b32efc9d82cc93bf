/* Plays the model. The pad steers it, and fire sets it turning again. */
#include "machine.h"
#include "model.h"

/* Change these here, or try others with: make -B OPTIONS=-DTURN_SPEED=0 */
#ifndef START_YAW
#define START_YAW -32
#endif
#ifndef START_PITCH
#define START_PITCH 22
#endif
#ifndef START_FRAME
#define START_FRAME 0
#endif
#ifndef TURN_SPEED
#define TURN_SPEED 45 /* Degrees a second. */
#endif
#ifndef CLIP_SPEED
#define CLIP_SPEED 100 /* Percent. */
#endif
#define STEER_SPEED 120

#define PER_TICK(speed) ((int16_t)(DEGREES(speed) / TICKS_PER_SECOND))

/* The place in the clip counts frames, with 16 fraction bits. */
#define CLIP_END (MODEL_FRAMES * 65536L)
#define CLIP_STEP ((int32_t)(CLIP_END * 10LL * CLIP_SPEED / MODEL_MILLISECONDS / TICKS_PER_SECOND))

int main(void) {
  Angle yaw = (Angle)DEGREES(START_YAW);
  int16_t pitch = DEGREES(START_PITCH);
  int32_t place = START_FRAME * 65536L;
  int turning = 1;

  open_screen(model_palette, MODEL_SCREEN_COLORS);
  uint16_t time = read_ticks();
  for (int pad = 0; !(pad & PAD_QUIT); pad = read_pad()) {
    if (pad & (PAD_LEFT | PAD_RIGHT | PAD_UP | PAD_DOWN)) turning = 0;
    if (pad & PAD_FIRE) turning = 1;

    /* One step for each tick keeps the speed the same, however long drawing takes. */
    for (const uint16_t now = read_ticks(); time != now; time++) {
      if (turning) yaw += PER_TICK(TURN_SPEED);
      if (pad & PAD_LEFT) yaw -= PER_TICK(STEER_SPEED);
      if (pad & PAD_RIGHT) yaw += PER_TICK(STEER_SPEED);
      if (pad & PAD_UP) pitch -= PER_TICK(STEER_SPEED);
      if (pad & PAD_DOWN) pitch += PER_TICK(STEER_SPEED);
      if (pitch > DEGREES(90)) pitch = DEGREES(90);
      if (pitch < DEGREES(-90)) pitch = DEGREES(-90);
      place += CLIP_STEP;
      while (place >= CLIP_END) place -= CLIP_END;
    }
    draw_model(place >> 16, yaw, pitch);
    flip_pages();
  }
  return 0;
}
