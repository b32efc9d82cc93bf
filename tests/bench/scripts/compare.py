"""Times long scripts against shorter ones, and measures the memory of a long history.

Usage: compare.py VED
"""

import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def sheet(quads):
    """The dots of a flat sheet, 100 quads wide, and its quads."""
    dots = [(x * 10, y * 10, (x + y) % 3) for y in range(quads // 100 + 1) for x in range(101)]
    corners = (quad // 100 * 101 + quad % 100 for quad in range(quads))
    return dots, [(first, first + 1, first + 102, first + 101) for first in corners]


def sheet_script(quads):
    dots, polygons = sheet(quads)
    return ["dot.add at=%d,%d,%d" % dot for dot in dots] + ["polygon.add dots=%d,%d,%d,%d" % polygon for polygon in polygons]


def sheet_obj(quads):
    dots, polygons = sheet(quads)
    return ["v %d %d %d" % dot for dot in dots] + ["f " + " ".join(str(dot + 1) for dot in polygon) for polygon in polygons]


def long_line(letters: int) -> list[str]:
    return ['add.text text="%s"' % ("Jackdaws love my big sphinx of quartz. " * letters)[:letters]]


def circles_on_a_face(count: int) -> list[str]:
    """Rows of circles on the front of a cube."""
    columns = math.ceil(math.sqrt(count))
    step = 400 / columns
    middles = (((i % columns + 0.5) * step - 200, (i // columns + 0.5) * step - 200) for i in range(count))
    return ["add.cube"] + [f"draw.circle at={x},{y},200 radius={step / 4}" for x, y in middles]


def moves_in_a_clip(count: int, selection: str) -> list[str]:
    """Each move sets a key, at a time of its own."""
    lines = ["add.cube", selection, "clip.add name=long seconds=100"]
    for i in range(count):
        lines += [f"clip.time at={100 * i / count}", f"move by=1,{i % 3 - 1},0"]
    return lines


def main(program, folder):
    def cost(*words):
        """The processor's milliseconds and the peak megabytes: the median of five runs."""
        runs = []
        for _ in range(5):
            _, status, usage = os.wait4(subprocess.Popen([program, *words], stdout=subprocess.DEVNULL).pid, 0)
            if status != 0:
                sys.exit(f"ved {words[0]} failed")
            runs.append(((usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss * 1024 / 1e6))
        return sorted(runs)[2]

    def written(name, lines):
        (folder / name).write_text("\n".join(lines) + "\n")
        return folder / name

    def script(lines):
        return cost("edit", "--script", written("script.txt", lines), "-o", folder / "out.ved", "--force")

    erase_first = ["select.objects ids=0", "erase"]
    erasing = script(["add.cube"] * 5000 + erase_first * 400 + ["undo"] * 400)
    print("| Script | Short, ms | Ten times as long, ms | Ratio |\n|---|---|---|---|")
    times = {}
    for name, lines_for, short in (
        ("`dot.add` and `polygon.add`, from 10,000 quads", sheet_script, 10_000),
        ("`add.cube`, from 500", lambda count: ["add.cube"] * count, 500),
        ("`add.cube`, `move` and `duplicate`, from 500 each", lambda count: ["add.cube", "move by=1,2,3", "duplicate"] * count, 500),
        ("Keys, from 1,000", lambda count: moves_in_a_clip(count, "select.objects ids=0"), 1000),
        ("Shape keys, from 300", lambda count: moves_in_a_clip(count, "select.dots ids=0..3"), 300),
        ("Letters on a line, from 400", long_line, 400),
        ("Circles on one face, from 100", circles_on_a_face, 100),
    ):
        first, second = times[lines_for] = script(lines_for(short))[0], script(lines_for(short * 10))[0]
        print(f"| {name} | {first:,.0f} | {second:,.0f} | {second / first:.1f} |")
    opening = cost("info", written("sheet.obj", sheet_obj(100_000)))[0]
    print(f"\nThe 100,000 quads take {times[sheet_script][1] / opening:.0f} times as long as `ved info` on their OBJ ({opening:.0f} ms).")
    print(f"Erasing the first of 5,000 cubes 400 times, and undoing it all, takes {erasing[0]:,.0f} ms and {erasing[1]:.0f} MB.")


with tempfile.TemporaryDirectory() as scratch:
    main(sys.argv[1], Path(scratch))
