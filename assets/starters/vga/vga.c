/* VGA in Mode X: 320x240 on two pages. One address holds four pixels, each in its own plane. */
#include "model.h"

enum { MISC = 0x3c2, SEQUENCER = 0x3c4, DAC_INDEX = 0x3c8, DAC = 0x3c9 };
enum { CRTC = 0x3d4, STATUS = 0x3da };
enum { ROW_BYTES = SCREEN_WIDTH / 4, PAGE_BYTES = ROW_BYTES * SCREEN_HEIGHT };

/* The interrupts in start.s write these. */
volatile uint16_t ticks;
volatile uint8_t keys_down[128];

/* In start.s. It ends the program, and prints the text before the dollar sign. */
void give_up(const char *message);

static unsigned hidden_page = PAGE_BYTES;
static uint8_t colors[SCREEN_COLORS][3];
static int has_new_colors;

static inline void write_port(uint16_t port, uint8_t value) {
  __asm__ volatile("outb %0,%1" : : "a"(value), "d"(port));
}

static inline void set_register(uint16_t port, uint8_t index, uint8_t value) {
  __asm__ volatile("outw %0,%1" : : "a"((uint16_t)(value << 8 | index)), "d"(port));
}

static inline int in_retrace(void) {
  uint8_t status;
  __asm__ volatile("inb %1,%0" : "=a"(status) : "d"((uint16_t)STATUS));
  return status & 8;
}

/* start.s leaves fs at video memory. */
static inline void put_byte(unsigned address, int planes, int color) {
  set_register(SEQUENCER, 2, planes);
  __asm__ volatile("movb %b1,%%fs:(%0)" : : "r"(address), "q"(color));
}

/* In all four planes. */
static inline void fill_bytes(unsigned address, unsigned count, int color) {
  unsigned words = count / 2;
  __asm__ volatile("pushw %%es; pushw %%fs; popw %%es; rep stosw; mov %w3,%%cx; rep stosb; popw %%es"
                   : "+D"(address), "+&c"(words)
                   : "a"(color * 0x0101), "r"(count & 1));
}

void open_screen(void) {
  /* From mode 13h: 480 lines at 60 Hz, each shown twice, and addresses that count bytes. */
  static const uint8_t timing[][2] = {{0x11, 0x2c}, {0x06, 0x0d}, {0x07, 0x3e}, {0x09, 0x41},
                                      {0x10, 0xea}, {0x12, 0xdf}, {0x14, 0x00}, {0x15, 0xe7},
                                      {0x16, 0x06}, {0x17, 0xe3}};
  uint16_t mode = 0x0013;
  __asm__ volatile("int $0x10" : "+a"(mode));
  set_register(SEQUENCER, 4, 0x06); /* Unchain the planes. */
  set_register(SEQUENCER, 0, 0x01); /* Hold still while the clock changes. */
  write_port(MISC, 0xe3);
  set_register(SEQUENCER, 0, 0x03);
  for (unsigned i = 0; i < sizeof timing / 2; i++) set_register(CRTC, timing[i][0], timing[i][1]);
  set_register(SEQUENCER, 2, 15);
  fill_bytes(0, 2 * PAGE_BYTES, 0);
}

void set_color(int index, int red, int green, int blue) {
  colors[index][0] = red;
  colors[index][1] = green;
  colors[index][2] = blue;
  has_new_colors = 1;
}

static inline void fill_row(unsigned row, int left, int right, int color) {
  const unsigned first = row + (left >> 2), last = row + ((right - 1) >> 2);
  const int first_planes = 15 << (left & 3) & 15, last_planes = 15 >> (-right & 3);
  if (first == last) {
    put_byte(first, first_planes & last_planes, color);
    return;
  }
  put_byte(first, first_planes, color);
  put_byte(last, last_planes, color);
  if (last == first + 1) return;
  set_register(SEQUENCER, 2, 15);
  fill_bytes(first + 1, last - first - 1, color);
}

void fill_span(int y, int left, int right, int color) {
  fill_row(hidden_page + y * ROW_BYTES, left, right, color);
}

typedef struct {
  int32_t x, step; /* In pixels, with 16 fraction bits. */
  int bottom;      /* The row at which its edge ends. */
  const uint16_t *corner;
} Side;

