#include "io/formats/obj/mtl.hpp"

#include <functional>

#include "io/codecs.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"

namespace ved::io {
namespace {

constexpr std::string_view material_prefix = "rgb_";

std::string first_line(bool linear) {
  return fmt::format("# {}{}", written_by_ved, linear ? ", in linear colors" : "");
}

std::optional<double> optional_number(TextScanner& in) {
  const auto number = parse_number(TextScanner(in).word());
  if (number) in.word();
  return number;
}

/// A library may start with "# PROGRAM MTL File: NAME". Empty if it does not.
std::string program_that_wrote(std::string_view text) {
  text = trim(text);
  const std::string line = lower_case(text.substr(0, text.find_first_of("\r\n")));
  const std::size_t end = line.find(" mtl file");
  if (!line.starts_with('#') || end == std::string::npos) return "";
  return std::string(trim(std::string_view(line).substr(1, end)));
}

std::optional<Rgb> read_material_color(TextScanner& in, bool linear) {
  const std::string form = lower_case(TextScanner(in).word());
  if (form == "spectral" || form == "xyz") return {};
  Vec3 channels(in.number());
  if (in.more()) {
    channels.y = in.number();
    channels.z = in.number();
  }
  if (!within_limits(channels)) fail("a color cannot be {}", to_text(channels));
  const bool bytes = std::max({channels.x, channels.y, channels.z}) >= 2;
  return to_rgb(linear ? from_linear(channels) : bytes ? channels / 255.0 : channels);
}

/// "map_Kd [-OPTION VALUE...]... FILE". Returns the file.
std::string read_material_texture(TextScanner& in, Material& material) {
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
  return std::string(unquoted(in.rest_of_line()));
}

/// `encode` turns sRGB channels into those to write.
template <class Encode>
std::string definitions(const ColorSet& colors, const Encode& encode) {
  std::string text;
  for (const std::uint32_t hex : colors) {
    const Rgb color = Rgb::from_hex(hex);
    const Vec3 channels = encode(to_channels(color));
    text += fmt::format("\nnewmtl {}\nKd {:.6f} {:.6f} {:.6f}\nKs 0 0 0\nillum 1\n",
                        material_name(color), channels.x, channels.y, channels.z);
  }
  return text;
}

/// Version 0.2.0 defined each color twice.
std::string doubled_mtl_text(const ColorSet& colors) {
  return first_line(false) +
         "\n\n# Linear colors, for Blender, which keeps the first definition of a name.\n" +
         definitions(colors, to_linear) +
         "\n# The same colors in sRGB, for programs that keep the last, as ved does.\n" +
         definitions(colors, std::identity());
}

}  // namespace

void read_mtl(std::string_view bytes, const Path& path, Materials& materials) {
  std::string storage;
  const std::string_view text = decode_text(bytes, storage);
  const bool linear =
      text.starts_with(first_line(true)) || has_linear_materials(program_that_wrote(text));
  TextScanner in(text);
  Material unused;
  Material* material = &unused;
  in.naming_line([&] {
    while (in.next_line()) {
      const std::string_view keyword = in.word();
      if (is_keyword(keyword, "newmtl")) {
        const auto [entry, is_new] = materials.try_emplace(as_utf8(in.rest_of_line()));
        material = is_new || entry->second.library == path ? &entry->second : &unused;
        *material = {.library = path};
        if (materials.size() > max_materials) {
          fail("the materials would pass the limit of {}", with_commas(max_materials));
        }
      } else if (is_keyword(keyword, "kd")) {
        material->color = read_material_color(in, linear).value_or(material->color);
      } else if (is_keyword(keyword, "map_kd")) {
        material->texture = read_material_texture(in, *material);
      } else if (is_keyword(keyword, "ke") && in.more()) {
        material->emission = read_material_color(in, linear);
      } else if (is_keyword(keyword, "map_ke")) {
        material->emission_texture = read_material_texture(in, *material);
      } else {
        in.rest_of_line();
      }
    }
  });
}

std::string material_name(Rgb color) { return std::string(material_prefix) + to_text(color); }

std::string material_definitions(const ColorSet& colors) {
  return definitions(colors, std::identity());
}

std::string mtl_text(const OwnLibrary& library) {
  return first_line(library.linear) + '\n' +
         (library.linear ? definitions(library.colors, to_linear)
                         : material_definitions(library.colors));
}

std::optional<OwnLibrary> as_own_library(std::string_view bytes) {
  OwnLibrary library{.linear = bytes.starts_with(first_line(true))};
  for (std::size_t at = bytes.find(material_prefix); at != std::string_view::npos;
       at = bytes.find(material_prefix, at + 1)) {
    const auto color = parse_rgb(bytes.substr(at + material_prefix.size(), 6));
    if (!color) return std::nullopt;
    library.colors.insert(color->hex());
  }
  if (mtl_text(library) != bytes && doubled_mtl_text(library.colors) != bytes) return std::nullopt;
  return library;
}

}  // namespace ved::io
