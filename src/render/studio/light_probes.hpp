#pragma once

#include <functional>

#include "render/studio/illumination.hpp"
#include "ved/render/finish.hpp"

namespace ved::render {

/// The light at a grid of points across the picture, from which the light anywhere else is mixed.
class LightProbes {
 public:
  /// What a place in the picture shows, if anything.
  using Sight = std::function<std::optional<SurfacePoint>(const Vec2& pixel)>;

  LightProbes(const Illumination& illumination, const Float3& toward_sun, Size size, int spacing,
              Quality quality, const Sight& sight, Progress* progress);

  struct Shares {
    float sun = 0;
    Float3 ambient{1};
  };

  /// For a surface that covers a share of the pixel. Where the probes do not agree, or lie on other
  /// surfaces, it traces rays of its own.
  Shares at(const SurfacePoint& point, const Vec2& pixel, float coverage) const;

 private:
  struct Probe {
    SurfacePoint point;  ///< Its pixel has no width where there is no surface.
    Float3 ambient{1};
    float sun = -1;          ///< Below 0 if it faces away.
    bool is_settled = true;  ///< All probes near it are in full sun, or all in full shadow.
  };

  Probe& probe(int x, int y) { return probes_[static_cast<std::size_t>(y) * grid_.width + x]; }
  const Probe* probe_near(glm::ivec2 place, const SurfacePoint& point, int steps) const;
  template <class Visit>
  void for_probes(Progress* progress, const Visit& visit);
  template <class Value, class Mixes>
  void blur(Value Probe::*value, std::span<const float> weights, const Mixes& mixes,
            Progress* progress);
  void refine_penumbra(Progress* progress);
  Float3 borrowed_ambient(const SurfacePoint& point, glm::ivec2 place, int rays) const;

  const Illumination& illumination_;
  Float3 toward_sun_;
  int spacing_;
  bool is_draft_;
  Size grid_;
  std::vector<Probe> probes_;
};

}  // namespace ved::render
