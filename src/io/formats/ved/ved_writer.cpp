#include "io/codecs.hpp"
#include "io/streams/encoding.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"
#include "ved/model/skin.hpp"

namespace ved::io {
namespace {

/// A JSON array with each item on lines of its own.
template <class Item>
void write_list(Output& out, std::string_view indent, std::size_t count, const Item& item) {
  out.text('[');
  out.rows(count, [&](ByteBuffer& row, std::size_t i) {
    if (i > 0) row.text(',');
    row.text('\n', indent, "  ");
    item(row, i);
  });
  if (count > 0) out.text('\n', indent);
  out.text(']');
}

void write_triple(ByteBuffer& out, const Vec3& vector) {
  out.text('[', vector.x, ',', vector.y, ',', vector.z, ']');
}

void write_ved_polygon(ByteBuffer& out, const Mesh& mesh, PolygonId id) {
  out.text(R"({"dots":)");
  char separator = '[';
  for (const DotId dot : mesh.polygon(id)) out.text(std::exchange(separator, ','), dot.value);
  const Style& style = mesh.styles[id];
  out.text(R"(],"color":)", style.color);
  if (style.hidden()) out.text(R"(,"hidden":true)");
  if (style.importance != Importance::normal)
    out.text(R"(,"importance":")", name_of(importance_names, style.importance), '"');
  if (style.paint_tag != unpainted) out.text(R"(,"painted":)", style.paint_tag);
  out.text('}');
}

void write_shapes(Output& out, const Mesh& mesh) {
  out.text(",\n    \"shapes\": [");
  std::string_view separator;
  for (const SharedArray<Vec3>& shape : mesh.shapes()) {
    const std::vector<DotId> moved =
        ids_where<DotId>(shape.size(), [&](DotId dot) { return shape[dot] != Vec3(0); });
    out.text(std::exchange(separator, ", "));
    write_list(out, "    ", moved.size(), [&](ByteBuffer& row, std::size_t i) {
      row.text(R"({"dot":)", moved[i].value, R"(,"by":)");
      write_triple(row, shape[moved[i]]);
      row.text('}');
    });
  }
  out.text(']');
}

void write_key_value(ByteBuffer& out, const Vec3& value) { write_triple(out, value); }

void write_key_value(ByteBuffer& out, const Blend& blend) {
  out.text('[');
  std::string_view separator;
  for (const auto& [shape, weight] : blend)
    out.text(std::exchange(separator, ","), R"({"shape":)", shape, R"(,"weight":)", weight, '}');
  out.text(']');
}

void write_key_value(ByteBuffer& out, bool value) { out.text(value ? "true" : "false"); }
void write_key_value(ByteBuffer& out, double value) { out.text(value); }
void write_key_value(ByteBuffer& out, Rgb color) { out.text('"', to_text(color), '"'); }

void write_key_value(ByteBuffer& out, const Ramp& ramp) {
  out.text(R"({"color":")", to_text(ramp.color), R"(","shadow":")", to_text(ramp.shadow),
           ramp.glows ? R"(","glow":true})" : "\"}");
}

void write_key_value(ByteBuffer& out, const Light& light) {
  out.text(R"({"direction":)");
  write_triple(out, light.direction);
  out.text(R"(,"ambient":)", light.ambient, R"(,"maximum":)", light.maximum,
           light.full_front ? R"(,"full_front":true})" : "}");
}

void write_key_value(ByteBuffer& out, const Fade& fade) {
  out.text(R"({"amount":)", fade.amount, R"(,"color":")", to_text(fade.color), "\"}");
}

template <class Value>
void write_track(Output& out, std::string_view name, const Track<Value>& track) {
  if (track.empty()) return;
  out.text(",\n      \"", name, "\": ");
  write_list(out, "      ", track.size(), [&](ByteBuffer& row, std::size_t i) {
    row.text(R"({"time":)", track[i].time, R"(,"value":)");
    write_key_value(row, track[i].value);
    if (track[i].easing != Easing::linear)
      row.text(R"(,"easing":")", name_of(easing_names, track[i].easing), '"');
    row.text('}');
  });
}

