"""Plays the starters in emulators, and compares what they show with ved's own pictures."""
import json
import math
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from machines import (HERE, PATIENCE, SCRATCH, cart_picture, dosbox, frame_rate, fs_uae,
                      gba_picture, make, run)
from picture import BLACK, Reference, from_png

VED = Path(os.environ.get("VED_PROGRAM", HERE / "../../build/ved")).resolve()
SAMPLES = HERE / "../../assets/samples"
GATE, GATE_SECONDS, GATE_POSES = HERE / "gate.ved", 0.4, 12
SIGN = HERE / "sign.ved"  # Its clip has the gate's name and length.
HEIGHT_AND_BITS = {"gba": (160, 5), "vga": (240, 6), "amiga": (256, 4), "pico8": (128, 8)}
GBA_RIGHT, GBA_DOWN = 0x10, 0x80
CART_DOWN = 8
os.environ["XDG_CONFIG_HOME"] = SCRATCH.name


def dots_of(document):
    return [dot for part in document["objects"] for dot in part["dots"]]


class StarterTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(tempfile.mkdtemp(dir=SCRATCH.name))

    def starter(self, machine, model, *options):
        folder = self.home / f"{machine} {model.stem}"
        run(VED, "starter", model, "--target", machine, "-o", folder, *options)
        return folder

    def references(self, machine, model, orbit=(-32, 22), poses=None):
        """As docs/starters.md describes the camera: at the middle, from four radii away."""
        box = json.loads(run(VED, "info", "--json", model).stdout)["bounds"]
        middle = [(low + high) / 2 for low, high in zip(box["min"], box["max"])]
        moments = [["--clip", "swing", "--time", GATE_SECONDS * i / GATE_POSES]
                   for i in range(GATE_POSES)] if poses else [[]]
        stills = [json.loads(run(VED, "convert", model, "-", *at).stdout) for at in moments]
        radius = max(math.dist(dot, middle) for still in stills for dot in dots_of(still))
        height, bits = HEIGHT_AND_BITS[machine]

        def render(target, *options):
            # With a BSP tree, a target is drawn in a right order. Without, it is sorted.
            order = "" if poses and machine == "pico8" else "tables = dots, polygons, bsp\n"
            (self.home / "own.target").write_text(target + order)
            return from_png(run(VED, "render", self.home / "still.ved", "-o", "-", "--target",
                                self.home / "own.target", "--camera=classic", "--distance=60000",
                                f"--focal={height * 15 / 8}", "--orbit=%g,%g" % orbit,
                                *options).stdout)

        found = []
        for still in (stills[pose] for pose in poses or [0]):
            for dot in dots_of(still):
                dot[:] = [(at - center) * 15000 / radius for at, center in zip(dot, middle)]
            (self.home / "still.ved").write_text(json.dumps(still))
            outlines = render("size = 128x128\nshades = 8\n") if machine == "pico8" else None
            target = f"base = {machine}\n"
            near = [render(target, "--ambient", still["light"]["ambient"] + change)
                    for change in ((-0.03, 0.03) if machine == "pico8" else ())]
            found.append(Reference(render(target), near, bits, outlines))
        return found

    def reference(self, *arguments, **options):
        return self.references(*arguments, **options)[0]

    def assert_shows(self, picture, reference):
        if not reference.matches(picture):
            kept = Path(tempfile.mkdtemp(prefix="ved-starter-failure-"))
            (kept / "shown.png").write_bytes(picture.png())
            (kept / "wanted.png").write_bytes(reference.picture.png())
            self.fail(f"{reference.wrong_pixels(picture)} of {reference.lit} are wrong; see {kept}")

    def assert_comes(self, screen, reference):
        self.assert_shows(screen.wait_for(reference.matches), reference)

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


