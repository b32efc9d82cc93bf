#include "io/formats/fbx/fbx_curve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "io/animation/key_rows.hpp"
#include "io/streams/encoding.hpp"

namespace ved::io {
namespace {

// The bits of a key's flags, as FbxAnimCurveDef in Autodesk's SDK has them.
constexpr std::uint32_t constant_key = 0x2;
constexpr std::uint32_t cubic_key = 0x8;
constexpr std::uint32_t holds_next_value = 0x100;   ///< Of a constant key.
constexpr std::uint32_t automatic_tangent = 0x100;  ///< Of a cubic one.
constexpr std::uint32_t tcb_tangent = 0x200;
constexpr std::uint32_t user_tangent = 0x400;
constexpr std::uint32_t flat_beside_equal = 0x1000;
constexpr std::uint32_t time_independent = 0x2000;
constexpr std::uint32_t never_overshoots = 0x4000;
constexpr std::uint32_t weighted_start = 0x1000000;
constexpr std::uint32_t weighted_end = 0x2000000;
constexpr std::uint32_t has_velocity = 0x30000000;

std::uint32_t as_bits(double whole) {
  return std::abs(whole) < 1e10 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(whole)) : 0;
}

/// A key's data are 32-bit floats, some of which hold bits. Since version 7.2, a text file gives
/// the bits of all of them, as whole numbers.
float as_key_data(double number, const FbxFile& file) {
  if (file.is_text && file.version >= 7200 && number == std::trunc(number))
    return std::bit_cast<float>(as_bits(number));
  return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : NAN;
}

double cubic_bezier(double first, double second, double third, double last, double share) {
  const double rest = 1 - share;
  return rest * rest * (rest * first + 3 * share * second) +
         share * share * (3 * rest * third + share * last);
}

}  // namespace

double FbxClock::seconds_at(double ticks) const {
  return as_short_decimal((ticks - start) / ticks_per_second);
}

FbxCurve::FbxCurve(const FbxElement& element, const FbxFile& file, const FbxClock& clock,
                   std::string_view clip)
    : times_(element["KeyTime"].numbers()), values_(element["KeyValueFloat"].numbers()) {
  if (times_.size() != values_.size())
    fail("a curve of the clip {} does not have a value for each time", excerpt(clip));
  for (double& time : times_) time = clock.seconds_at(time);
  require_sound_keys(times_, values_, clip);
  read_segments(element, file, clip);
  for (std::size_t key = 0; key < times_.size(); ++key) {
    const std::uint32_t flags = segments_[key].flags;
    const bool is_automatic =
        (flags & user_tangent) == 0 && (flags & (automatic_tangent | tcb_tangent)) != 0;
    if ((flags & cubic_key) == 0 || !is_automatic) continue;
    segments_[key].start_slope = automatic_slope(key);
    if (key > 0) segments_[key - 1].end_slope = segments_[key].start_slope;
  }
}

/// Runs of keys share their flags and their four numbers of data. Keys without any are linear.
void FbxCurve::read_segments(const FbxElement& element, const FbxFile& file,
                             std::string_view clip) {
  const std::vector<double> flags = element["KeyAttrFlags"].numbers();
  const std::vector<double> data = element["KeyAttrDataFloat"].numbers();
  const std::vector<double> runs = element["KeyAttrRefCount"].numbers();
  for (std::size_t i = 0; i < std::min(flags.size(), runs.size()); ++i) {
    Segment segment{as_bits(flags[i])};
    if ((segment.flags & cubic_key) != 0 && 4 * i + 2 < data.size()) {
      segment.start_slope = as_key_data(data[4 * i], file);
      segment.end_slope = as_key_data(data[4 * i + 1], file);
      require_sound_keys({}, std::array{segment.start_slope, segment.end_slope}, clip);
      const auto weights = std::bit_cast<std::uint32_t>(as_key_data(data[4 * i + 2], file));
      const auto weight_of = [](std::uint32_t bits) { return std::min(bits / 9999.0, 1.0); };
      if ((segment.flags & weighted_start) != 0) segment.start_weight = weight_of(weights & 0xffff);
      if ((segment.flags & weighted_end) != 0) segment.end_weight = weight_of(weights >> 16);
    }
    segments_.resize(std::min(segments_.size() + as_bits(runs[i]), times_.size()), segment);
  }
  segments_.resize(times_.size());
}

