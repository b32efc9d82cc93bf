#pragma once

#include "io/formats/ved/ved_parser.hpp"
#include "ved/model/skin.hpp"

namespace ved::io {

/// Takes rigs and clips. Shapes and motions belong to the last object so far. They may come
/// before the dots and clips that they name, so they wait for `finish_animation`.
class VedAnimationParser : protected VedParser {
 protected:
  using VedParser::VedParser;

  void read_clip();
  void read_lens(Lens& lens);
  void read_value(Light& light);
  void read_value(Ramp& ramp);
  void read_value(Rgb& color);
  ObjectId read_object_number(std::string_view role);
  SkinWeights read_weights();
  void read_joint_pair(Rig& rig);
  void read_shape();
  void read_motion();
  void finish_animation();

 private:
  struct SparseShape {
    ObjectId object;
    std::vector<std::pair<DotId, Vec3>> offsets;
  };
  struct NamedMotion {
    ObjectId object;
    std::string clip;
    Motion motion;
  };

  ObjectId last_object() const { return ObjectId(loaded_.scene.objects.size() - 1); }
  template <class Value>
  void read_track(std::string_view name, Track<Value>& track);
  void read_value(Vec3& value);
  void read_value(Blend& blend);
  void read_value(bool& value);
  void read_value(double& value);
  void read_value(Fade& fade);
  void read_color_track(SceneKeys& keys);
  void attach_shapes();
  void attach_motions();

  std::vector<SparseShape> shapes_;
  std::vector<NamedMotion> motions_;
  std::size_t key_count_ = 0;
  std::size_t offset_count_ = 0;
};

}  // namespace ved::io
