#include "io/formats/gltf/gltf_file.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "io/reading/side_files.hpp"
#include "io/streams/byte_reader.hpp"
#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

/// Those that we read, and those that change neither shape nor color. A texture that is in WebP or
/// KTX only gets the note of any texture that we cannot decode.
bool is_known_extension(std::string_view name) {
  constexpr std::array<std::string_view, 8> known{
      "KHR_mesh_quantization",   "KHR_draco_mesh_compression", "EXT_meshopt_compression",
      "EXT_mesh_gpu_instancing", "KHR_texture_transform",      "KHR_texture_basisu",
      "EXT_texture_webp",        "KHR_lights_punctual"};
  constexpr std::array<std::string_view, 13> materials{"pbrSpecularGlossiness",
                                                       "unlit",
                                                       "emissive_strength",
                                                       "clearcoat",
                                                       "sheen",
                                                       "specular",
                                                       "ior",
                                                       "transmission",
                                                       "volume",
                                                       "iridescence",
                                                       "anisotropy",
                                                       "dispersion",
                                                       "variants"};
  constexpr std::string_view prefix = "KHR_materials_";
  return name.starts_with(prefix) ? std::ranges::count(materials, name.substr(prefix.size())) > 0
                                  : std::ranges::count(known, name) > 0;
}

/// The library asserts what the extension demands, so that is checked first.
std::string unpack_meshopt(const JsonValue& packing, std::string_view packed) {
  constexpr std::size_t best_packing = 256;
  const std::size_t count = packing["count"].count();
  const std::size_t stride = packing["byteStride"].count();
  const std::string_view mode = packing["mode"].text();
  const std::string_view filter = packing["filter"].text("NONE");
  const bool attributes = mode == "ATTRIBUTES";
  if (!attributes && mode != "TRIANGLES" && mode != "INDICES")
    packing["mode"].refuse("ATTRIBUTES, TRIANGLES or INDICES");
  const bool stride_fits =
      attributes ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4;
  if (!stride_fits) packing["byteStride"].refuse("one that its mode allows");
  if (count * stride > best_packing * packed.size() || (mode == "TRIANGLES" && count % 3 != 0)) {
    packing["count"].refuse("what its bytes hold");
  }
  std::string bytes(count * stride, '\0');
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  const Decoder decode = attributes            ? meshopt_decodeVertexBuffer
                         : mode == "TRIANGLES" ? Decoder(meshopt_decodeIndexBuffer)
                                               : Decoder(meshopt_decodeIndexSequence);
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    fail("{}: the packed data is damaged", packing.path());
  }
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && attributes) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter != "NONE") {
    packing["filter"].refuse("one that its stride allows");
  }
  return bytes;
}

}  // namespace

std::optional<std::string> bytes_in_uri(std::string_view uri) {
  if (!uri.starts_with("data:")) return std::nullopt;
  const std::vector<char> bytes = decode_base64(uri.substr(uri.find(',') + 1));
  return std::string(bytes.begin(), bytes.end());
}

GltfFile::GltfFile(const Source& source) : source_(source) {
  if (source.bytes.empty()) fail("the file is empty");
  std::string_view text = source.bytes;
  if (text.starts_with("glTF")) {
    ByteReader in(text);
    in.naming_byte([&] {
      in.take(4);
      if (const auto version = in.read<std::uint32_t>(); version != 2)
        fail("it is glTF {}, but ved reads glTF 2", version);
      const std::size_t length = in.read<std::uint32_t>();
      for (text = {}; in.offset() < length;) {
        const std::size_t size = in.read<std::uint32_t>();
        const std::string_view type = in.take(4);
        const std::string_view chunk = in.take(size);
        if (type == "JSON") text = chunk;
        if (type.starts_with("BIN")) binary_chunk_ = chunk;
      }
    });
  }
  std::string storage;
  json_ = JsonValue::parse(decode_text(text, storage));
  const JsonValue version = json_["asset"]["version"];
  if (!version.is_text() && json_["meshes"]) fail("it is glTF 1, but ved reads glTF 2");
  if (!version.text().starts_with('2'))
    fail("it is glTF {}, but ved reads glTF 2", on_one_line(version.text().substr(0, 8)));
  for (const JsonValue& name : json_["extensionsRequired"].items()) {
    if (!is_known_extension(name.text()))
      fail("it requires the extension {}, which ved does not read", excerpt(name.text()));
  }
}

bool GltfFile::uses_extension(std::string_view name) const {
  return std::ranges::any_of(json_["extensionsUsed"].items(),
                             [&](const JsonValue& used) { return used.text() == name; });
}

std::string_view GltfFile::view(const JsonValue& index) {
  const JsonValue view = entry("bufferViews", index);
  const JsonValue packing = view.extension("EXT_meshopt_compression");
  if (!packing) return stored_bytes(view);
  if (!unpacked_views_.contains(index.count())) {
    unpacked_views_.emplace(index.count(), unpack_meshopt(packing, stored_bytes(packing)));
  }
  return unpacked_views_[index.count()];
}

std::string_view GltfFile::stored_bytes(const JsonValue& view) {
  const std::string_view bytes = buffer(view["buffer"]);
  const std::size_t offset = view["byteOffset"].count(0);
  const std::size_t length = view["byteLength"].count();
  if (offset + length > bytes.size()) {
    fail("{} ends at byte {}, but its buffer has {}", view.path(), with_commas(offset + length),
         with_commas(bytes.size()));
  }
  return bytes.substr(offset, length);
}

std::string_view GltfFile::buffer(const JsonValue& index) {
  const JsonValue uri = entry("buffers", index)["uri"];
  if (!uri && index.count() == 0) return binary_chunk_;
  if (const auto known = buffers_.find(index.count()); known != buffers_.end())
    return known->second;
  std::optional<std::string> bytes =
      naming_place([&] { return uri.path(); }, [&] { return bytes_in_uri(uri.text("")); });
  if (!bytes) {
    const auto path = source_.on_disk ? find_side_file(source_.path, uri.text()) : std::nullopt;
    if (!path) fail("its data is in {}, which is missing", excerpt(uri.text()));
    bytes = read_file(files_read_.emplace_back(*path), max_model_file_bytes);
  }
  return buffers_[index.count()] = std::move(*bytes);
}

}  // namespace ved::io
