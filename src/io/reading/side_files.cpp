#include "io/reading/side_files.hpp"

#include <algorithm>
#include <charconv>

#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"
#include "ved/geometry/color_space.hpp"
#include "ved/io/image_file.hpp"

namespace ved::io {
namespace {

std::optional<Path> find_in_any_case(const Path& path) {
  std::error_code error;
  if (std::filesystem::is_regular_file(path, error)) return path;
  const std::string wanted = lower_case(path.filename().string());
  std::filesystem::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".",
                                            error);
  for (; entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    if (lower_case(entry->path().filename().string()) == wanted && entry->is_regular_file(error)) {
      return entry->path();
    }
  }
  return std::nullopt;
}

/// glTF and COLLADA name files by URI, with "%20" for a blank.
std::string from_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file://";
  if (uri.starts_with(scheme)) uri.remove_prefix(scheme.size());
  std::string name;
  while (!uri.empty()) {
    auto byte = static_cast<unsigned char>(uri[0]);
    const bool escaped = byte == '%' && uri.size() >= 3 &&
                         std::from_chars(&uri[1], &uri[2] + 1, byte, 16).ptr == &uri[2] + 1;
    name += escaped ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(escaped ? 3 : 1);
  }
  return name;
}

Image lit_image(const TextureUse& use, const Image& emission) {
  const Image white{{1, 1}, {to_pixel(Rgb::from_hex(0xffffff))}};
  const Image& base = use ? *use.texture.image : white;
  std::array<double, 256> light_of{};
  for (std::size_t i = 0; i < light_of.size(); ++i) light_of[i] = to_linear(Vec3(i / 255.0)).x;
  const auto to_light = [&](Pixel pixel) {
    const Rgb color = rgb_of(pixel);
    return Vec3(light_of[color.r], light_of[color.g], light_of[color.b]);
  };
  const auto to_byte = [&](double light) {
    const auto above = std::lower_bound(light_of.begin() + 1, light_of.end() - 1, light);
    const bool rounds_down = light - above[-1] < *above - light;
    return static_cast<std::uint8_t>(above - light_of.begin() - (rounds_down ? 1 : 0));
  };
  const Size size = base.size.area() > emission.size.area() ? base.size : emission.size;
  Image lit{size, std::vector<Pixel>(size.area())};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const auto under = [&](const Image& image) {
        return image.at(x * image.size.width / size.width, y * image.size.height / size.height);
      };
      const Vec3 light =
          Tint{use.tint.factor, use.tint.emission * to_light(under(emission))}.applied_to(
              to_light(under(base)));
      lit.at(x, y) =
          to_pixel({to_byte(light.x), to_byte(light.y), to_byte(light.z)}, alpha_of(under(base)));
    }
  }
  return lit;
}

}  // namespace

std::optional<Path> find_side_file(const Path& owner, std::string_view name) {
  std::string relative(name);
  std::replace(relative.begin(), relative.end(), '\\', '/');
  for (const Path& folder : {follow_links(owner).parent_path(), owner.parent_path()}) {
    for (const std::string& text : {relative, as_utf8(relative), from_uri(relative)}) {
      const Path spelling = path_named_in_a_file(text);
      if (auto found = find_in_any_case(folder / spelling)) return found;
      if (auto found = find_in_any_case(folder / spelling.filename())) return found;
    }
  }
  return std::nullopt;
}

const Image* Textures::from_file(const Path& owner, const std::string& name) {
  return decode_once(name, [&] {
    const auto path = on_disk_ ? find_side_file(owner, name) : std::nullopt;
    if (!path) fail("it is missing");
    return decode_image(read_file(loaded_.files_read.emplace_back(*path), max_image_file_bytes));
  });
}

const Image* Textures::from_bytes(const std::string& name, std::string_view bytes) {
  return decode_once(name, [&] { return decode_image(bytes); });
}

const Image* Textures::decode_once(const std::string& name, const std::function<Image()>& decode) {
  const auto [entry, is_new] = images_.try_emplace(name);
  try {
    if (is_new) entry->second = decode();
  } catch (const Error& error) {
    loaded_.notes.push_back(
        fmt::format("the texture {} is not used: {}, so its faces have their plain colors",
                    excerpt(name), error.what()));
  }
  return entry->second ? &*entry->second : nullptr;
}

TextureUse Textures::with_emission(TextureUse use, const Image* emission) {
  if (emission == nullptr) use.tint.emission = Vec3(0);
  if (use.tint.emission == Vec3(0)) return use;
  const std::string name =
      fmt::format("\n{} {} {} {}", fmt::ptr(use.texture.image), fmt::ptr(emission),
                  to_text(use.tint.factor), to_text(use.tint.emission));
  use.texture.image = decode_once(name, [&] { return lit_image(use, *emission); });
  use.tint = {};
  return use;
}

}  // namespace ved::io
