"""Builds a starter's folder and runs it in that machine's emulator.

By itself, it measures a folder's frame rate: machines.py gba|vga|amiga FOLDER
"""
import contextlib
import functools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from picture import BLACK, Picture, from_xwd

HERE = Path(__file__).resolve().parent
PATIENCE = 240  # Seconds. Only a failure waits this long.
SCRATCH = tempfile.TemporaryDirectory(prefix="ved-starters-")


def run(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, timeout=PATIENCE,
                          **options)
    assert done.returncode == 0, f"{words}: {done.stderr.decode()}"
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


def dosbox(folder):
    settings = folder / "dosbox.conf"
    settings.write_text("[render]\nscaler=none\n[cpu]\ncycles=fixed 30000\n[mixer]\nnosound=true\n")
    return window(["dosbox", "-conf", settings, folder / "starter.com", "-exit"], (320, 240))


def fs_uae(folder):
    return window(["fs-uae", "--amiga_model=A500", f"--floppy_drive_0={folder}/starter.adf",
                   "--floppy_drive_speed=0", "--floppy_drive_volume=0", "--zoom=640x512",
                   "--window_width=320", "--window_height=256", "--keep_aspect=0",
                   "--texture_filter=nearest", "--joystick_port_1=keyboard",
                   "--notification_duration=0", "--automatic_input_grab=0"], (320, 256))


def ticks_shown(picture):
    """The length of timed_main.c's bar, or 0 if the picture is something else."""
    lit = [i for i, pixel in enumerate(picture.pixels()) if pixel != BLACK]
    bar = [(8 + n // 128) * picture.width + 8 + n % 128 for n in range(len(lit))]
    return len(lit) if lit == bar else 0


def frame_rate(machine, folder):
    """Frames a second by the emulated machine's own clock, over one turn."""
    timed = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    shutil.copytree(folder, timed, dirs_exist_ok=True)
    shutil.copy(HERE / "timed_main.c", timed / "main.c")
    make(timed)
    if machine == "gba":
        return 32 * 60 / ticks_shown(gba_picture(timed, 600))
    emulator, ticks_per_second = {"vga": (dosbox, 72.8), "amiga": (fs_uae, 50)}[machine]
    with emulator(timed) as screen:
        return 32 * ticks_per_second / ticks_shown(screen.wait_for(ticks_shown))


if __name__ == "__main__":
    print(f"{frame_rate(sys.argv[1], Path(sys.argv[2])):.1f} frames a second")