void write_motions(Output& out, const Rig& rig, const std::vector<Clip>& clips) {
  out.text(",\n    \"motions\": [");
  std::string_view separator;
  for (const auto& [clip, motion] : rig.motions) {
    out.text(std::exchange(separator, ", "), "{\n      \"clip\": ", json_string(clips[clip].name));
    write_track(out, "move", motion.move);
    write_track(out, "turn", motion.turn);
    write_track(out, "scale", motion.scale);
    write_track(out, "shape", motion.shape);
    write_track(out, "visible", motion.visible);
    write_track(out, "zoom", motion.zoom);
    write_track(out, "cut", motion.cut);
    out.text("\n    }");
  }
  out.text(']');
}

void write_clip(Output& out, const Clip& clip) {
  out.text(R"({"name":)", json_string(clip.name), R"(,"seconds":)", clip.seconds, R"(,"loops":)",
           clip.loops ? "true" : "false");
  if (!clip.keys.colors.empty()) {
    out.text(",\n      \"colors\": [");
    std::string_view separator;
    for (const auto& [index, track] : clip.keys.colors) {
      out.text(std::exchange(separator, ", "), R"({"index":)", index);
      write_track(out, "keys", track);
      out.text('}');
    }
    out.text(']');
  }
  write_track(out, "light", clip.keys.light);
  write_track(out, "background", clip.keys.background);
  write_track(out, "fade", clip.keys.fade);
  out.text('}');
}

void write_lens(Output& out, const Lens& lens) {
  out.text(",\n    \"camera\": {\"fov\":", lens.fov, R"(,"tilt":)", lens.tilt, R"(,"distance":)",
           lens.distance);
  if (lens.aim.valid()) out.text(R"(,"aim":)", lens.aim.value);
  out.text('}');
}

void write_skin(Output& out, const Object& object) {
  const SharedArray<SkinWeights>& skin = skin_of(object.mesh);
  out.text(",\n    \"weights\": ");
  write_list(out, "    ", skin.size(), [&](ByteBuffer& row, std::size_t i) {
    row.text('[');
    std::string_view separator;
    for (const auto& [joint, weight] : skin[i].influences) {
      if (weight > 0)
        row.text(std::exchange(separator, ","), joint.value, ',', 1.0 * weight / full_weight);
    }
    row.text(']');
  });
}

void write_joint(Output& out, const Rig& rig) {
  if (rig.is_joint) out.text(",\n    \"joint\": true");
  if (!rig.mirror_joints.empty()) {
    const std::vector pairs(rig.mirror_joints.begin(), rig.mirror_joints.end());
    out.text(",\n    \"mirror_joints\": ");
    write_list(out, "    ", pairs.size(), [&](ByteBuffer& row, std::size_t i) {
      row.text(R"({"joint":)", pairs[i].first.value, R"(,"image":)", pairs[i].second.value, '}');
    });
  }
  if (rig.parent.valid()) out.text(",\n    \"parent\": ", rig.parent.value);
  if (rig.pivot) {
    out.text(",\n    \"pivot\": ");
    write_triple(out, *rig.pivot);
  }
  if (rig.axes != Vec3(0)) {
    out.text(",\n    \"axes\": ");
    write_triple(out, rig.axes);
  }
}

void write_instance(Output& out, const Instance& instance) {
  const auto write_member = [&](std::string_view name, const Vec3& value, const Vec3& usual) {
    if (value == usual) return;
    out.text(",\"", name, "\":");
    write_triple(out, value);
  };
  out.text(",\n    \"instance\": {\"of\":", instance.source.value);
  for (int i = 0; i < 3; ++i) write_member(axis_names[i], instance.transform.linear[i], Mat3(1)[i]);
  write_member("move", instance.transform.offset, Vec3(0));
  out.text('}');
}

