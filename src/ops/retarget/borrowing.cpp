#include <algorithm>
#include <cmath>
#include <utility>

#include "ops/retarget/foot_slip.hpp"
#include "ops/retarget/imitation.hpp"
#include "ops/retarget/recorder.hpp"
#include "ved/base/error.hpp"

// The clip is played three times: to find its ground, to see how far the imitating feet would
// slide, and to record the poses with the feet held still.

namespace ved::ops {
namespace retarget {
namespace {

constexpr double contact_height = 0.03;  ///< In leg lengths.

/// A figure's clip, frame by frame.
class Performance {
 public:
  Performance(const Scene& scene, const Figure& figure, ClipId clip)
      : scene_(scene), figure_(figure), clip_(clip) {}

  const Figure& figure() const { return figure_; }
  const Clip& clip() const { return scene_.clips[clip_]; }

  /// The first and the last are the clip's ends.
  std::size_t frames() const {
    constexpr double frames_a_second = 60;
    constexpr double most = 18'000;
    return 1 + static_cast<std::size_t>(
                   std::clamp(std::round(clip().seconds * frames_a_second), 1.0, most));
  }

  double time(std::size_t frame) const { return clip().seconds * (frame / (frames() - 1.0)); }

  Placements pose(std::size_t frame) const {
    return placements_in(scene_, figure_, {clip_, time(frame)});
  }

 private:
  const Scene& scene_;
  const Figure& figure_;
  ClipId clip_;
};

/// How much higher the ground is in the clip than at rest. Few clips tread exactly on it.
double floor_of(const Performance& source, const Progress* progress) {
  const Figure& figure = source.figure();
  std::vector<double> lifts(source.frames(), std::numeric_limits<double>::infinity());
  for (std::size_t frame = 0; frame < lifts.size(); ++frame) {
    stop_if_canceled(progress);
    const Placements pose = source.pose(frame);
    for (const Limb& leg : figure.legs())
      lifts[frame] = std::min(lifts[frame], lowest_height(leg.sole, pose) - leg.ground());
  }
  std::ranges::sort(lifts);
  const double low = lifts[lifts.size() / 5] / figure.leg_length();
  const double high = lifts.back() / figure.leg_length();
  // A rest pose may be sunk to its hips, while the clips stand on y = 0.
  const double zero = -figure.ground() / figure.leg_length();
  const double expected = std::abs(low - zero) < std::min(std::abs(low), 0.25) ? zero : 0;
  // Toes that dip in now and then do not lower the ground, and a fall does not raise it.
  const bool is_in_air = low > expected + 2 * contact_height;
  return (is_in_air ? expected : std::clamp(expected, low, high)) * figure.leg_length();
}

/// Over the ground, of the point that bears the weight.
Vec3 sole_travel(const Limb& leg, std::span<const Affine> before, std::span<const Affine> after) {
  const auto travel = [&](const FleshPoint& point) {
    return point.placed(after) - point.placed(before);
  };
  return (travel(lowest_point(leg.sole, before)) + travel(lowest_point(leg.sole, after))) *
         Vec3(0.5, 0, 0.5);
}

/// For each leg. In a clip that stays in place the source's feet slide too, and that is no slip.
std::vector<std::vector<Slip>> slips_of(const Performance& source, const Figure& target,
                                        const Imitation& imitation, Progress* progress) {
  const std::vector<Vec3> no_nudges(target.leg_count(), Vec3(0));
  std::vector<std::vector<Slip>> slips(target.leg_count());
  // A foot that slips faster only scuffs the ground, and holding it would make the knee snap.
  const double most = 0.6 * target.leg_length() * source.time(1);
  Placements pose = source.pose(0);
  Puppet puppet = imitation.imitated(pose, no_nudges);
  for (std::size_t frame = 1; frame < source.frames(); ++frame) {
    report(progress, 1.0 * frame / source.frames());
    const Placements last_pose = std::exchange(pose, source.pose(frame));
    const Puppet last_puppet = std::exchange(puppet, imitation.imitated(pose, no_nudges));
    for (std::size_t leg = 0; leg < slips.size(); ++leg) {
      const Limb& from = source.figure().limbs[leg];
      const double lift =
          std::max(imitation.source_lift(last_pose, leg), imitation.source_lift(pose, leg));
      const Vec3 slip =
          sole_travel(target.limbs[leg], last_puppet.placements(), puppet.placements()) -
          sole_travel(from, last_pose, pose) * imitation.scale();
      const bool is_down = lift < contact_height * from.length();
      slips[leg].push_back(is_down ? Slip(slip * (most / std::max(glm::length(slip), most)))
                                   : Slip());
    }
  }
  return slips;
}

FigureClip imitated_clip(const Scene& scene, const Figure& target, const Performance& source,
                         Progress* progress) {
  constexpr double allowed_degrees = 0.25;
  const Imitation imitation(source.figure(), target, floor_of(source, progress));
  std::vector<std::vector<Vec3>> nudges;
  for (const std::vector<Slip>& slips :
       slips_of(source, target, imitation, Phase(progress, 0, 0.5)))
    nudges.push_back(nudges_against(slips, source.clip().loops, 0.15 * target.leg_length()));
  Recorder recorder(scene, target);
  std::vector<Vec3> now(nudges.size());
  for (std::size_t frame = 0; frame < source.frames(); ++frame) {
    report(progress, 0.5 + 0.5 * frame / source.frames());
    for (std::size_t leg = 0; leg < now.size(); ++leg) now[leg] = nudges[leg][frame];
    recorder.record(source.time(frame), imitation.imitated(source.pose(frame), now));
  }
  return recorder.finished(source.clip(), allowed_degrees, progress);
}

}  // namespace
}  // namespace retarget

FigureClip borrowed_clip(const Scene& scene, ObjectId preferred, const Scene& source, ClipId clip,
                         Progress* progress) {
  const retarget::Figure target = retarget::required_figure(scene, preferred, progress);
  const auto keyed = std::ranges::find_if(
      source.objects, [&](const Object& object) { return object.rig.motion_in(clip).carries(); });
  const ObjectId mover =
      keyed == source.objects.end() ? ObjectId() : ObjectId(keyed - source.objects.begin());
  const std::optional<retarget::Figure> lender = retarget::find_figure(source, mover, progress);
  if (!lender) {
    fail(
        "the file has no skeleton with two or four legs; only a figure like those that 'rig.add' "
        "makes can lend its clips");
  }
  if (lender->is_quadruped != target.is_quadruped) {
    fail("the clip is for a figure with {} legs, and this one has {}", lender->leg_count(),
         target.leg_count());
  }
  return retarget::imitated_clip(scene, target, {source, *lender, clip}, progress);
}

}  // namespace ved::ops
