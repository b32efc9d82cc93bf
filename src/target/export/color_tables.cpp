#include <algorithm>

#include "target/export/table_writer.hpp"

namespace ved {

const ScreenPalette& WordTables::screen_palette() {
  if (!screen_palette_) screen_palette_ = fit_palette(palette_, used_, settings_.screen);
  return *screen_palette_;
}

WordTable WordTables::build_palette() {
  const int bits = settings_.screen.channel_bits;
  const ColorFormat format = settings_.color_format;
  const bool packed = format != ColorFormat::channels;
  WordTable layout{
      "screen color", "the screen's colors: red, green, blue", {"red", "green", "blue"}};
  if (packed) {
    layout.about = fmt::format("the screen's colors as {}", name_of(color_format_names, format));
    layout.columns = {"packed"};
  }
  layout.about += fmt::format(", {} bits each", bits);
  Writer table(*this, TableKind::ramps, layout);
  const auto level = [&](int channel) { return (channel * ((1 << bits) - 1) + 127) / 255; };
  for (Rgb color : screen_palette().colors) {
    if (format == ColorFormat::bgr) std::swap(color.r, color.b);
    if (packed) {
      table.put_index(level(color.r) << 2 * bits | level(color.g) << bits | level(color.b));
    } else {
      for (const int channel : {color.r, color.g, color.b}) table.put_index(level(channel));
    }
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_ramps() {
  const bool dither = settings_.screen.dither;
  Writer table(
      *this, TableKind::ramps,
      {"ramp",
       fmt::format("for each color, {} shades from dark to lit: {}", settings_.screen.shades,
                   dither ? "screen color, other, mix of 16" : "screen color"),
       {"screen color"}});
  const std::size_t up_to_last_used = used_.rend() - std::find(used_.rbegin(), used_.rend(), true);
  for (std::size_t entry = 0; entry < up_to_last_used; ++entry) {
    for (const Shade& shade : screen_palette().ramp(entry)) {
      table.put_index(shade.color);
      if (!dither) continue;
      table.put_index(shade.other);
      table.put_index(shade.mix);
    }
    table.end_row();
  }
  return table.finish();
}

}  // namespace ved