class GameBoyAdvance(StarterTest):
    def test_draws_in_the_order_that_each_model_needs(self):
        for name, order in ("gem", "LISTED"), ("mushroom", "LISTED"), ("house", "TREE"):
            with self.subTest(name):
                folder = self.starter("gba", SAMPLES / f"{name}.ved")
                self.assertIn(f"ORDER_{order}", (folder / "model.h").read_text())
                make(folder, TURN_SPEED=0)
                self.assert_shows(gba_picture(folder, 20),
                                  self.reference("gba", SAMPLES / f"{name}.ved"))

    def test_turns_until_the_pad_steers(self):
        model = SAMPLES / "spaceship.ved"
        folder = self.starter("gba", model)
        make(folder)
        self.assertNotEqual(gba_picture(folder, 20), gba_picture(folder, 40))
        self.assertNotEqual(gba_picture(folder, 40, GBA_RIGHT), gba_picture(folder, 40))
        self.assertEqual(gba_picture(folder, 60, GBA_DOWN), gba_picture(folder, 80, GBA_DOWN))
        make(folder, TURN_SPEED=0)
        from_above = self.reference("gba", model, (-32, 90))
        self.assert_shows(gba_picture(folder, 60, GBA_DOWN), from_above)
        self.assertFalse(from_above.matches(gba_picture(folder, 60)))

    def test_plays_a_clip_at_its_own_speed(self):
        folder = self.starter("gba", GATE, "--clip", "swing")
        make(folder, TURN_SPEED=0)
        # A picture shows up to three frames late, and a pose lasts two.
        for frames, poses in (8, (2, 3)), (8 + 4 * 24 + 6, (5, 6)):
            picture = gba_picture(folder, frames)
            self.assert_shows(picture, min(self.references("gba", GATE, poses=poses),
                                           key=lambda pose: pose.wrong_pixels(picture)))

    def assert_shows_poses(self, model):
        folder = self.starter("gba", model, "--clip", "swing")
        for pose, orbit in (0, (-32, 22)), (2, (-10, 40)), (4, (-70, -25)), (6, (150, 30)):
            with self.subTest(model=model.stem, pose=pose):
                make(folder, TURN_SPEED=0, CLIP_SPEED=0, START_FRAME=pose, START_YAW=orbit[0],
                     START_PITCH=orbit[1])
                self.assert_shows(gba_picture(folder, 20),
                                  self.reference("gba", model, orbit, poses=[pose]))

    def test_small_faces_stay_on_a_part_that_turns(self):
        self.assert_shows_poses(SIGN)

    def test_a_tree_turns_with_its_part(self):
        sign = json.loads(SIGN.read_text())
        for name in "house", "spaceship":
            model = self.home / f"{name}.ved"
            sample = json.loads((SAMPLES / model.name).read_text())
            sample.update(version=2, clips=sign["clips"])
            for part in sample["objects"]:
                part.update(pivot=[0, 0, 0], motions=sign["objects"][0]["motions"])
            model.write_text(json.dumps(sample))
            self.assert_shows_poses(model)

    def test_the_buried_end_of_a_limb_stays_hidden(self):
        model = self.home / "sunk.ved"
        gate = json.loads(GATE.read_text())
        post, leaf = gate["objects"]
        post["dots"] = [[x, y, z] for x in (44, 57) for y in (8, 24) for z in (-8, 8)]
        leaf["motions"][0]["turn"] = [{"time": 0, "value": [0, 0, 0]},
                                      {"time": 0.2, "value": [80, 0, 0]}]
        model.write_text(json.dumps(gate))
        self.assert_shows_poses(model)

    def test_a_clip_that_changes_shapes_is_sorted(self):
        model = self.home / "bent.ved"
        sign = json.loads(SIGN.read_text())
        part = sign["objects"][0]
        part["shapes"] = [[{"dot": 0, "by": [-2, 0, 0]}]]
        part["motions"][0]["shape"] = [{"time": 0, "value": []},
                                       {"time": 0.2, "value": [{"shape": 0, "weight": 1}]}]
        model.write_text(json.dumps(sign))
        folder = self.starter("gba", model, "--clip", "swing")
        self.assertIn("ORDER_SORTED", (folder / "model.h").read_text())

    def test_draws_lines_and_points(self):
        folder = self.starter("gba", self.wire_model())
        make(folder, TURN_SPEED=0, START_YAW=0, START_PITCH=0)
        self.assert_shows_wires(gba_picture(folder, 10))

    def test_header_has_its_checksum_and_no_logo(self):
        folder = self.starter("gba", GATE)
        make(folder)
        rom = (folder / "starter.gba").read_bytes()
        self.assertEqual((rom[4:0xa0], rom[0xb2]), (bytes(156), 0x96))
        self.assertEqual((sum(rom[0xa0:0xbe]) + 0x19) % 256, 0)

    def test_keeps_15_frames_a_second_near_the_budget(self):
        model = self.home / "ball.ved"
        run(VED, "edit", "-c", "add.sphere segments=24 rings=20", "-o", model)
        self.assertGreaterEqual(frame_rate("gba", self.starter("gba", model)), 15)


