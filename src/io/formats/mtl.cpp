#include "io/formats/mtl.hpp"

#include "io/codecs.hpp"
#include "io/encoding.hpp"
#include "io/text_scanner.hpp"

namespace ved::io {
namespace {

constexpr std::string_view material_prefix = "rgb_";

std::optional<double> optional_number(TextScanner& in) {
  const auto number = parse_number(TextScanner(in).word());
  if (number) in.word();
  return number;
}

void read_diffuse_color(TextScanner& in, Material& material) {
  const std::string form = lower_case(TextScanner(in).word());
  if (form == "spectral" || form == "xyz") return;
  Vec3 channels(in.number());
  if (in.more()) {
    channels.y = in.number();
    channels.z = in.number();
  }
  if (!within_limits(channels)) fail("a color cannot be {}", to_text(channels));
  const bool bytes = std::max({channels.x, channels.y, channels.z}) >= 2;
  material.color = to_rgb(bytes ? channels / 255.0 : channels);
}

/// "map_Kd [-OPTION VALUE...]... FILE"
void read_diffuse_texture(TextScanner& in, Material& material) {
  const auto read_pair = [&](Vec2& pair) {
    pair.x = optional_number(in).value_or(pair.x);
    pair.y = optional_number(in).value_or(pair.y);
  };
  while (TextScanner(in).word().starts_with('-')) {
    const std::string_view option = in.word();
    if (option == "-s") {
      read_pair(material.texture_scale);
    } else if (option == "-o") {
      read_pair(material.texture_offset);
    } else {
      in.word();
    }
    while (optional_number(in)) continue;
  }
  material.texture = unquoted(in.rest_of_line());
}

}  // namespace

void read_mtl(std::string_view bytes, const Path& path, Materials& materials) {
  std::string storage;
  TextScanner in(decode_text(bytes, storage));
  Material unused;
  Material* material = &unused;
  in.naming_line([&] {
    while (in.next_line()) {
      const std::string_view keyword = in.word();
      if (is_keyword(keyword, "newmtl")) {
        const auto [entry, is_new] =
            materials.try_emplace(as_utf8(in.rest_of_line()), Material{.library = path});
        material = is_new ? &entry->second : &unused;
        if (materials.size() > max_materials) {
          fail("the materials would pass the limit of {}", with_commas(max_materials));
        }
      } else if (is_keyword(keyword, "kd")) {
        read_diffuse_color(in, *material);
      } else if (is_keyword(keyword, "map_kd")) {
        read_diffuse_texture(in, *material);
      } else {
        in.rest_of_line();
      }
    }
  });
}

std::string material_name(Rgb color) { return std::string(material_prefix) + to_text(color); }

std::string mtl_text(const ColorSet& colors) {
  std::string text = fmt::format("# {}\n", written_by_ved);
  for (const std::uint32_t hex : colors) {
    const Rgb color = Rgb::from_hex(hex);
    const Vec3 channels = to_channels(color);
    text += fmt::format("\nnewmtl {}\nKd {:.6f} {:.6f} {:.6f}\nKs 0 0 0\nillum 1\n",
                        material_name(color), channels.x, channels.y, channels.z);
  }
  return text;
}

std::optional<ColorSet> colors_of_own_mtl(std::string_view bytes) {
  ColorSet colors;
  for (std::size_t at = bytes.find(material_prefix); at != std::string_view::npos;
       at = bytes.find(material_prefix, at + 1)) {
    const auto color = parse_rgb(bytes.substr(at + material_prefix.size(), 6));
    if (!color) return std::nullopt;
    colors.insert(color->hex());
  }
  if (mtl_text(colors) != bytes) return std::nullopt;
  return colors;
}

}  // namespace ved::io
