/* Runs a ROM in mGBA, and prints its screen as rows of red, green and blue bytes.
 * Usage: run_gba ROM FRAMES KEYS   KEYS are held throughout, as the bits of KEYINPUT. */
#include <mgba/flags.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 240, HEIGHT = 160 };

static void log_to_stderr(struct mLogger *logger, int category, enum mLogLevel level,
                          const char *format, va_list arguments) {
  if (!(level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR))) return;
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

int main(int argc, char **argv) {
  static color_t screen[WIDTH * HEIGHT];
  static struct mLogger logger = {.log = log_to_stderr};
  mLogSetDefaultLogger(&logger);
  struct mCore *core = argc == 4 ? mCoreFind(argv[1]) : NULL;
  if (!core || !core->init(core)) return 1;
  mCoreInitConfig(core, NULL);
  core->setVideoBuffer(core, screen, WIDTH);
  if (!mCoreLoadFile(core, argv[1])) return 1;
  core->reset(core);
  core->setKeys(core, atoi(argv[3]));
  for (int frames = atoi(argv[2]); frames > 0; frames--) core->runFrame(core);
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    for (int shift = 0; shift < 24; shift += 8) putchar(screen[i] >> shift & 0xff);
  }
  return 0;
}