/// The file leaves these slopes to the reader. They follow the line through the neighboring keys.
double FbxCurve::automatic_slope(std::size_t key) const {
  const std::uint32_t flags = segments_[key].flags;
  const std::size_t before = key > 0 ? key - 1 : key;
  const std::size_t after = std::min(key + 1, times_.size() - 1);
  const auto chord = [&](std::size_t from, std::size_t to) {
    return times_[to] > times_[from] ? (values_[to] - values_[from]) / (times_[to] - times_[from])
                                     : 0;
  };
  const double left = chord(before, key);
  const double right = chord(key, after);
  const auto is_level = [&](std::size_t other) {
    return other != key && std::abs(values_[other] - values_[key]) <= 0.05;
  };
  if ((flags & flat_beside_equal) != 0 && (is_level(before) || is_level(after))) return 0;
  double slope = chord(before, after);
  if ((flags & time_independent) == 0 && times_[before] < times_[key] &&
      times_[key] < times_[after]) {
    const double share = (times_[key] - times_[before]) / (times_[after] - times_[before]);
    slope = (slope + std::lerp(left, right, share)) / 2;
  }
  if ((flags & never_overshoots) == 0) return slope;
  if (left * right <= 0) return 0;
  // No handle may pass the value of the key that it points at.
  constexpr double shortest = 1e-4;
  const double steepest =
      std::min(std::abs(left) / std::max(segments_[before].end_weight, shortest),
               std::abs(right) / std::max(segments_[key].start_weight, shortest));
  return std::clamp(slope, -steepest, steepest);
}

double FbxCurve::at(double time) const {
  const std::size_t next = std::ranges::upper_bound(times_, time) - times_.begin();
  if (next == 0) return values_.front();
  if (next == times_.size()) return values_.back();
  const Segment& segment = segments_[next - 1];
  const double from = values_[next - 1];
  const double to = values_[next];
  if ((segment.flags & constant_key) != 0)
    return (segment.flags & holds_next_value) != 0 ? to : from;
  const double length = times_[next] - times_[next - 1];
  double share = (time - times_[next - 1]) / length;
  if ((segment.flags & cubic_key) == 0) return std::lerp(from, to, share);
  if ((segment.flags & (weighted_start | weighted_end)) != 0) {
    // Time is a curve too, which never falls, so bisection finds the place on it.
    double place = 0;
    double step = 1;
    for (int halving = 0; halving < 40; ++halving) {
      step /= 2;
      if (cubic_bezier(0, segment.start_weight, 1 - segment.end_weight, 1, place + step) <= share)
        place += step;
    }
    share = place;
  }
  return cubic_bezier(from, from + segment.start_slope * segment.start_weight * length,
                      to - segment.end_slope * segment.end_weight * length, to, share);
}

bool FbxCurve::steps_at(double time) const {
  const std::size_t next = std::ranges::upper_bound(times_, time) - times_.begin();
  return next > 0 && next < times_.size() && values_[next - 1] != values_[next] &&
         (segments_[next - 1].flags & constant_key) != 0;
}

bool FbxCurve::varies() const {
  return std::ranges::adjacent_find(values_, std::not_equal_to()) != values_.end();
}

bool FbxCurve::is_approximate() const {
  return varies() && std::ranges::any_of(segments_, [](const Segment& segment) {
           return (segment.flags & cubic_key) != 0 &&
                  (segment.flags & (tcb_tangent | has_velocity)) != 0;
         });
}

}  // namespace ved::io
