#include "ved/io/palette_file.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "io/scene_checks.hpp"
#include "io/streams/byte_buffer.hpp"
#include "io/streams/byte_reader.hpp"
#include "io/streams/encoding.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/asset.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/io/image_file.hpp"
#include "ved/model/shades.hpp"

namespace ved {

std::span<const Asset> palette_assets();

namespace io {
namespace {

constexpr std::size_t max_palette_file_bytes = 16 << 20;

using Ramps = std::vector<Ramp>;

void add_palette_color(Ramps& ramps, Rgb color) {
  ramps.push_back({color, {}});
  require_color_count(ramps.size());
}

Rgb read_decimal_color(TextScanner& in) {
  const auto channel = [&] {
    const std::int64_t value = in.integer();
    if (value < 0 || value > 255) fail("a channel must be from 0 to 255, not {}", value);
    return static_cast<std::uint8_t>(value);
  };
  return {channel(), channel(), channel()};
}

void require_first_line(TextScanner& in, std::string_view header) {
  if (in.next_line() && is_keyword(in.word(), lower_case(split(header, ' ')[0]))) return;
  fail("the file must begin with '{}'", header);
}

Ramps read_gpl(TextScanner& in) {
  require_first_line(in, "GIMP Palette");
  Ramps ramps;
  while (in.next_line()) {
    // "Name:", "Columns:" and Aseprite's "Channels:".
    const bool setting = ramps.empty() && TextScanner(in).word().find(':') != std::string::npos;
    if (!setting) add_palette_color(ramps, read_decimal_color(in));
    in.rest_of_line();
  }
  return ramps;
}

Ramps read_jasc(TextScanner& in) {
  require_first_line(in, "JASC-PAL");
  in.next_line();
  in.integer();  // The version, always 0100.
  in.next_line();
  const std::int64_t count = in.integer();
  Ramps ramps;
  while (in.next_line()) add_palette_color(ramps, read_decimal_color(in));
  if (std::cmp_not_equal(count, ramps.size())) {
    fail("the header promises {} colors, but the file has {}", count, ramps.size());
  }
  return ramps;
}

/// RRGGBB, or paint.net's AARRGGBB.
std::optional<Rgb> parse_listed_color(std::string_view word, bool has_alpha) {
  if (!has_alpha || word.size() != 8) return parse_rgb(word);
  return parse_rgb(word.substr(0, 6)) ? parse_rgb(word.substr(2)) : std::nullopt;
}

template <bool HasAlpha>
Ramps read_hex(TextScanner& in) {
  Ramps ramps;
  // Line by line without `next_line`, to which "#ff0000" is a comment.
  while (in.bytes_left() > 0) {
    const std::string_view line = in.rest_of_line();
    const std::string_view first = line.substr(0, line.find_first_of(" \t;"));
    if (const auto color = parse_listed_color(first, HasAlpha)) {
      add_palette_color(ramps, *color);
    } else if (!first.empty() && first != "#") {
      fail("expected a color as {} hexadecimal digits, but found {}", HasAlpha ? "eight" : "six",
           excerpt(line));
    }
    if (!in.skip('\r')) in.skip('\n');
  }
  return ramps;
}

template <Ramps (*ReadLines)(TextScanner&)>
Ramps read_text(std::string_view bytes) {
  std::string storage;
  TextScanner in(decode_text(bytes, storage));
  return in.naming_line([&] { return ReadLines(in); });
}

Rgb read_byte_color(ByteReader& in) {
  return {in.read<std::uint8_t>(), in.read<std::uint8_t>(), in.read<std::uint8_t>()};
}

Ramps read_raw(std::string_view bytes) {
  if (bytes.size() % 3 != 0 || bytes.size() > 3 * 256) {
    fail("it is no JASC or RIFF palette, and {} cannot be up to 256 colors of three each",
         counted(bytes.size(), "byte"));
  }
  Ramps ramps;
  for (ByteReader in(bytes); in.bytes_left() > 0;) add_palette_color(ramps, read_byte_color(in));
  return ramps;
}

/// Photoshop's: 256 colors, and perhaps the count of those in use and a transparent one's number.
Ramps read_act(std::string_view bytes) {
  if (bytes.size() != 3 * 256 + 4) return read_raw(bytes);
  const std::size_t count =
      ByteReader(bytes.substr(3 * 256), std::endian::big).read<std::uint16_t>();
  return read_raw(bytes.substr(0, 3 * (count >= 1 && count <= 256 ? count : 256)));
}

Ramps read_riff(std::string_view bytes) {
  ByteReader in(bytes);
  if (!bytes.substr(0, 16).ends_with("PAL data")) fail("it is a RIFF file, but no palette");
  in.take(22);  // Up to the count of colors.
  Ramps ramps;
  for (auto left = in.read<std::uint16_t>(); left > 0; --left) {
    add_palette_color(ramps, read_byte_color(in));
    in.take(1);
  }
  return ramps;
}

/// Three formats share this extension.
Ramps read_pal(std::string_view bytes) {
  if (bytes.starts_with("RIFF")) return read_riff(bytes);
  std::string letters = lower_case(bytes.substr(0, 256));
  std::erase(letters, '\0');
  const bool is_plain_text = std::ranges::all_of(bytes, [](char byte) {
    return (byte >= ' ' && byte < 0x7f) || byte == '\n' || byte == '\r' || byte == '\t';
  });
  if (letters.find("jasc-pal") != std::string::npos ||
      (is_plain_text && bytes.find('\n') != bytes.npos))
    return read_text<read_jasc>(bytes);
  Ramps ramps = read_raw(bytes);
  // A dump of VGA's registers has six bits to a channel.
  if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 64; })) {
    for (auto& [color, shadow, glows] : ramps)
      color = to_rgb(Vec3(color.r, color.g, color.b) / 63.0);
  }
  return ramps;
}

