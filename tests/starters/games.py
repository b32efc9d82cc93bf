"""Scenes, several models, and the renderer's calls for games."""
import json
import math
import shutil

from machines import HERE, frame_rate, gba_picture, make, run
from starter_case import GBA_A, GBA_LEFT, SAMPLES, VED, StarterTest


class Games(StarterTest):
    def towers(self):
        """Ten of them in two rows on a ground, with a camera low between the rows."""
        copies = [line for i in range(1, 10) for line in (
            "select.objects ids=1", "instance", f"move by={i % 2 * 1400},0,{i // 2 * -1100}",
            f"rotate by=0,{17 * i},0")]
        return self.edited(
            "towers", "add.cube size=10 at=0,-5,0 color=3", "scale by=600,1,600",
            "add.cylinder segments=8 radius=200 height=1000 at=-700,500,2200 color=2",
            "select.mode to=objects", *copies,
            "camera.add name=eye at=-200,300,2400 look-at=100,400,0 fov=60")

    def test_a_scene_is_clipped_and_sorted_as_its_camera_sees_it(self):
        model = self.towers()
        folder = self.starter("gba", model)
        self.assertEqual((folder / "model.h").read_text().count("extern const Model "), 2)
        make(folder)
        self.assert_shows(gba_picture(folder, 20), self.through_camera("gba", model))
        for keys in GBA_A, GBA_LEFT:
            self.assertNotEqual(gba_picture(folder, 20, keys), gba_picture(folder, 20))
        # Right through the scene and out of it, without a stray write.
        gba_picture(folder, 400, GBA_A)

    def assert_camera_is_matched(self, model):
        folder = self.starter("gba", model)
        make(folder)
        self.assert_shows(gba_picture(folder, 40), self.through_camera("gba", model))

    def test_a_hill_hides_what_lies_behind_it(self):
        land = self.home / "land.obj"
        heights = [0, 0, 0, 0, 0, 0, 150, 260, 150, 0, 0, 0]
        land.write_text("".join(
            [f"v {x} {y} {400 * row - 2400}\n" for row, y in enumerate(heights)
             for x in (-1500, 1500)] +
            [f"f {i} {i + 2} {i + 3} {i + 1}\n" for i in range(1, 2 * len(heights) - 2, 2)]))
        self.assert_camera_is_matched(self.edited(
            "hill", "add.cube size=300,500,300 at=-300,250,-1000 color=2", "instance",
            "move by=600,0,2700", "camera.add name=eye at=0,420,3200 look-at=0,200,0 fov=40",
            start=[land]))

    def test_a_small_thing_stays_behind_a_large_one(self):
        self.assert_camera_is_matched(self.edited(
            "yard", "add.cube size=6000,10,6000 at=0,-5,0 color=3",
            "add.cube size=900,900,500 at=0,450,0 color=5",
            "add.cube size=120 at=470,60,-330 color=2", "instance", "move by=-700,0,800",
            "camera.add name=eye at=0,500,1800 look-at=0,300,0 fov=50"))

    def test_a_house_and_its_windows_are_one_model(self):
        self.assert_camera_is_matched(self.edited(
            "house", "add.cube size=900,600,700 at=0,300,0 color=5",
            "add.cube size=200,200,40 at=-200,300,350 color=2", "instance", "move by=400,0,-700",
            "select.all", "group name=House",
            "camera.add name=eye at=700,700,1500 look-at=0,300,0 fov=50"))

    def test_a_ship_flies_among_ten_towers(self):
        folder = self.starter("gba", self.towers(), SAMPLES / "spaceship.ved")
        game = HERE / "ship_among_towers.c"
        self.assertLess(len(game.read_text().splitlines()), 30)
        self.assertIn(game.read_text(), (HERE / "../../docs/games.md").read_text())
        shutil.copy(game, folder / "main.c")
        self.assertGreaterEqual(frame_rate("gba", folder, seconds=4), 29.8)

    def test_several_models_keep_their_sizes(self):
        small, large = (self.edited(f"cube{size}", f"add.cube size={size}") for size in (10, 30))
        folder = self.home / "cubes"
        run(VED, "starter", small, large, "--target=gba", "-o", folder)
        make(folder, TURN_SPEED=0, START_YAW=0, START_PITCH=0)
        pixels = gba_picture(folder, 10).pixels()
        heights = [sum(pixel != pixels[0] for pixel in pixels[x::240]) for x in range(240)]
        # Their spheres touch, and the camera is four times the sum of their radii away.
        away = 4 * 20 * math.sqrt(3)
        self.assertAlmostEqual(max(heights[:90]), 300 * 10 / (away - 5), delta=1)
        self.assertAlmostEqual(max(heights[100:]), 300 * 30 / (away - 15), delta=1)

    def test_the_background_is_the_documents(self):
        model = self.home / "blue.ved"
        gem = json.loads(run(VED, "convert", SAMPLES / "gem.ved", "-").stdout)
        model.write_text(json.dumps(gem | {"background": "2040f8"}))
        folder = self.starter("gba", model)
        make(folder)
        self.assertEqual(gba_picture(folder, 10).pixels(5)[0], bytes((4, 8, 30)))
