"""Plays the starters in emulators, and compares what they show with ved's own pictures."""
import json
import shutil
import struct
import subprocess
import unittest

from films import Films
from games import Games
from machines import HERE, PATIENCE, cart_picture, dosbox, fs_uae, gba_picture, make, run
from picture import BLACK
from speed import Speed
from starter_case import CART_DOWN, GATE, GBA_DOWN, GBA_RIGHT, SAMPLES, SIGN, VED, StarterTest

OTHER_CASES = Films, Games, Speed


class GameBoyAdvance(StarterTest):
    def test_draws_in_the_order_that_each_model_needs(self):
        for name in "gem", "mushroom", "house":
            with self.subTest(name):
                folder = self.starter("gba", SAMPLES / f"{name}.ved")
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
        # The clip has 24 frames, and a picture shows a few frames late.
        for frames, poses in (9, (2.5, 3, 3.5, 4)), (9 + 4 * 24 + 15, (10, 10.5, 11, 11.5)):
            picture = gba_picture(folder, frames)
            self.assert_shows(picture, min(self.references("gba", GATE, poses=poses),
                                           key=lambda pose: pose.wrong_pixels(picture)))

    def assert_shows_poses(self, model):
        folder = self.starter("gba", model, "--clip", "swing")
        for pose, orbit in (0, (-32, 22)), (2, (-10, 40)), (4, (-70, -25)), (6, (150, 30)):
            with self.subTest(model=model.stem, pose=pose):
                make(folder, TURN_SPEED=0, CLIP_SPEED=0, START_TIME=pose * 1000 // 30,
                     START_YAW=orbit[0], START_PITCH=orbit[1])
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

    def test_small_faces_stay_on_a_part_that_changes_shape(self):
        model = self.home / "bent.ved"
        sign = json.loads(SIGN.read_text())
        part = sign["objects"][0]
        part["shapes"] = [[{"dot": 0, "by": [-2, 0, 0]}]]
        part["motions"][0]["shape"] = [{"time": 0, "value": []},
                                       {"time": 0.2, "value": [{"shape": 0, "weight": 1}]}]
        model.write_text(json.dumps(sign))
        self.assert_shows_poses(model)

    def test_small_faces_stay_on_a_part_that_is_sorted(self):
        model = self.folding_sign()
        self.assert_shows_poses(model)
        self.assertNotIn("MOST_SORTED 1\n", (self.home / "gba folding/model.h").read_text())

    def test_a_skin_bends(self):
        self.assert_shows_poses(HERE / "elbow.ved")

    def test_cuts_leave_no_pinholes(self):
        folder = self.starter("gba", SAMPLES / "house.ved")
        make(folder, TURN_SPEED=700)
        for frames in range(6, 36):
            dark = [pixel == BLACK for pixel in gba_picture(folder, frames).pixels()]
            holes = [i for i in range(241, len(dark) - 241) if dark[i] and not any(
                dark[i + near] for near in (-241, -240, -239, -1, 1, 239, 240, 241))]
            self.assertEqual(holes, [], frames)

    def test_a_dark_model_gets_a_lighter_background(self):
        model = self.edited("dark", "add.cube color=1", "palette.set index=1 rgb=101010")
        folder = self.starter("gba", model)
        make(folder)
        pixels = gba_picture(folder, 10).pixels()
        self.assertGreater(min(pixels[0]), max(pixels[80 * 240 + 120]) + 64)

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
        make(folder, TURN_SPEED=0, CLIP_SPEED=0, START_TIME=4 * 1000 // 30)
        with self.emulator(folder) as screen:
            self.assert_comes(screen, self.reference(self.machine, GATE, poses=[4]))


class Dos(InAWindow, StarterTest):
    machine, emulator = "vga", staticmethod(dosbox)

    def leave(self, screen):
        screen.keys("keydown", "Escape")
        self.assertEqual(screen.process.wait(PATIENCE), 0)

    def test_a_long_clip_of_many_parts_fits(self):
        model = self.home / "slow.ved"
        robot = json.loads((SAMPLES / "robot.ved").read_text())
        robot["clips"][0]["seconds"] = 8
        model.write_text(json.dumps(robot))
        done = run(VED, "starter", model, "--target", "vga", "--clip", robot["clips"][0]["name"],
                   "-o", self.home / "vga")
        self.assertEqual(done.stderr, b"")
        make(self.home / "vga")


class Amiga(InAWindow, StarterTest):
    machine, emulator = "amiga", staticmethod(fs_uae)

    def leave(self, screen):
        """Only a reset ends it."""

    def test_fills_a_convex_model_at_once_in_eight_colors(self):
        model, target = SAMPLES / "gem.ved", self.home / "eight.target"
        target.write_text("base = amiga\ncolors = 8\n")
        run(VED, "starter", model, "--target", target, "-o", self.home / "eight")
        make(self.home / "eight", TURN_SPEED=0)
        with fs_uae(self.home / "eight") as screen:
            self.assert_comes(screen, self.reference("amiga", model, keys="colors = 8\n"))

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
        self.assert_shows(cart_picture(folder, 16),
                          self.reference("pico8", GATE, (-32 + 45 * 16 / 30, 22), poses=[4]))

    def test_small_faces_stay_on_a_part_that_is_sorted(self):
        model = self.folding_sign()
        folder = self.starter("pico8", model, "--clip", "swing")
        self.assert_shows(cart_picture(folder), self.reference("pico8", model, poses=[0]))

    def test_a_cart_can_be_shared(self):
        folder = self.starter("pico8", HERE / "rock.ved", "--clip", "roll")
        code = (folder / "starter.p8").read_bytes() + (folder / "model.lua").read_bytes()
        # Even without copying runs: each character costs 6 bits or more, by how recent it is.
        recent, bits = list(range(256)), 0
        for character in code:
            place = recent.index(character)
            bits += 4 + 2 * (place // 16 + 1).bit_length()
            recent.insert(0, recent.pop(place))
        self.assertLessEqual(8 + bits / 8, 15616)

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

    def test_code_that_cannot_play_the_data_is_left_alone(self):
        folder = self.starter("gba", GATE)
        self.assertIn("plays no film", self.refusal(GATE, "--target=gba", "--film", "-o", folder))
        (folder / "model.h").write_text("/* Model data by ved starter */ #define MODEL_ORDER 0")
        self.assertIn("0.6.0", self.refusal(GATE, "--target=gba", "-o", folder))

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