/// Each pixel of a single row or column. Of a larger picture, each new color, row by row.
Ramps read_strip(std::string_view bytes) {
  const Image image = decode_image(bytes);
  const bool one_pixel_each = std::min(image.size.width, image.size.height) == 1;
  std::set<std::uint32_t> met;
  Ramps ramps;
  for (const Pixel pixel : image.pixels) {
    if (one_pixel_each || (alpha_of(pixel) > 0 && met.insert(rgb_of(pixel).hex()).second))
      add_palette_color(ramps, rgb_of(pixel));
  }
  return ramps;
}

void write_gpl(const Palette& palette, const Path& path, ByteBuffer& out) {
  out.text("GIMP Palette\nName: ", on_one_line(path.stem().string()), "\n#\n");
  for (const auto& [color, shadow, glows] : palette.ramps) {
    out.text(fmt::format("{:3} {:3} {:3}\t{}\n", color.r, color.g, color.b, to_text(color)));
  }
}

void write_jasc(const Palette& palette, const Path& /*path*/, ByteBuffer& out) {
  out.text("JASC-PAL\r\n0100\r\n", palette.size(), "\r\n");
  for (const auto& [color, shadow, glows] : palette.ramps) {
    out.text(color.r, ' ', color.g, ' ', color.b, "\r\n");
  }
}

void write_hex(const Palette& palette, const Path& /*path*/, ByteBuffer& out) {
  for (const Ramp& ramp : palette.ramps) out.text(to_text(ramp.color), '\n');
}

struct PaletteFormat {
  FormatInfo info;
  Ramps (*read)(std::string_view bytes);
  void (*write)(const Palette&, const Path&, ByteBuffer&) = nullptr;
};

constexpr std::array palette_table{
    PaletteFormat{{".gpl", "GIMP palette", true}, read_text<read_gpl>, write_gpl},
    PaletteFormat{{".pal", "JASC or raw palette", true}, read_pal, write_jasc},
    PaletteFormat{{".hex", "Hex list", true}, read_text<read_hex<false>>, write_hex},
    PaletteFormat{{".act", "Adobe color table"}, read_act},
    PaletteFormat{{".txt", "paint.net palette"}, read_text<read_hex<true>>},
    PaletteFormat{{".png", "Strip of colors"}, read_strip},
};

const PaletteFormat& palette_format_of(const Path& path, bool to_write) {
  std::vector<std::string_view> extensions;
  for (const PaletteFormat& format : palette_table) {
    if (to_write && !format.info.writable) continue;
    if (extension_of(path) == format.info.extension) return format;
    extensions.push_back(format.info.extension);
  }
  fail("{}: a palette's name must end in {}", path.string(), list_of(extensions));
}

}  // namespace
}  // namespace io

std::vector<FormatInfo> palette_formats() {
  std::vector<FormatInfo> infos(io::palette_table.size());
  std::ranges::transform(io::palette_table, infos.begin(), &io::PaletteFormat::info);
  return infos;
}

Palette load_palette(const Path& path) {
  return parse_palette(read_file(path, io::max_palette_file_bytes), path);
}

Palette parse_palette(std::string_view bytes, const Path& name) {
  const io::PaletteFormat& format = io::palette_format_of(name, false);
  return naming_file(name, [&] {
    Palette palette{format.read(bytes)};
    io::require_color_count(palette.size());
    return palette;
  });
}

Notes save_palette(const Palette& palette, const Path& path) {
  io::ByteBuffer out;
  io::palette_format_of(path, true).write(palette, path, out);
  write_file(path, out.bytes());
  const auto is_usual = [](const Ramp& ramp) { return ramp.shadow == Rgb() || is_tinted(ramp); };
  if (std::all_of(palette.ramps.begin(), palette.ramps.end(), is_usual)) return {};
  return {"the shadow colors are not kept: every color will shade to black"};
}

std::vector<std::string_view> built_in_palette_names() {
  return {"vga", "ega", "pico8", "gameboy", "c64"};
}

Palette built_in_palette(std::string_view name) {
  if (io::is_keyword(name, "vga")) return default_palette();
  for (const Asset& asset : palette_assets()) {
    if (io::is_keyword(name, asset.stem())) return parse_palette(asset.bytes, asset.name);
  }
  fail("there is no built-in palette {}; choose {}", io::excerpt(name),
       list_of(built_in_palette_names()));
}

}  // namespace ved