class InAWindow:
    def test_draws_a_tree_and_steers(self):
        model = SAMPLES / "spaceship.ved"
        folder = self.starter(self.machine, model)
        make(folder, TURN_SPEED=0)
        with self.emulator(folder) as screen:
            self.assert_comes(screen, self.reference(self.machine, model))
            screen.keys("keydown", "Down")
            self.assert_comes(screen, self.reference(self.machine, model, (-32, 90)))
            screen.keys("keyup", "Down")
            self.leave(screen)

    def test_plays_a_clip(self):
        folder = self.starter(self.machine, GATE, "--clip", "swing")
        make(folder, TURN_SPEED=0, CLIP_SPEED=15)
        with self.emulator(folder) as screen:
            # It passes each of these poses twice, so that a slow look catches one soon.
            for pose in self.references(self.machine, GATE, poses=(1, 4)):
                self.assert_comes(screen, pose)


class Dos(InAWindow, StarterTest):
    machine, emulator = "vga", staticmethod(dosbox)

    def leave(self, screen):
        screen.keys("keydown", "Escape")
        self.assertEqual(screen.process.wait(PATIENCE), 0)

    def test_a_long_clip_gets_the_poses_that_fit(self):
        model = self.home / "slow.ved"
        ball = json.loads((SAMPLES / "ball.ved").read_text())
        ball.update(version=2, clips=[{"name": "wait", "seconds": 60}])
        model.write_text(json.dumps(ball))
        for machine in "vga", "pico8":
            done = run(VED, "starter", model, "--target", machine, "--clip", "wait", "-o",
                       self.home / machine)
            self.assertIn(b"room for only", done.stderr)
        make(self.home / "vga")
        self.assert_shows(cart_picture(self.home / "pico8"),
                          self.reference("pico8", SAMPLES / "ball.ved"))


class Amiga(InAWindow, StarterTest):
    machine, emulator = "amiga", staticmethod(fs_uae)

    def leave(self, screen):
        """Only a reset ends it."""

    def test_disk_has_its_size_and_checksum(self):
        folder = self.starter("amiga", GATE)
        make(folder)
        disk = (folder / "starter.adf").read_bytes()
        self.assertEqual((disk[:4], len(disk)), (b"DOS\0", 80 * 2 * 11 * 512))
        self.assertEqual(sum(struct.unpack_from(">256I", disk)) % 0xffffffff, 0)


