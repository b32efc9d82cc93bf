"""Frame rates, by the emulated machines' own clocks, which no load on this one can change."""
import json

from machines import frame_rate, run
from starter_case import SAMPLES, VED, StarterTest


class Speed(StarterTest):
    def assert_runs_at(self, least, machine, model, *options):
        """And that `ved check` knew it."""
        measured = frame_rate(machine, self.starter(machine, model, *options))
        self.assertGreaterEqual(measured, least)
        check = run(VED, "check", model, "--json", "--target", machine, *options, may_fail=True)
        self.assertAlmostEqual(json.loads(check.stdout)["starter"]["frames_per_second"], measured,
                               delta=measured / 4)

    def test_amiga_with_a_convex_model(self):
        self.assert_runs_at(25, "amiga", SAMPLES / "gem.ved")

    def test_amiga_with_a_tree(self):
        self.assert_runs_at(12.5, "amiga", SAMPLES / "spaceship.ved")

    def test_gba_with_a_clip(self):
        self.assert_runs_at(59, "gba", SAMPLES / "robot.ved", "--clip", "walk")

    def test_gba_fitted_to_a_rate(self):
        ball = self.edited("ball", "add.sphere segments=24 rings=20", "fit-target name=gba fps=60")
        self.assert_runs_at(59, "gba", ball)

    def test_pico8_with_its_heaviest_samples(self):
        for name in "goblet", "rocket":
            model = self.edited(name, "fit-target name=pico8", start=[SAMPLES / f"{name}.ved"])
            self.assert_runs_at(30, "pico8", model)
