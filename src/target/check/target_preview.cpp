#include "ved/target/target_preview.hpp"

#include "target/export/stored_model.hpp"
#include "ved/geometry/quantize.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/target/auto_scale.hpp"

namespace ved {

void TargetPreview::update(const Scene& scene, const Target& target, Progress* progress) {
  if (scene_ == scene && target_ == target) return;
  Scene rounded = baked_scene(exported_part(scene, target.settings));
  const Mesh merged = merged_mesh(rounded);
  ExportSettings settings = target.settings;
  settings.scale = chosen_scale(merged, settings, progress);
  settings.tables.reset();
  for (Object& object : rounded.objects) {
    StoredModel model = store_model(object.mesh, settings, progress);
    for (Vec3& dot : model.mesh.dots.edit()) dot /= model.steps_per_unit;
    object.mesh = std::move(model.mesh);
  }

  prepared_.update(rounded, progress);

  std::vector<bool> used = used_colors(merged, scene.palette);
  if (!scene_ || used != used_ || scene_->palette != scene.palette ||
      target_.settings.screen != settings.screen) {
    palette_ = fit_palette(scene.palette, used, settings.screen);
  }
  used_ = std::move(used);
  scene_ = scene;
  target_ = target;
}

Pixel TargetPreview::on_screen(Pixel color) const {
  if (alpha_of(color) == 0 || palette_.colors.empty()) return 0;
  const ScreenColors& screen = target_.settings.screen;
  const Rgb wanted = rgb_of(color);
  if (!screen.fixed.empty())
    return to_pixel(palette_.colors[nearest_color(palette_.colors, wanted)]);
  // A programmable palette has an entry for it, whatever the model's shades are.
  const double top = (1 << screen.channel_bits) - 1;
  const auto shown = [&](int channel) {
    return static_cast<std::uint8_t>(std::lround(std::round(channel * top / 255) * 255 / top));
  };
  return to_pixel({shown(wanted.r), shown(wanted.g), shown(wanted.b)});
}

const Image& TargetPreview::draw(const Camera& camera, const RenderOptions& options) {
  Camera small = camera;
  small.size = target_.size;
  small.focal *= 1.0 * small.size.height / camera.size.height;
  const bool by_painter = options.sort == SortMode::depth && !target_.settings.has(TableKind::bsp);
  ved::draw(prepared_, small,
            {.mode = options.mode,
             .sort = by_painter ? SortMode::painter : options.sort,
             .shading = options.shading,
             .background = 0,
             .threads = options.threads,
             .indexed = true},
            frame_);
  const Pixel background = on_screen(options.background);
  const Pixel white = on_screen(to_pixel({255, 255, 255}));
  for (int y = 0; y < small.size.height; ++y) {
    for (int x = 0; x < small.size.width; ++x) {
      Pixel& pixel = frame_.image.at(x, y);
      const auto [entry, brightness] = IndexedPixel::unpack(rgb_of(pixel));
      if (alpha_of(pixel) == 0) {
        pixel = background;
      } else if (entry >= used_.size() || !used_[entry]) {
        pixel = white;  // A loose dot, which has no color of its own.
      } else {
        const Shade shade =
            palette_.ramp(entry)[(brightness * (palette_.shade_count - 1) + 127) / 255];
        // A thin line cannot be dithered, and must not melt into the background.
        const std::uint8_t solid =
            to_pixel(palette_.colors[shade.color]) == background ? shade.other : shade.color;
        pixel = to_pixel(palette_.colors[options.mode == DrawMode::solid ? shade.at(x, y) : solid]);
      }
    }
  }
  return frame_.image;
}

}  // namespace ved