void write_ved_object(Output& out, const Object& object, const std::vector<Clip>& clips) {
  const Mesh& mesh = object.mesh;
  out.text("{\n    \"name\": ", json_string(object.name));
  if (object.hidden) out.text(",\n    \"hidden\": true");
  if (object.mirror) {
    out.text(",\n    \"mirror\": {\"axis\":\"", name_of(axis_names, object.mirror->axis),
             R"(","at":)", object.mirror->at, '}');
  }
  if (object.instance) write_instance(out, *object.instance);
  if (!object.kit_item.empty()) out.text(",\n    \"kit\": ", json_string(object.kit_item));
  if (object.rig.lens) write_lens(out, *object.rig.lens);
  write_joint(out, object.rig);
  out.text(",\n    \"dots\": ");
  write_list(out, "    ", mesh.dot_count(),
             [&](ByteBuffer& row, std::size_t i) { write_triple(row, mesh.dots[i]); });
  out.text(",\n    \"polygons\": ");
  write_list(out, "    ", mesh.polygon_count(),
             [&](ByteBuffer& row, std::size_t i) { write_ved_polygon(row, mesh, PolygonId(i)); });
  if (is_skinned(mesh)) write_skin(out, object);
  if (!mesh.shapes().empty()) write_shapes(out, mesh);
  if (!object.rig.motions.empty()) write_motions(out, object.rig, clips);
  out.text("\n  }");
}

void write_reference(ByteBuffer& out, const ReferenceImage& image) {
  out.text(R"({"side":")", name_of(side_names, image.side), R"(","name":)", json_string(image.name),
           R"(,"center":[)", image.center.x, ',', image.center.y, R"(],"height":)", image.height,
           R"(,"opacity":)", image.opacity, ",\n     \"file\":\"",
           encode_base64({image.file.data(), image.file.size()}), "\"}");
}

void write_export_settings(Output& out, const SettingTexts& settings) {
  out.text(",\n  \"export\": {");
  std::string_view separator;
  for (const auto& [name, text] : settings)
    out.text(std::exchange(separator, ","), "\n    ", json_string(name), ": ", json_string(text));
  out.text("\n  }");
}

void write_look(Output& out, const StudioLook& look) {
  out.text(",\n  \"look\": {\"azimuth\":", look.azimuth, R"(,"elevation":)", look.elevation,
           R"(,"softness":)", look.softness, R"(,"sun":")", to_text(look.sun), R"(","sky":")",
           to_text(look.sky), R"(","top":")", to_text(look.top), R"(","bottom":")",
           to_text(look.bottom), R"(","haze":)", look.haze, R"(,"floor":)",
           look.floor ? "true}" : "false}");
}

}  // namespace

void write_ved(const Scene& scene, Output& out) {
  out.text("{\n  \"format\": \"ved\",\n  \"version\": ", ved_version);
  if (!scene.target.empty()) out.text(",\n  \"target\": ", json_string(scene.target));
  if (!scene.export_settings.empty()) write_export_settings(out, scene.export_settings);

  out.text(",\n  \"light\": ");
  write_key_value(out, scene.light);
  if (scene.background) out.text(",\n  \"background\": \"", to_text(*scene.background), '"');
  if (scene.look != StudioLook()) write_look(out, scene.look);

  out.text(",\n  \"palette\": ");
  write_list(out, "  ", scene.palette.size(),
             [&](ByteBuffer& row, std::size_t i) { write_key_value(row, scene.palette.ramps[i]); });

  if (!scene.clips.empty()) {
    out.text(",\n  \"clips\": [");
    std::string_view separator;
    for (const Clip& clip : scene.clips) {
      out.text(std::exchange(separator, ","), "\n    ");
      write_clip(out, clip);
    }
    out.text("\n  ]");
  }

  out.text(",\n  \"objects\": [");
  for (const ObjectId id : scene.object_ids()) {
    if (id > 0) out.text(", ");
    write_ved_object(out, scene.objects[id], scene.clips);
  }
  out.text(']');

  if (!scene.references.empty()) {
    out.text(",\n  \"references\": ");
    write_list(out, "  ", scene.references.size(),
               [&](ByteBuffer& row, std::size_t i) { write_reference(row, scene.references[i]); });
  }
  out.text("\n}\n");
}

}  // namespace ved::io