static inline void fill_rows(int top, int bottom, Side *left, Side *right, int color) {
  const unsigned end = hidden_page + bottom * ROW_BYTES;
  for (unsigned row = hidden_page + top * ROW_BYTES; row != end; row += ROW_BYTES) {
    if (left->x >> 16 < right->x >> 16) fill_row(row, left->x >> 16, right->x >> 16, color);
    left->x += left->step;
    right->x += right->step;
  }
}

/* The first row whose center is at or past a place. */
static inline int row_from(int y) { return (y + FINE / 2 - 1) >> FINE_BITS; }

/* Goes on to the edge that crosses row y. `way` is 1 on the left side, and -1 on the right. */
static inline void next_edge(Side *side, int y, const Point *points, const uint16_t *first,
                             const uint16_t *last, int way) {
  const Point *from, *to = &points[*side->corner];
  do {
    from = to;
    side->corner = side->corner == (way > 0 ? last : first) ? (way > 0 ? first : last)
                                                            : side->corner + way;
    to = &points[*side->corner];
    side->bottom = row_from(to->y);
  } while (side->bottom <= y);
  side->step = (to->x - from->x) * 65536 / (to->y - from->y);
  side->x = (from->x << (16 - FINE_BITS)) + 0x7fff +
            (side->step * (y * FINE + FINE / 2 - from->y) >> FINE_BITS);
}

/* Walks down both sides. A pixel is filled if its center is inside, so neighbors leave no crack. */
void fill_polygon(const Point *points, const uint16_t *corners, int count, int color) {
  const uint16_t *last = corners + count - 1, *highest = last;
  int top = points[*last].y, bottom = top;
  for (const uint16_t *corner = corners; corner != last; corner++) {
    const int y = points[*corner].y;
    if (y < top) top = y, highest = corner;
    if (y > bottom) bottom = y;
  }
  int y = row_from(top);
  const int end = row_from(bottom);
  Side left = {0, 0, y, highest}, right = left;
  while (y < end) {
    if (left.bottom == y) next_edge(&left, y, points, corners, last, 1);
    if (right.bottom == y) next_edge(&right, y, points, corners, last, -1);
    const int stop = left.bottom < right.bottom ? left.bottom : right.bottom;
    fill_rows(y, stop, &left, &right, color);
    y = stop;
  }
}

/* The card takes a new start address at the next retrace. Both pages' low bytes are zero. */
void flip_pages(const Box *drawn) {
  static Box shown;
  while (in_retrace()) {}
  set_register(CRTC, 0x0c, hidden_page >> 8);
  while (!in_retrace()) {}
  write_port(DAC_INDEX, 0);
  for (int i = 0; has_new_colors && i < SCREEN_COLORS; i++) {
    for (int channel = 0; channel < 3; channel++) write_port(DAC, colors[i][channel]);
  }
  has_new_colors = 0;
  hidden_page ^= PAGE_BYTES;
  set_register(SEQUENCER, 2, 15);
  const int left = shown.left / 4, bytes = (shown.right + 3) / 4 - left;
  for (int y = shown.top; y < shown.bottom && bytes > 0; y++) {
    fill_bytes(hidden_page + y * ROW_BYTES + left, bytes, 0);
  }
  shown = *drawn;
}

/* The arrows, Space and Esc. */
int read_pad(void) {
  return keys_down[0x4b] * PAD_LEFT | keys_down[0x4d] * PAD_RIGHT | keys_down[0x48] * PAD_UP |
         keys_down[0x50] * PAD_DOWN | keys_down[0x39] * PAD_FIRE | keys_down[0x01] * PAD_QUIT;
}

uint16_t read_ticks(void) { return ticks; }

#ifdef FILM_FRAMES
/* The film is too large for the program's one segment, so DOS reads it frame by frame. */
static uint16_t film_file;

static inline uint16_t call_dos(uint16_t function, uint16_t count, const void *address) {
  uint8_t failed;
  __asm__ volatile("int $0x21; setc %1"
                   : "+a"(function), "=qm"(failed), "+d"(address)
                   : "b"(film_file), "c"(count)
                   : "memory", "cc");
  if (failed) give_up("Cannot read FILM.BIN, which belongs in the current folder.\r\n$");
  return function;
}

void rewind_film(void) {
  if (film_file == 0) film_file = call_dos(0x3d00, 0, "FILM.BIN");
  call_dos(0x4200, 0, 0);
}

const uint16_t *read_film(int words) {
  static uint16_t buffer[FILM_MOST_WORDS];
  call_dos(0x3f00, 2 * words, buffer);
  return buffer;
}
#endif
