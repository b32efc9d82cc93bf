"""Times Lua scripts against Lua alone, and against plain scripts.

Usage: compare.py VED
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

FILL = """
local dots, polygons, side = {}, {}, 1000
for y = 0, side do
  for x = 0, side do dots[#dots + 1] = { x * 10, y * 10, (x + y) % 3 } end
end
for y = 0, side - 1 do
  for x = 1, side do
    local first = y * (side + 1) + x
    polygons[#polygons + 1] = { first, first + 1, first + side + 2, first + side + 1 }
  end
end
"""
# Erasing the mesh keeps the time for writing it out of the figure.
MESH = FILL + "ved.add.mesh { dots = dots, polygons = polygons }\nved.object.erase()\n"

COMMANDS = {
    "`dot.add`": (
        "for i = 1, 100000 do ved.dot.add { at = { i, i % 7, 0 } } end",
        [f"dot.add at={i},{i % 7},0" for i in range(1, 100_001)],
    ),
    "`move`": (
        "ved.add.cube()\nfor i = 2, 100000 do ved.move { by = { 1, i % 3 - 1, 0 } } end",
        ["add.cube"] + [f"move by=1,{i % 3 - 1},0" for i in range(2, 100_001)],
    ),
}


def milliseconds(*words):
    """The processor's time: the median of three runs."""
    runs = []
    for _ in range(3):
        _, status, usage = os.wait4(subprocess.Popen(words).pid, 0)
        if status != 0:
            sys.exit(f"{words[0]} failed")
        runs.append((usage.ru_utime + usage.ru_stime) * 1000)
    return sorted(runs)[1]


def main(program, folder):
    def written(name, text):
        (folder / name).write_text(text + "\n")
        return folder / name

    def in_ved(name, text):
        return milliseconds(program, "edit", "--script", written(name, text), "-o", folder / "out.ved", "--force")

    def row(what, own, peer, other):
        print(f"| {what} | {own:,.0f} | {peer} | {other:,.0f} | {own / other:.2f} |")

    print("| Lua script | ms | Compared with | ms | Ratio |\n|---|---|---|---|---|")
    mesh = in_ved("mesh.lua", MESH)
    what = "Filling tables with a million quads, and adding them"
    row(what, mesh, "Only filling them, in ved", in_ved("fill.lua", FILL))
    row(what, mesh, "Only filling them, in `lua5.4`", milliseconds("lua5.4", folder / "fill.lua"))
    for name, (in_lua, plain) in COMMANDS.items():
        row(f"100,000 times {name}", in_ved("many.lua", in_lua), "The plain script", in_ved("many.txt", "\n".join(plain)))


with tempfile.TemporaryDirectory() as scratch:
    main(sys.argv[1], Path(scratch))
