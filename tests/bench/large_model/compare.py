"""Compares work on a large torus with Assimp and Blender, or with a torus ten times as large.

Usage: compare.py BUILD_FOLDER large-model|growth    It needs a display for ved's window.
"""

import math
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def write_torus(path, side):
    """Radii 280 and 120, with six decimals, as modeling programs write it."""
    turn = [(math.cos(2 * math.pi * i / side), math.sin(2 * math.pi * i / side)) for i in range(side)]
    with open(path, "w") as file:
        for x, y in turn:
            file.writelines(f"v {x * (280 + 120 * c):.6f} {y * (280 + 120 * c):.6f} {120 * s:.6f}\n" for c, s in turn)
        for segment in range(side):
            here, there = segment * side + 1, (segment + 1) % side * side + 1
            rings = ((ring, (ring + 1) % side) for ring in range(side))
            file.writelines(f"f {here + a} {there + a} {there + b} {here + b}\n" for a, b in rings)


def figures_from(*words):
    output = subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout
    return {name: float(figure) for name, figure in re.findall(r"^([a-zA-Z. ]+)\t([\d.-]+)$", output, re.M)}


def time_info(*words):
    runs = []
    for _ in range(5):
        began = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(words, stdout=subprocess.DEVNULL).pid, 0)
        if status != 0:
            sys.exit(f"{words[0]} failed")
        runs.append(((time.perf_counter() - began) * 1000, usage.ru_maxrss * 1024 / 1e6))
    return dict(zip(("info", "info MB"), sorted(runs)[2]))


def measure_window(program, torus):
    """Opens the model, drags three dots, waits for each recovery copy, then leaves the window idle."""
    folder = torus.with_suffix("")
    window = subprocess.Popen([program, torus], env=os.environ | {"XDG_CONFIG_HOME": str(folder), "XDG_STATE_HOME": str(folder)})

    def cpu_ms():
        fields = Path(f"/proc/{window.pid}/stat").read_text().rsplit(")")[-1].split()
        return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")

    def wait_for_rest():
        while cpu_ms() != (time.sleep(2) or cpu_ms()):
            pass

    try:
        subprocess.run(["xdotool", "search", "--sync", "--name", torus.name, "windowfocus"], check=True, timeout=300)
        wait_for_rest()
        subprocess.run(["xdotool", "key", "1"], check=True)  # A dense model opens in Polygons mode.
        wait_for_rest()
        for x, y in (630, 380), (560, 420), (400, 400):
            subprocess.run(f"xdotool mousemove {x} {y} mousedown 1 sleep 0.3 mousemove {x + 30} {y - 20} sleep 0.3 mousemove {x + 70} {y - 80} sleep 0.3 mouseup 1".split(), check=True)
            wait_for_rest()
        subprocess.run(["xdotool", "search", "--sync", "--name", r"\* - ved"], check=True, timeout=300, stdout=subprocess.DEVNULL)
        wait_for_rest()
        before = cpu_ms()
        time.sleep(5)
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{window.pid}/status").read_text())
        return {"window MB": int(peak[1]) * 1024 / 1e6, "idle": cpu_ms() - before}
    finally:
        window.kill()


def measure_ved(build, torus):
    return (
        time_info(build / "ved", "info", torus)
        | figures_from(build / "tests/bench/large_model/workbench_bench", torus)
        | measure_window(build / "ved", torus)
    )


LABELS = {
    "info": "`ved info` on the OBJ, ms",
    "info MB": "Its peak memory, MB",
    "open .obj": "Open OBJ, ms",
    "open .ved": "Open .ved, ms",
    "save .obj": "Save OBJ, ms",
    "save .ved": "Save .ved, ms",
    "move": "Move all, ms",
    "weld": "Weld, ms",
    "orient": "Orient, ms",
    "triangulate": "Triangulate, ms",
    "decimate to half": "Decimate to half, ms",
    "decimate to a hundredth": "Decimate to a hundredth, ms",
    "window MB": "Peak memory while editing, MB",
    "first frame": "The window's first picture, with its caches, ms",
    "frame": "Each further picture, ms",
    "hover": "Hover, in plain frames",
    "drag": "Drag one dot and redraw, in plain frames",
    "undo": "Undo that and redraw, in plain frames",
    "history MB": "1,000 one-dot edits in history, MB",
    "idle": "Processor time in 5 idle seconds, ms",
}


def print_table(headings, first, second):
    print(f"| Work | {' | '.join(headings)} | Ratio |\n|---|---|---|---|")
    for name, label in LABELS.items():
        other = f"{second[name]:,.{2 if second[name] < 10 else 0}f} | {second[name] / first[name]:.1f}" if second.get(name) and first[name] else " | "
        print(f"| {label} | {first[name]:,.{2 if first[name] < 10 else 0}f} | {other} |")


def main(build, part):
    with tempfile.TemporaryDirectory() as folder:
        torus = Path(folder, "torus.obj")
        write_torus(torus, 1000)
        ours = measure_ved(build, torus)
        if part == "growth":
            larger = Path(folder, "larger.obj")
            write_torus(larger, 3162)
            print_table(["1,000,000 quads", "10,000,000 quads"], ours, measure_ved(build, larger))
            return
        script = Path(__file__).with_name("blender_peer.py")
        peers = time_info("assimp", "info", torus, "-r") | figures_from("blender", "--background", "--python-exit-code", "1", "--python", script, "--", torus)
        print_table(["ved", "Assimp or Blender"], ours, peers)


main(Path(sys.argv[1]), sys.argv[2])
