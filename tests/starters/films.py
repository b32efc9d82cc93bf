"""Films: the stream against ved's own pictures, and the players against the stream."""
import subprocess

from film_reader import Film
from machines import dosbox, frame_rate, fs_uae, gba_picture, make, run
from picture import Reference
from starter_case import GATE, HEIGHT_AND_BITS, SAMPLES, VED, StarterTest


class Films(StarterTest):
    def exported(self, machine, model, *options):
        path = self.home / "exported.bin"
        run(VED, "export", model, "--film", "--target", machine, "-o", path, "--force", *options)
        return path.read_bytes()

    def crossing_shapes(self, *more):
        """They pass through each other, and the camera is so near that they leave the screen."""
        return self.edited(
            "crossing", "add.torus color=2", "add.cube size=300 color=5",
            "rotate by=0,0,30", "move by=150,0,0",
            "camera.add name=eye at=200,300,520 look-at=50,0,0 fov=50",
            "clip.add name=film seconds=0.4 loop=no", *more)

    def test_a_turntable_shows_what_ved_draws(self):
        model = SAMPLES / "house.ved"
        film = Film(self.exported("gba", model))
        self.assertEqual(len(film.frames), 8 * film.rate)
        for second in 0, 3:
            self.assert_shows(film.picture(second * film.rate),
                              self.reference("gba", model, (-32 + 45 * second, 22)))

    def test_a_clip_plays_through_its_camera_with_its_colors(self):
        model = self.crossing_shapes("clip.time at=0.4", "camera.set at=-300,200,500",
                                     "palette.set index=5 rgb=ff40ff")
        film = Film(self.exported("vga", model))
        for time in 0, 0.2:
            self.assert_shows(film.picture(round(time * film.rate)),
                              self.through_camera("vga", model, "--clip=film", f"--time={time}"))

    def test_the_starter_plays_the_stream_that_is_exported(self):
        folder = self.starter("amiga", GATE, "--film", "--clip", "swing")
        self.assertEqual((folder / "film.bin").read_bytes(),
                         self.exported("amiga", GATE, "--clip", "swing"))

    def test_each_player_shows_the_stream(self):
        model = self.crossing_shapes()
        for machine, emulator in ("gba", None), ("vga", dosbox), ("amiga", fs_uae):
            with self.subTest(machine):
                folder = self.starter(machine, model, "--film", "--clip", "film")
                make(folder)
                wanted = Reference(Film((folder / "film.bin").read_bytes()).picture(0), [],
                                   HEIGHT_AND_BITS[machine][1])
                if emulator is None:
                    self.assert_shows(gba_picture(folder, 12), wanted)
                    continue
                with emulator(folder) as screen:
                    self.assert_comes(screen, wanted)

    def test_the_flight_fits_an_amiga_and_keeps_its_rate(self):
        folder = self.starter("amiga", SAMPLES / "flight.ved", "--film")
        self.assertEqual(len(Film((folder / "film.bin").read_bytes()).frames), 20 * 25)
        self.assertGreaterEqual(frame_rate("amiga", folder, seconds=10), 24.5)

    def test_a_machine_with_fixed_colors_is_refused(self):
        done = subprocess.run([VED, "starter", GATE, "--film", "--target=pico8", "-o",
                               self.home / "cart"], capture_output=True, text=True)
        self.assertIn("films play on gba, vga and amiga", done.stderr)
