#include "io/reading/side_files.hpp"

#include <algorithm>
#include <charconv>

#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"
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
        fmt::format("the texture {} is not used: {}", excerpt(name), error.what()));
  }
  return entry->second ? &*entry->second : nullptr;
}

Rgb texture_color(const Image& texture, const Vec2& place, std::array<Wrapping, 2> wrapping) {
  const auto pixel = [&](int axis, int count) {
    double share = place[axis];
    if (!std::isfinite(share)) return 0;
    if (wrapping[axis] == Wrapping::repeat) share -= std::floor(share);
    if (wrapping[axis] == Wrapping::mirror) share = std::abs(share - 2 * std::round(share / 2));
    return static_cast<int>(std::clamp(share * count, 0.0, count - 1.0));
  };
  const auto [width, height] = texture.size;
  return rgb_of(texture.at(pixel(0, width), height - 1 - pixel(1, height)));
}

}  // namespace ved::io
