/* The camera, and the list of the models that it sees. */
#include "pipeline.h"

Plane view_planes[VIEW_PLANES];
Short focal_length;

static Place camera;
static Transform to_camera;
static Sight sights[MOST_SIGHTS] SLOW;
static Sight *near_to_far[MOST_SIGHTS];
static Short sight_count;
static uint16_t last_tick;
static uint32_t milliseconds_shown;

/* A polynomial for the first quarter of the wave, which the others mirror. */
int sine(Angle angle) {
  const Short x = angle & 0x4000 ? 0x4000 - (angle & 0x3fff) : angle & 0x3fff;
  const Short square = scaled(x, x);
  const Short y = scaled(x, 25733 - scaled(square, 10539 - scaled(square, 1191)));
  return angle & 0x8000 ? -y : y;
}

Vector turned(const Transform *by, const Vector *vector) {
  return (Vector){whole(reach(vector, &by->x)), whole(reach(vector, &by->y)),
                  whole(reach(vector, &by->z))};
}

void transpose(const Transform *from, Transform *to) {
  to->x = (Vector){from->x.x, from->y.x, from->z.x};
  to->y = (Vector){from->x.y, from->y.y, from->z.y};
  to->z = (Vector){from->x.z, from->y.z, from->z.z};
  to->move = (Vector){0, 0, 0};
}

void combine(const Transform *second, const Transform *first, Transform *both) {
  Transform columns;
  transpose(first, &columns);
  both->x = turned(&columns, &second->x);
  both->y = turned(&columns, &second->y);
  both->z = turned(&columns, &second->z);
  const Vector move = turned(second, &first->move);
  both->move = (Vector){move.x + second->move.x, move.y + second->move.y, move.z + second->move.z};
}

static void turn_pair(int16_t *a, int16_t *b, Short sin, Short cos) {
  const Short first = whole(multiply(*a, cos) - multiply(*b, sin));
  *b = whole(multiply(*a, sin) + multiply(*b, cos));
  *a = first;
}

static void rotation_of(const Place *place, Transform *to) {
  const Short sy = sine(place->yaw), cy = sine(place->yaw + DEGREES(90));
  const Short sp = sine(place->pitch), cp = sine(place->pitch + DEGREES(90));
  to->x = (Vector){cy, scaled(sy, sp), scaled(sy, cp)};
  to->y = (Vector){0, cp, -sp};
  to->z = (Vector){-sy, scaled(cy, sp), scaled(cy, cp)};
  to->move = (Vector){0, 0, 0};
  if (place->roll == 0) return;
  const Short sr = -sine(place->roll), cr = sine(place->roll + DEGREES(90));
  turn_pair(&to->x.x, &to->x.y, sr, cr);
  turn_pair(&to->y.x, &to->y.y, sr, cr);
  turn_pair(&to->z.x, &to->z.y, sr, cr);
}

void move_by(Place *place, int x, int y, int z) {
  Transform rotation;
  rotation_of(place, &rotation);
  const Vector move = turned(&rotation, &(Vector){x, y, z});
  place->x += move.x;
  place->y += move.y;
  place->z += move.z;
}

/* The normal of the plane through the eye and a side of the screen, as x across and z back. */
static Vector side_normal(Short focal, Short half_screen) {
  const Short across = 8 * focal, back = 8 * half_screen;
  const Short length = square_root(multiply(across, across) + multiply(back, back));
  return (Vector){divide(multiply(across, ONE), length), 0, -divide(multiply(back, ONE), length)};
}

void set_camera(const Place *place, int focal) {
  Transform rotation;
  camera = *place;
  rotation_of(place, &rotation);
  transpose(&rotation, &to_camera);
  if (focal_length == 16 * focal) return;
  focal_length = 16 * focal;
  const Vector wide = side_normal(focal, SCREEN_WIDTH / 2);
  const Vector high = side_normal(focal, SCREEN_HEIGHT / 2);
  view_planes[NEAR_PLANE] = (Plane){{0, 0, -ONE}, NEAR};
  view_planes[LEFT_PLANE].normal = wide;
  view_planes[RIGHT_PLANE].normal = (Vector){-wide.x, 0, wide.z};
  view_planes[TOP_PLANE].normal = (Vector){0, -high.x, high.z};
  view_planes[BOTTOM_PLANE].normal = (Vector){0, high.x, high.z};
}

