#include <cstdlib>

#include "editor/edits/scripted.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/io/drawings.hpp"
#include "ved/io/image_file.hpp"

namespace ved::test {
namespace {

/// Of the pixels that are not clear, with y down.
Bounds painted_bounds(const Image& image) {
  Bounds box;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      if (alpha_of(image.at(x, y)) > 0) box.add(Vec3(x + 0.5, y + 0.5, 0));
    }
  }
  return box;
}

/// The colors of a flat mesh, stretched over a box in a picture.
Image traced(const Mesh& mesh, const Palette& palette, Size size, const Bounds& box) {
  const Vec3 factors = Vec3(Vec2(bounds(mesh).size()) / Vec2(box.size()), 0) * Vec3(1, -1, 0);
  std::vector<Bounds> boxes;
  for (const PolygonId id : mesh.polygon_ids()) boxes.push_back(bounds_of({mesh, id}));
  const BoxTree tree(boxes);
  Image image{size, std::vector<Pixel>(size.area())};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Vec3 point = (Vec3(x + 0.5, y + 0.5, 0) - box.center()) * factors;
      tree.near({point, point}, [&](std::size_t id) {
        if (encloses({mesh, PolygonId(id)}, {0, 0, 1}, point))
          image.at(x, y) = to_pixel(palette[mesh.styles[id].color].color);
      });
    }
  }
  return image;
}

Vec3 on_white(Pixel pixel) {
  return glm::mix(Vec3(1), to_channels(rgb_of(pixel)), alpha_of(pixel) / 255.0);
}

/// Pixels that match none of the other picture within one pixel, and are not on an edge.
int stray_pixels(const Image& wanted, const Image& ours, bool in_color) {
  const auto alike = [&](Pixel one, Pixel other) {
    // Each layer rounds its colors.
    return (alpha_of(one) > 0) == (alpha_of(other) > 0) &&
           (!in_color || glm::distance(on_white(one), on_white(other)) < 0.02);
  };
  int count = 0;
  for (int y = 1; y + 1 < wanted.size.height; ++y) {
    for (int x = 1; x + 1 < wanted.size.width; ++x) {
      bool strays = true;
      for (int i = 0; i < 9 && strays; ++i) {
        const int near_x = x + i % 3 - 1;
        const int near_y = y + i / 3 - 1;
        strays = !alike(wanted.at(x, y), ours.at(near_x, near_y)) &&
                 alike(wanted.at(x, y), wanted.at(near_x, near_y));
      }
      count += static_cast<int>(strays);
    }
  }
  return count;
}

void expect_as_rsvg_draws_it(const std::filesystem::path& file, int height) {
  SCOPED_TRACE(file.string());
  const SvgDrawing svg = parse_svg(contents_of(file));
  EXPECT_TRUE(is_solid(ops::make_relief(svg.drawing, {.detail = 6})));

  const RunResult rsvg =
      Sandbox().run({"rsvg-convert", "-h", std::to_string(height), file.string()});
  ASSERT_EQ(rsvg.status, 0) << rsvg.err;
  const Image wanted = decode_image(rsvg.out);
  const Bounds box = painted_bounds(wanted);
  Palette palette;
  const Mesh flat = ops::make_relief(
      svg.drawing, {.height = box.size().y, .depth = 0, .detail = 24}, nullptr, &palette);
  EXPECT_NEAR(bounds(flat).size().x, box.size().x, 2 * (1 + box.size().x / box.size().y));
  // The notes tell of all that changes colors, such as gradients.
  EXPECT_EQ(stray_pixels(wanted, traced(flat, palette, wanted.size, box), svg.notes.empty()), 0);
}

TEST(SvgPictures, EveryFeatureLooksAsRsvgDrawsIt) {
  for (const char* name :
       {"blending.svg", "paths.svg", "strokes.svg", "structure.svg", "styles.svg"}) {
    const auto file = source_path("tests/editor/edits/drawings") / name;
    EXPECT_THAT(parse_svg(contents_of(file)).notes, testing::IsEmpty()) << name;
    expect_as_rsvg_draws_it(file, 200);
  }
}

/// VED_ICONS=1000 takes them all, and VED_ICON_FOLDER names another set.
TEST(SvgPictures, IconsAreSolidsThatLookAsRsvgDrawsThem) {
  std::vector<std::filesystem::path> icons;
  // The one-color icons have a folder of their own in newer versions of the theme.
  const std::filesystem::path theme = "/usr/share/icons/Adwaita";
  const char* other = std::getenv("VED_ICON_FOLDER");
  const auto folder =
      other != nullptr ? other : theme / (exists(theme / "symbolic") ? "symbolic" : "scalable");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".svg") icons.push_back(entry.path());
  }
  std::ranges::sort(icons);
  ASSERT_GE(icons.size(), 200);
  const char* wanted = std::getenv("VED_ICONS");
  const std::size_t count = std::min<std::size_t>(
      parse_integer(wanted != nullptr ? wanted : "").value_or(12), icons.size());
  for (std::size_t i = 0; i < count; ++i) {
    const auto& icon = icons[i * icons.size() / count];
    EXPECT_EQ(error_of([&] { expect_as_rsvg_draws_it(icon, 128); }), "no error") << icon;
  }
}

}  // namespace
}  // namespace ved::test
