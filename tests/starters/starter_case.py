"""What the tests of the starters share: folders, and ved's own pictures to compare with."""
import json
import math
import os
import tempfile
import unittest
from pathlib import Path

from machines import HERE, SCRATCH, run
from picture import BLACK, Reference, from_png

VED = Path(os.environ.get("VED_PROGRAM", HERE / "../../build/ved")).resolve()
SAMPLES = HERE / "../../assets/samples"
GATE, GATE_SECONDS, GATE_POSES = HERE / "gate.ved", 0.4, 12
SIGN = HERE / "sign.ved"  # Its clip has the gate's name and length.
HEIGHT_AND_BITS = {"gba": (160, 5), "vga": (240, 6), "amiga": (256, 4), "pico8": (128, 8)}
GBA_A, GBA_RIGHT, GBA_LEFT, GBA_DOWN = 0x01, 0x10, 0x20, 0x80
CART_DOWN = 8
os.environ["XDG_CONFIG_HOME"] = SCRATCH.name


def dots_of(document):
    return [dot for part in document["objects"] for dot in part["dots"]]


class StarterTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(tempfile.mkdtemp(dir=SCRATCH.name))
        self.radii = {}

    def starter(self, machine, model, *options):
        folder = self.home / f"{machine} {model.stem}"
        run(VED, "starter", model, "--target", machine, "-o", folder, *options)
        return folder

    def references(self, machine, model, orbit=(-32, 22), poses=None, keys=""):
        """As docs/starters.md describes the camera: at the middle, from four radii away."""
        box = json.loads(run(VED, "info", "--json", model).stdout)["bounds"]
        middle = [(low + high) / 2 for low, high in zip(box["min"], box["max"])]

        def still_at(pose):
            at = ["--clip", "swing", "--time", GATE_SECONDS * pose / GATE_POSES] if poses else []
            return json.loads(run(VED, "convert", model, "-", *at).stdout)

        if (model, bool(poses)) not in self.radii:
            self.radii[model, bool(poses)] = max(
                math.dist(dot, middle) for half in range(2 * GATE_POSES if poses else 1)
                for dot in dots_of(still_at(half / 2)))
        radius = self.radii[model, bool(poses)]
        height, bits = HEIGHT_AND_BITS[machine]

        def render(target, *options):
            # With a BSP tree, a target is drawn in a right order.
            (self.home / "own.target").write_text(target + "tables = dots, polygons, bsp\n")
            return from_png(run(VED, "render", self.home / "still.ved", "-o", "-", "--target",
                                self.home / "own.target", "--camera=classic", "--distance=60000",
                                f"--focal={height * 15 / 8}", "--orbit=%g,%g" % orbit,
                                *options).stdout)

        found = []
        for still in map(still_at, poses or [0]):
            for dot in dots_of(still):
                dot[:] = [(at - center) * 15000 / radius for at, center in zip(dot, middle)]
            (self.home / "still.ved").write_text(json.dumps(still))
            outlines = render("size = 128x128\nshades = 8\n") if machine == "pico8" else None
            target = f"base = {machine}\n{keys}"
            doubt = 0.03 if machine == "pico8" else 0.01 if poses else 0
            near = [render(target, "--ambient", still["light"]["ambient"] + change)
                    for change in (-doubt, doubt) if doubt]
            found.append(Reference(render(target), near, bits, outlines))
        return found

    def reference(self, *arguments, **options):
        return self.references(*arguments, **options)[0]

    def through_camera(self, machine, model, *options):
        """What the document's camera sees."""
        (self.home / "own.target").write_text(f"base = {machine}\ntables = dots, polygons, bsp\n")
        picture = from_png(run(VED, "render", model, "-o", "-", "--through", "eye", "--target",
                               self.home / "own.target", *options).stdout)
        return Reference(picture, [], HEIGHT_AND_BITS[machine][1])

    def edited(self, name, *commands, start=()):
        model = self.home / f"{name}.ved"
        run(VED, "edit", *start, *(word for line in commands for word in ("-c", line)), "-o", model)
        return model

    def assert_shows(self, picture, reference):
        if not reference.matches(picture):
            kept = Path(tempfile.mkdtemp(prefix="ved-starter-failure-"))
            (kept / "shown.png").write_bytes(picture.png())
            (kept / "wanted.png").write_bytes(reference.picture.png())
            self.fail(f"{reference.wrong_pixels(picture)} of {reference.lit} are wrong; see {kept}")

    def assert_comes(self, screen, reference):
        self.assert_shows(screen.wait_for(reference.matches), reference)

    def folding_sign(self):
        """A board with two flat patches, which a shape key tilts too far for any one order."""
        model = self.home / "folding.ved"
        sign = json.loads(SIGN.read_text())
        part = sign["objects"][0]
        part["polygons"] = part["polygons"][:6] + [part["polygons"][i] for i in (10, 15)]
        part["shapes"] = [[{"dot": i, "by": [0, 0, -y / 2]}
                           for i, (_, y, _) in enumerate(part["dots"])]]
        part["motions"] = [{"clip": "swing", "shape": [
            {"time": 0, "value": []}, {"time": 0.2, "value": [{"shape": 0, "weight": 1}]}]}]
        model.write_text(json.dumps(sign | {"objects": [part]}))
        return model

    def wire_model(self):
        """A cross of two lines, and a point in one of its corners."""
        model = self.home / "wires.ved"
        model.write_text(json.dumps({"format": "ved", "version": 1, "objects": [{
            "dots": [[-9, 0, 0], [9, 0, 0], [0, -9, 0], [0, 9, 0], [4, 4, 0]],
            "polygons": [{"dots": dots, "color": 1} for dots in ([0, 1], [2, 3], [4])]}]}))
        return model

    def assert_shows_wires(self, picture):
        lit = {divmod(i, picture.width) for i, rgb in enumerate(picture.pixels()) if rgb != BLACK}
        arm = picture.height * 15 / 32
        row, column = picture.height // 2, picture.width // 2
        self.assertAlmostEqual(sum(y == row for y, _ in lit), 2 * arm, delta=1.5)
        self.assertAlmostEqual(sum(x == column for _, x in lit), 2 * arm, delta=1.5)
        self.assertEqual([(y, x) for y, x in lit if y != row and x != column],
                         [(int(row - arm * 4 / 9), int(column + arm * 4 / 9))])