/* A place in the list for something at that depth, unless the list is full of nearer things. */
static Sight *insert_sight(Short depth) {
  if (sight_count < MOST_SIGHTS) {
    near_to_far[sight_count] = &sights[sight_count];
    sight_count++;
  } else if (depth >= near_to_far[MOST_SIGHTS - 1]->depth) {
    return 0;
  }
  Short i = sight_count - 1;
  Sight *sight = near_to_far[i];
  for (; i > 0 && near_to_far[i - 1]->depth >= depth; i--) near_to_far[i] = near_to_far[i - 1];
  sight->depth = depth;
  return near_to_far[i] = sight;
}

void draw_model(const Model *model, const Place *place, int clip, uint32_t milliseconds) {
  const Clip *played = &model->clips[clip < model->clip_count ? clip : AT_REST];
  const Short size = ONE - place->shrink, radius = scaled(played->radius, size);
  const int32_t x = place->x - camera.x, y = place->y - camera.y, z = place->z - camera.z;
  if (size <= 0 || (magnitude(x) | magnitude(y) | magnitude(z)) > 32767) return;

  /* All of its dots must fit in 16 bits. */
  const Vector offset = {x, y, z};
  const int32_t right = reach(&offset, &to_camera.x), up = reach(&offset, &to_camera.y);
  const int32_t back = reach(&offset, &to_camera.z), limit = multiply(32700 - radius, ONE);
  if (magnitude(right) > limit || magnitude(up) > limit || magnitude(back) > limit) return;
  const Vector center = {whole(right), whole(up), whole(back)};

  Short is_cut = 0;
  const int32_t margin = multiply(radius + 2, ONE);
  for (const Plane *plane = view_planes; plane != view_planes + VIEW_PLANES; plane++) {
    const int32_t inside = reach(&center, &plane->normal) - multiply(plane->distance, ONE);
    if (inside < -margin) return;
    if (inside < margin) is_cut = 1;
  }

  Sight *sight = insert_sight(model->role == PROP ? -center.z : radius - center.z);
  if (!sight) return;
  if (place->yaw | place->pitch | place->roll) {
    Transform rotation;
    rotation_of(place, &rotation);
    combine(&to_camera, &rotation, &sight->view);
  } else {
    sight->view = to_camera;
  }
  sight->view.move = center;
  sight->model = model;
  sight->clip = played;
  sight->size = size;
  sight->radius = radius;
  sight->is_cut = is_cut;
  sight->first_held = -1;
  sight->frame = 0;
  if (played->frames > 1) {
    const uint32_t length = played->milliseconds;
    const Short frame = (milliseconds % length * played->frames + length / 2) / length;
    if (frame < played->frames) sight->frame = frame;
  }
}

void draw_scene(int clip, uint32_t milliseconds) {
  for (const Placement *object = scene_objects; object != scene_objects + SCENE_OBJECTS; object++) {
    draw_model(object->model, &object->place, clip, milliseconds);
  }
}

void open_renderer(void) {
  open_screen();
  for (Short i = 0; i < SCREEN_COLORS; i++) {
    set_color(i, model_palette[i][0], model_palette[i][1], model_palette[i][2]);
  }
  set_camera(&scene_camera, SCENE_FOCAL);
  last_tick = read_ticks();
}

int show_frame(void) {
  Box drawn = {SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0};
  while (sight_count > 0) {
    Sight *sight = near_to_far[--sight_count];
    if (MOST_HELD > 0 && sight->model->role == HILL) begin_hill(near_to_far, sight_count);
    const Box box = project_dots(sight);
    /* A blitter fills whole words of 16 pixels. */
    draw_polygons(sight, &box,
                  box.top >= drawn.bottom || box.bottom <= drawn.top ||
                      box.left >= drawn.right + 16 || box.right + 16 <= drawn.left);
    if (MOST_HELD > 0) fill_held(sight);
    if (box.left < drawn.left) drawn.left = box.left;
    if (box.top < drawn.top) drawn.top = box.top;
    if (box.right > drawn.right) drawn.right = box.right;
    if (box.bottom > drawn.bottom) drawn.bottom = box.bottom;
  }
  flip_pages(&drawn);

  static Short thousandths;
  const Short ticks = (uint16_t)(read_ticks() - last_tick);
  last_tick += ticks;
  for (Short i = 0; i < ticks; i++) {
    thousandths += 1000 % TICKS_PER_SECOND;
    milliseconds_shown += 1000 / TICKS_PER_SECOND;
    if (thousandths >= TICKS_PER_SECOND) thousandths -= TICKS_PER_SECOND, milliseconds_shown++;
  }
  return ticks;
}

uint32_t time_shown(void) { return milliseconds_shown; }
