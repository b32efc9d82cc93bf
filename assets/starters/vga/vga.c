/* VGA in Mode X: 320x240 on two pages. One address holds four pixels, each in its own plane. */
#include "machine.h"

enum { MISC = 0x3c2, SEQUENCER = 0x3c4, DAC_INDEX = 0x3c8, DAC = 0x3c9 };
enum { CRTC = 0x3d4, STATUS = 0x3da };
enum { ROW_BYTES = SCREEN_WIDTH / 4, PAGE_BYTES = ROW_BYTES * SCREEN_HEIGHT };

/* The interrupts in start.s write these. */
volatile uint16_t ticks;
volatile uint8_t keys_down[128];

static unsigned hidden_page = PAGE_BYTES;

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

/* start.s leaves es at video memory. */
static inline void fill_bytes(unsigned address, unsigned count, int planes, int color) {
  set_register(SEQUENCER, 2, planes);
  __asm__ volatile("rep stosb" : "+D"(address), "+c"(count) : "a"(color));
}

void open_screen(const uint8_t palette[][3], int colors) {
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
  fill_bytes(0, 2 * PAGE_BYTES, 15, 0);
  write_port(DAC_INDEX, 0);
  for (int i = 0; i < colors; i++) {
    for (int channel = 0; channel < 3; channel++) write_port(DAC, palette[i][channel]);
  }
}

void fill_rows(const Span *spans, int top, int bottom, int color) {
  for (int y = top; y < bottom; y++) {
    const int left = spans[y].left, right = spans[y].right;
    if (left >= right) continue;
    const unsigned row = hidden_page + y * ROW_BYTES;
    const unsigned first = row + (left >> 2), last = row + ((right - 1) >> 2);
    const int first_planes = 15 << (left & 3) & 15, last_planes = 15 >> (-right & 3);
    if (first == last) {
      fill_bytes(first, 1, first_planes & last_planes, color);
    } else {
      fill_bytes(first, 1, first_planes, color);
      fill_bytes(first + 1, last - first - 1, 15, color);
      fill_bytes(last, 1, last_planes, color);
    }
  }
}

/* The card takes a new start address at the next retrace. Both pages' low bytes are zero. */
void flip_pages(void) {
  while (in_retrace()) {}
  set_register(CRTC, 0x0c, hidden_page >> 8);
  while (!in_retrace()) {}
  hidden_page ^= PAGE_BYTES;
  fill_bytes(hidden_page, PAGE_BYTES, 15, 0);
}

/* The arrows, Space and Esc. */
int read_pad(void) {
  return keys_down[0x4b] * PAD_LEFT | keys_down[0x4d] * PAD_RIGHT | keys_down[0x48] * PAD_UP |
         keys_down[0x50] * PAD_DOWN | keys_down[0x39] * PAD_FIRE | keys_down[0x01] * PAD_QUIT;
}

uint16_t read_ticks(void) { return ticks; }
