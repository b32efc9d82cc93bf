#include "model.h"

int main(void) {
  Place ship = {.y = 600, .z = SCENE_RADIUS, .yaw = DEGREES(180), .shrink = ONE * 2 / 3};
  open_renderer();
  for (int pad = 0; !(pad & PAD_QUIT); pad = read_pad()) {
    Place camera = {ship.x, ship.y, ship.z, .yaw = ship.yaw + DEGREES(180), .pitch = DEGREES(-10)};
    move_by(&camera, 0, 150, 1100);
    set_camera(&camera, 180);
    draw_scene(AT_REST, 0);
    draw_model(&model_spaceship, &ship, AT_REST, 0);

    const int turn = pad & PAD_LEFT ? 1 : pad & PAD_RIGHT ? -1 : 0;
    for (int ticks = show_frame(); ticks > 0; ticks--) {
      ship.yaw += turn * DEGREES(1);
      ship.roll = -turn * DEGREES(25);
      move_by(&ship, 0, 0, 25);
    }
  }
  return 0;
}
