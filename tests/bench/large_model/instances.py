"""Measures the window's memory and the file's size for 10,000 instances of a tree of 100 polygons.

Usage: instances.py VED    It needs a display for ved's window.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FOREST = """
add.cylinder radius=10 height=60 segments=18 at=0,30,0
add.icosphere radius=50 at=0,100,0
select.all
group name=Tree
add.plane size=20000 at=0,0,0
select.objects ids=2,3
scatter count=10000
"""


def peak_megabytes(program: str, model: Path) -> float:
    """Opens the model, and orbits it."""
    folder = str(model.with_suffix(""))
    window = subprocess.Popen([program, model], env=os.environ | {"XDG_CONFIG_HOME": folder, "XDG_STATE_HOME": folder})
    try:
        subprocess.run(["xdotool", "search", "--sync", "--name", model.name, "windowfocus"], check=True, timeout=300)
        subprocess.run("xdotool sleep 2 mousemove 400 400 mousedown 3".split(), check=True)
        for step in range(1, 11):
            subprocess.run(["xdotool", "sleep", "0.3", "mousemove", str(400 + 10 * step), "400"], check=True)
        subprocess.run(["xdotool", "mouseup", "3"], check=True)
        time.sleep(2)
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{window.pid}/status").read_text())[0]) * 1024 / 1e6
    finally:
        window.kill()
        window.wait()


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        forest, empty, script = (Path(folder, name) for name in ("forest.ved", "empty.ved", "forest.txt"))
        script.write_text(FOREST)
        subprocess.run([program, "edit", "--script", script, "-o", forest], check=True)
        beyond = peak_megabytes(program, forest) - peak_megabytes(program, empty)
        print("| 10,000 instances | MB |\n|---|---|")
        print(f"| The window's peak memory, beyond an empty window's | {beyond:.0f} |")
        print(f"| The .ved file | {forest.stat().st_size / 1e6:.2f} |")


main(sys.argv[1])
