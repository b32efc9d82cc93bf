"""Builds a starter's folder and runs it in that machine's emulator.

By itself, it measures a folder's frame rate:
    machines.py gba|vga|amiga|pico8 FOLDER [seconds=N] [cycles=N]
"""
import contextlib
import functools
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from picture import Picture, from_xwd

HERE = Path(__file__).resolve().parent
PATIENCE = 240  # Seconds. Only a failure waits this long.
PICO8_CYCLES_PER_FRAME = 2 ** 23 / 30
SCRATCH = tempfile.TemporaryDirectory(prefix="ved-starters-")


def run(*words, may_fail=False, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, timeout=PATIENCE,
                          **options)
    assert may_fail or done.returncode == 0, f"{words}: {done.stderr.decode()}"
    return done


def make(folder, **macros):
    options = " ".join(f"-D{name}={value}" for name, value in macros.items())
    assert not (warnings := run("make", "-B", "-C", folder, f"OPTIONS={options}").stderr), warnings


@functools.cache
def gba_runner():
    program = Path(SCRATCH.name, "run_gba")
    run("cc", "-O1", HERE / "run_gba.c", "-lmgba", "-o", program)
    return program


def gba_picture(folder, frames, keys=0):
    done = run(gba_runner(), folder / "starter.gba", frames, keys)
    assert not done.stderr, done.stderr
    return Picture(240, 160, done.stdout)


def cart_picture(folder, updates=0, buttons=0, code=""):
    colors = ("000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 "
              "ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 ffccaa").split()
    screen = run("lua5.4", HERE / "pico8_stand_in.lua", folder, updates, buttons, code).stdout
    return Picture(128, 128, bytes.fromhex("".join(colors[number] for number in screen)))


def cart_cycles(folder):
    """For each of 16 frames that make one turn."""
    return [int(line) for line in run("lua5.4", HERE / "pico8_stand_in.lua", folder, 16, "cycles",
                                      "turn_speed=30/16").stdout.split()]


@contextlib.contextmanager
def running(words, stop, **options):
    with subprocess.Popen([str(word) for word in words], stderr=subprocess.DEVNULL,
                          **options) as process:
        try:
            yield process
        finally:
            stop(process)


class Window:
    """An emulator that fills a display of its own."""

    def __init__(self, process, environment, screen_file):
        self.process, self.environment = process, environment
        self.screen_file = screen_file

    def keys(self, *words):
        run("xdotool", *words, env=self.environment)

    def wait_for(self, wanted):
        """The first picture that is `wanted`, or the last one seen."""
        picture, deadline = None, time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            before, picture = picture, from_xwd(self.screen_file.read_bytes())
            if picture != before and wanted(picture):
                break
            time.sleep(0.1)
        return picture


@contextlib.contextmanager
def window(words, size):
    home = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    server = ["Xvfb", "-displayfd", 1, "-screen", 0, f"{size[0]}x{size[1]}x24",
              "-fbdir", home, "-nocursor", "-noreset", "-nolisten", "tcp"]
    with running(server, subprocess.Popen.terminate, stdout=subprocess.PIPE) as xvfb:
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "SDL_AUDIODRIVER": "dummy",
                       "ALSOFT_DRIVERS": "null", "SDL_VIDEO_WINDOW_POS": "0,0",
                       "LP_NUM_THREADS": "0", "DISPLAY": f":{int(xvfb.stdout.readline())}"}
        with running(words, subprocess.Popen.kill, stdout=subprocess.DEVNULL, env=environment,
                     cwd=home) as emulator:
            yield Window(emulator, environment, home / "Xvfb_screen0")


def dosbox(folder, cycles=30000):
    settings = folder / "dosbox.conf"
    settings.write_text(f"[render]\nscaler=none\n[cpu]\ncycles=fixed {cycles:.0f}\n"
                        "[mixer]\nnosound=true\n")
    return window(["dosbox", "-conf", settings, folder / "starter.com", "-exit"], (320, 240))


def fs_uae(folder, hurried=False):
    return window(["fs-uae", "--amiga_model=A500", f"--floppy_drive_0={folder}/starter.adf",
                   "--floppy_drive_speed=0", "--floppy_drive_volume=0", "--zoom=640x512",
                   "--window_width=320", "--window_height=256", "--keep_aspect=0",
                   "--texture_filter=nearest", "--joystick_port_1=keyboard",
                   "--notification_duration=0", "--automatic_input_grab=0",
                   f"--warp_mode={hurried:d}"], (320, 256))


def numbers_shown(picture):
    """The two numbers that frame_counter.c shows, or None if the picture is something else."""
    rgb, row = picture.rgb, 3 * picture.width
    bits = [rgb[12 * row + 3 * (10 + 4 * i)] > 0 for i in range(48)]
    mark, frames, ticks = (sum(bit << n for n, bit in enumerate(bits[i:i + 16]))
                           for i in (0, 16, 32))
    is_alone = not any(rgb[20 * row:])
    return (frames, ticks) if mark == 0xa5c3 and is_alone else None


def frame_rate(machine, folder, seconds=None, cycles=30000):
    """Frames a second by the emulated machine's own clock, whatever the folder's program draws.

    That is over a whole film, or else over two seconds, in which a turntable makes one turn.
    """
    if machine == "pico8":
        # A frame that is late takes the time of two.
        waits = [math.ceil(frame / PICO8_CYCLES_PER_FRAME) for frame in cart_cycles(folder)]
        return 30 * len(waits) / sum(waits)
    timed = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    shutil.copytree(folder, timed, dirs_exist_ok=True)
    shutil.copy(HERE / "frame_counter.c", timed)
    screen_code = timed / f"{machine}.c"
    screen_code.write_text("#define flip_pages flip_uncounted\n" + screen_code.read_text())
    film = dict(re.findall(r"define FILM_(FRAMES|RATE) (\d+)", (timed / "model.h").read_text()))
    seconds = seconds or (max(2, int(film["FRAMES"]) / int(film["RATE"])) if film else 2)
    ticks_per_second = {"gba": 59.73, "vga": 72.8, "amiga": 50}[machine]
    make(timed, TURN_SPEED=round(360 / seconds), COUNTED_TICKS=round(seconds * ticks_per_second))
    if machine == "gba":
        frames, ticks = numbers_shown(gba_picture(timed, round(60 * seconds) + 60))
    else:
        with dosbox(timed, cycles) if machine == "vga" else fs_uae(timed, hurried=True) as screen:
            frames, ticks = numbers_shown(screen.wait_for(numbers_shown))
    return frames * ticks_per_second / ticks


if __name__ == "__main__":
    options = {name: float(value) for name, value in (word.split("=") for word in sys.argv[3:])}
    print(f"{frame_rate(sys.argv[1], Path(sys.argv[2]), **options):.1f} frames a second")
