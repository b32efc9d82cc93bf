#include "io/formats/ply/ply_header.hpp"

#include <algorithm>
#include <array>

#include "io/codecs.hpp"
#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

constexpr std::size_t max_ply_header_bytes = 1 << 20;

template <std::size_t count>
using PlyNames = std::array<std::string_view, count>;

PlyType ply_type(std::string_view word) {
  constexpr PlyNames<10> sized{"int8",   "uint8", "int16",  "uint16",  "int32",
                               "uint32", "int64", "uint64", "float32", "float64"};
  constexpr PlyNames<10> classic{"char", "uchar", "short", "ushort", "int",
                                 "uint", "long",  "ulong", "float",  "double"};
  if (const auto type = parse_name<PlyType>(sized, word)) return *type;
  if (const auto type = parse_name<PlyType>(classic, word)) return *type;
  fail("{} is not a PLY type", excerpt(word));
}

std::optional<PlyRole> ply_texture_role(PlyKind kind, std::string_view name, bool is_list) {
  if (kind == PlyKind::face && is_list && name == "texcoord") return PlyRole::places;
  if (kind == PlyKind::face && !is_list && name == "texnumber") return PlyRole::texture;
  if (kind != PlyKind::vertex || is_list) return std::nullopt;
  constexpr std::string_view prefix = "texture_";
  if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  if (name == "u" || name == "s") return PlyRole::u;
  if (name == "v" || name == "t") return PlyRole::v;
  return std::nullopt;
}

PlyRole ply_role(PlyKind kind, std::string_view name, bool is_list) {
  if (kind == PlyKind::other) return PlyRole::other;
  if (is_list) {
    const bool has_corners = kind == PlyKind::face || kind == PlyKind::tristrips;
    const bool named = name == "vertex_indices" || name == "vertex_index";
    return has_corners && named ? PlyRole::corners : PlyRole::other;
  }
  constexpr std::string_view diffuse = "diffuse_";
  if (name.starts_with(diffuse)) name.remove_prefix(diffuse.size());
  if (name == "red" || name == "r") return PlyRole::red;
  if (name == "green" || name == "g") return PlyRole::green;
  if (name == "blue" || name == "b") return PlyRole::blue;
  if (kind == PlyKind::vertex)
    return parse_name<PlyRole>(axis_names, name).value_or(PlyRole::other);
  if (kind == PlyKind::edge && name == "vertex1") return PlyRole::from_dot;
  if (kind == PlyKind::edge && name == "vertex2") return PlyRole::to_dot;
  return PlyRole::other;
}

std::string_view ply_property_label(std::string_view name) {
  if (name == "nx" || name == "ny" || name == "nz") return "normals";
  return name == "alpha" ? "transparency" : "other properties";
}

PlyElement read_element(TextScanner& in) {
  constexpr PlyNames<4> kinds{"vertex", "face", "edge", "tristrips"};
  PlyElement element{.name = on_one_line(in.word())};
  element.kind = parse_name<PlyKind>(kinds, element.name).value_or(PlyKind::other);
  if (is_keyword(element.name, "polygon")) element.kind = PlyKind::face;
  const std::int64_t count = in.integer();
  if (count < 0) fail("a count cannot be {}", count);
  element.count = count;
  return element;
}

void read_property(TextScanner& in, PlyElement& element, Loaded& loaded) {
  PlyProperty property;
  std::string_view type = in.word();
  if (is_keyword(type, "list")) {
    property.count_type = ply_type(in.word());
    type = in.word();
  }
  property.type = ply_type(type);
  property.name = lower_case(in.word());
  const bool is_list = property.count_type.has_value();
  const std::optional<PlyRole> texture_role =
      ply_texture_role(element.kind, property.name, is_list);
  if (texture_role) loaded.drop("texture coordinates");
  property.role = texture_role.value_or(ply_role(element.kind, property.name, is_list));
  if (property.role != PlyRole::other && element.find(property.role) != nullptr) {
    property.role = PlyRole::other;
  }
  if (property.role == PlyRole::other) loaded.drop(ply_property_label(property.name));
  if (element.kind == PlyKind::other && element.count > 0 && element.properties.empty()) {
    loaded.notes.push_back(fmt::format("the element '{}' is ignored", element.name));
  }
  element.properties.push_back(property);
}