class Pico8(StarterTest):
    def test_stand_in_has_16_bits_on_each_side_of_the_point(self):
        folder = self.starter("pico8", GATE)
        code = "function _draw() cls() if %s then rectfill(0,0,0,0,8) end end"
        for claim in "200*200==-25536", "32767+1<0", "1/3*3<1", "1/256/256/2==0":
            self.assertEqual(cart_picture(folder, code=code % claim).rgb[:3].hex(), "ff004d", claim)

    def test_draws_and_steers(self):
        for name in "mushroom", "house":
            with self.subTest(name):
                model = SAMPLES / f"{name}.ved"
                folder = self.starter("pico8", model)
                self.assert_shows(cart_picture(folder), self.reference("pico8", model))
                self.assert_shows(cart_picture(folder, 30, CART_DOWN),
                                  self.reference("pico8", model, (-32, 90)))

    def test_turns_and_plays_a_clip(self):
        folder = self.starter("pico8", GATE, "--clip", "swing")
        self.assert_shows(cart_picture(folder, 16, code="clip_time=0.01"),
                          self.reference("pico8", GATE, (-32 + 45 * 16 / 30, 22), poses=[4]))

    def test_draws_lines_and_points(self):
        folder = self.starter("pico8", self.wire_model())
        self.assert_shows_wires(cart_picture(folder, code="yaw,pitch=0,0"))


class Folders(StarterTest):
    def refusal(self, *words):
        done = subprocess.run([VED, "starter", *words], capture_output=True, text=True)
        self.assertIn(done.returncode, (1, 2))
        return done.stderr

    def test_only_the_data_is_replaced(self):
        folder = self.starter("gba", GATE)
        (folder / "main.c").write_text("mine")
        (folder / "render.c").unlink()
        run(VED, "starter", SAMPLES / "gem.ved", "--target", "gba", "-o", folder)
        self.assertEqual((folder / "main.c").read_text(), "mine")
        self.assertIn("The model is gem.", (folder / "model.h").read_text())
        self.assertTrue((folder / "render.c").exists())

    def test_refusals_write_nothing(self):
        new, other = self.home / "new", self.starter("vga", GATE)
        self.assertIn("needs --target", self.refusal(GATE, "-o", new))
        self.assertIn("no starter for", self.refusal(GATE, "--target=playdate", "-o", new))
        self.assertIn("swing", self.refusal(GATE, "--target=gba", "--clip=run", "-o", new))
        self.assertIn("not a folder", self.refusal(GATE, "--target=gba", "-o", other / "main.c"))
        self.assertIn("a starter for vga", self.refusal(GATE, "--target=gba", "-o", other))
        large = self.home / "large.ved"
        run(VED, "edit", "-c", "add.sphere segments=64 rings=64", "-o", large)
        self.assertIn("fit-target", self.refusal(large, "--target=gba", "-o", new))
        self.assertFalse(new.exists())
        (other / "model.h").write_text("mine")
        self.assertIn("not a starter's data", self.refusal(GATE, "--target=vga", "-o", other))
        self.assertEqual((other / "model.h").read_text(), "mine")

    def test_the_document_names_the_target(self):
        model = self.home / "aimed.ved"
        model.write_text(json.dumps(json.loads(GATE.read_text()) | {"target": "amiga"}))
        run(VED, "starter", model, "-o", self.home / "new")
        self.assertTrue((self.home / "new/amiga.c").exists())

    def test_a_title_stays_text(self):
        model = self.home / 'a\n#error $(error) "]] {{x}} @radius@ ??\\.ved'
        shutil.copy(GATE, model)
        for machine in "gba", "pico8":
            run(VED, "starter", model, "--target", machine, "-o", self.home / machine)
        make(self.home / "gba")
        self.assertEqual(cart_picture(self.home / "pico8"),
                         cart_picture(self.starter("pico8", GATE)))

    def test_make_names_the_package_of_a_missing_tool(self):
        for machine, package in (("gba", "gcc-arm-none-eabi"), ("vga", "gcc"),
                                 ("amiga", "gcc-m68k-linux-gnu")):
            done = subprocess.run(["make", "-C", self.starter(machine, GATE), "CROSS=absent-"],
                                  capture_output=True, text=True)
            self.assertIn(f"install the package {package}.", done.stderr)


if __name__ == "__main__":
    unittest.main()
