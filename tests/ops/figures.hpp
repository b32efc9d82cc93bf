#pragma once

#include <algorithm>
#include <string>

#include "support/shapes.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"

/// Figures with a box for each bone. They stand on y = 0 and face +z. The skin is object 0.
namespace ved::test::figures {

inline ObjectId named(const Scene& scene, std::string_view name) {
  for (const ObjectId id : scene.object_ids()) {
    if (scene.objects[id].name == name) return id;
  }
  return {};
}

inline Vec3 joint_at(const Scene& scene, std::string_view name, const Moment& moment = {}) {
  const ObjectId id = named(scene, name);
  return placements_at(scene, moment).at(id)(joint_position(scene.objects[id]));
}

inline Vec3 bone_way(const Scene& scene, std::string_view from, std::string_view to,
                     const Moment& moment = {}) {
  return glm::normalize(joint_at(scene, to, moment) - joint_at(scene, from, moment));
}

inline double lowest_dot(const Scene& scene, const Moment& moment) {
  return bounds(posed_scene(scene, moment)).min.y;
}

/// Of the box that follows a joint.
inline Bounds box_of(const Scene& scene, std::string_view joint, const Moment& moment) {
  const Mesh posed = posed_scene(scene, moment).objects[0].mesh;
  const ObjectId id = named(scene, joint);
  Bounds box;
  for (const DotId dot : posed.dot_ids()) {
    if (skin_of(scene.objects[0].mesh)[dot].share_of(id) > 0) box.add(posed.dots[dot]);
  }
  return box;
}

class FigureBuilder {
 public:
  using Joints = std::vector<std::pair<std::string, Vec3>>;

  FigureBuilder() { scene_.objects.push_back({.name = "Skin"}); }

  /// Each joint hangs from the one before, and all but the last have a box that reaches the next.
  void line(const std::string& parent, const Joints& joints, double radius) {
    ObjectId last = named(scene_, parent);
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const auto& [name, at] = joints[i];
      scene_.objects.push_back(
          {.name = name, .rig = {.parent = last, .pivot = at, .is_joint = true}});
      last = ObjectId(scene_.objects.size() - 1);
      if (i + 1 == joints.size()) break;
      Mesh piece = box(glm::min(at, joints[i + 1].second) - radius,
                       glm::max(at, joints[i + 1].second) + radius);
      for (Vec3& dot : piece.dots.edit()) dot.y = std::max(dot.y, 0.0);
      weights_.insert(weights_.end(), piece.dot_count(), SkinWeights::rigid(last));
      pieces_.objects.push_back({.mesh = piece});
    }
  }

  /// The left one is given.
  void limbs(const std::string& parent, const Joints& joints, double radius) {
    for (const double side : {1, -1}) {
      Joints sided = joints;
      for (auto& [name, at] : sided) {
        name += side > 0 ? ".L" : ".R";
        at.x *= side;
      }
      line(parent, sided, radius);
    }
  }

  Scene finished() {
    Mesh& mesh = scene_.objects[0].mesh = merged_mesh(pieces_);
    set_skin(mesh, weights_);
    return scene_;
  }

 private:
  Scene scene_;
  Scene pieces_;
  std::vector<SkinWeights> weights_;
};

struct Build {
  double thigh = 40;
  double shin = 40;
  double hip_width = 10;
  double foot = 14;
  double girth = 10;
  Vec3 arm_way{1, 0, 0};
};

inline Scene biped(const Build& build = {}) {
  constexpr double ankle = 8;
  const double hip = ankle + build.shin + build.thigh;
  FigureBuilder figure;
  figure.line("",
              {{"Hips", {0, hip + 4, 0}},
               {"Spine", {0, hip + 18, 0}},
               {"Chest", {0, hip + 36, 0}},
               {"Neck", {0, hip + 58, 0}},
               {"Head", {0, hip + 66, 0}},
               {"HeadTop", {0, hip + 80, 0}}},
              build.girth);
  const Vec3 shoulder(build.girth + 7, hip + 52, 0);
  figure.limbs("Chest",
               {{"UpperArm", shoulder},
                {"Forearm", shoulder + build.arm_way * 28.0},
                {"Hand", shoulder + build.arm_way * 54.0},
                {"HandTip", shoulder + build.arm_way * 64.0}},
               3);
  figure.limbs("Hips",
               {{"Thigh", {build.hip_width, hip, 0}},
                {"Shin", {build.hip_width, ankle + build.shin, 0}},
                {"Foot", {build.hip_width, ankle, 0}},
                {"Toe", {build.hip_width, 0, build.foot}}},
               4);
  return figure.finished();
}

inline Scene quadruped(double leg = 40, double back = 60) {
  const double top = leg + 6;
  FigureBuilder figure;
  figure.line("",
              {{"Hips", {0, top + 4, 0}},
               {"Spine", {0, top + 4, back / 3}},
               {"Chest", {0, top + 4, back * 2 / 3}},
               {"Neck", {0, top + 8, back + 4}},
               {"Head", {0, top + 18, back + 14}},
               {"Nose", {0, top + 16, back + 28}}},
              8);
  const auto legs = [&](const char* parent, std::array<const char*, 4> names, double z) {
    figure.limbs(parent,
                 {{names[0], {9, top, z}},
                  {names[1], {9, 6 + leg / 2, z}},
                  {names[2], {9, 6, z}},
                  {names[3], {9, 0, z + 4}}},
                 3);
  };
  legs("Chest", {"UpperArm", "Forearm", "Hand", "HandTip"}, back);
  legs("Hips", {"Thigh", "Shin", "Foot", "Toe"}, 0);
  figure.line("Hips",
              {{"Tail", {0, top + 8, -8}},
               {"TailMiddle", {0, top + 8, -24}},
               {"TailTip", {0, top + 8, -40}}},
              2);
  return figure.finished();
}

/// Six rigid parts, whose legs are 60 long.
inline Scene box_robot() {
  Scene scene;
  const auto part = [&](const char* name, const Vec3& pivot, const Vec3& min, const Vec3& max) {
    const ObjectId parent = scene.objects.empty() ? ObjectId() : ObjectId(0);
    scene.objects.push_back(
        {.name = name, .mesh = box(min, max), .rig = {.parent = parent, .pivot = pivot}});
  };
  part("A", {0, 60, 0}, {-20, 60, -10}, {20, 110, 10});
  part("B", {0, 110, 0}, {-12, 110, -12}, {12, 135, 12});
  part("C", {26, 105, 0}, {21, 60, -5}, {31, 108, 5});
  part("D", {-26, 105, 0}, {-31, 60, -5}, {-21, 108, 5});
  part("E", {10, 60, 0}, {3, 0, -6}, {17, 60, 6});
  part("F", {-10, 60, 0}, {-17, 0, -6}, {-3, 60, 6});
  return scene;
}

}  // namespace ved::test::figures