/// After "comment", "obj_info", or the first word of a remark that an old exporter left unmarked.
void read_remark(TextScanner& in, PlyHeader& header, Loaded& loaded) {
  if (is_keyword(TextScanner(in).word(), "texturefile")) {
    in.word();
    header.textures.emplace_back(unquoted(in.rest_of_line()));
    loaded.drop("textures");
  } else if (in.rest_of_line() != written_by_ved) {
    loaded.drop("comments");
  }
}

void require_properties(const PlyElement& element) {
  const auto require = [&](PlyRole role, std::string_view name) {
    if (element.count == 0 || element.find(role) != nullptr) return;
    fail("the element {} lacks the property '{}'", excerpt(element.name), name);
  };
  if (element.kind == PlyKind::vertex) {
    for (int axis = 0; axis < 3; ++axis) require(static_cast<PlyRole>(axis), axis_names[axis]);
  } else if (element.kind == PlyKind::edge) {
    require(PlyRole::from_dot, "vertex1");
    require(PlyRole::to_dot, "vertex2");
  } else if (element.kind != PlyKind::other) {
    require(PlyRole::corners, "vertex_indices");
  }
}

void require_elements(const PlyHeader& header) {
  const auto lists =
      std::count_if(header.elements.begin(), header.elements.end(),
                    [](const auto& element) { return element.kind == PlyKind::vertex; });
  if (lists != 1) fail("the header must have one element 'vertex', but has {}", lists);
  for (const PlyElement& element : header.elements) require_properties(element);
}

}  // namespace

std::size_t size_of(PlyType type) {
  constexpr std::array<std::size_t, 10> sizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return sizes[static_cast<int>(type)];
}

const PlyProperty* PlyElement::find(PlyRole role) const {
  for (const PlyProperty& property : properties) {
    if (property.role == role) return &property;
  }
  return nullptr;
}

bool PlyElement::has_color() const {
  return find(PlyRole::red) != nullptr && find(PlyRole::green) != nullptr &&
         find(PlyRole::blue) != nullptr;
}

bool PlyElement::has_place() const {
  return find(PlyRole::u) != nullptr && find(PlyRole::v) != nullptr;
}

std::size_t PlyHeader::count_of(PlyKind kind) const {
  std::size_t count = 0;
  for (const PlyElement& element : elements) {
    if (element.kind == kind) count += element.count;
  }
  return count;
}

PlyHeader read_ply_header(TextScanner& in, Loaded& loaded) {
  if (!in.next_line() || !is_keyword(in.word(), "ply")) fail("the file must begin with 'ply'");
  constexpr PlyNames<3> encodings{"ascii", "binary_little_endian", "binary_big_endian"};
  std::optional<PlyEncoding> encoding;
  PlyHeader header;
  while (in.next_line() && in.offset() <= max_ply_header_bytes) {
    const std::string keyword = lower_case(in.word());
    if (keyword == "format") {
      encoding = parse_name<PlyEncoding>(encodings, TextScanner(in).word());
      if (!encoding) in.refuse_word(list_of(encodings));
    } else if (keyword == "element") {
      header.elements.push_back(read_element(in));
    } else if (keyword == "property") {
      if (header.elements.empty()) fail("a property comes before any element");
      read_property(in, header.elements.back(), loaded);
    } else if (keyword == "end_header") {
      if (!encoding) fail("the header has no 'format' line");
      header.encoding = *encoding;
      require_elements(header);
      in.skip_line();
      return header;
    } else {
      read_remark(in, header, loaded);
    }
  }
  if (in.bytes_left() == 0) fail("the file ends before 'end_header'");
  fail("the header would pass the limit of {}", counted(max_ply_header_bytes, "byte"));
}

}  // namespace ved::io
