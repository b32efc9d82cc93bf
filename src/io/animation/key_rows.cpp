#include "io/animation/key_rows.hpp"

#include <algorithm>
#include <cmath>

#include "io/streams/encoding.hpp"
#include "ved/base/error.hpp"
#include "ved/model/track_fitting.hpp"

namespace ved::io {
namespace {

/// The key at or before a time, and how far it is to the next, from 0 to 1.
struct PlaceInRows {
  std::size_t key = 0;
  double share = 0;
};

PlaceInRows place_in(const KeyRows& rows, double time) {
  const std::vector<double>& times = rows.times;
  const std::size_t next = std::ranges::upper_bound(times, time) - times.begin();
  if (next == 0) return {};
  if (next == times.size() || rows.kind == KeyRows::Kind::step) return {next - 1};
  return {next - 1, (time - times[next - 1]) / (times[next] - times[next - 1])};
}

double number_at(const KeyRows& rows, const PlaceInRows& place, std::size_t column) {
  const auto [key, share] = place;
  const std::size_t next = std::min(key + 1, rows.times.size() - 1);
  const auto number = [&](std::size_t row) { return rows.numbers[row * rows.width + column]; };
  if (rows.kind != KeyRows::Kind::cubic) return std::lerp(number(key), number(next), share);
  // Hermite's curve, as in appendix C of the glTF specification.
  const double slopes = number(3 * key + 2) * (1 - share) - number(3 * next) * share;
  return std::lerp(number(3 * key + 1), number(3 * next + 1), glm::smoothstep(0.0, 1.0, share)) +
         (rows.times[next] - rows.times[key]) * share * (1 - share) * slopes;
}

Vec3 vector_at(const KeyRows& rows, const PlaceInRows& place) {
  return {number_at(rows, place, 0), number_at(rows, place, 1), number_at(rows, place, 2)};
}

Quat turn_at(const KeyRows& rows, const PlaceInRows& place) {
  if (rows.kind == KeyRows::Kind::cubic || place.share == 0)
    return glm::normalize(Quat(number_at(rows, place, 3), vector_at(rows, place)));
  return blended(turn_at(rows, {place.key}), turn_at(rows, {place.key + 1}), place.share);
}

std::vector<double> row_at(const KeyRows& rows, const PlaceInRows& place) {
  std::vector<double> row(rows.width);
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = number_at(rows, place, i);
  return row;
}

template <class Value>
NodeCurve<Value> curve_through(KeyRows rows, std::string_view clip,
                               Value (*value_at)(const KeyRows&, const PlaceInRows&)) {
  require_sound_keys(rows.times, rows.numbers, clip);
  for (double& time : rows.times) time = as_short_decimal(time);
  NodeCurve<Value> curve{rows.times};
  curve.at = [keys = std::move(rows), value_at](double time) {
    return value_at(keys, place_in(keys, time));
  };
  return curve;
}

}  // namespace

void require_sound_keys(std::span<const double> times, std::span<const double> numbers,
                        std::string_view clip) {
  const auto is_finite = [](double number) { return std::abs(number) <= max_coordinate; };
  if (!std::ranges::all_of(times, is_finite) || !std::ranges::all_of(numbers, is_finite))
    fail("the clip {} has a key that is not finite", excerpt(clip));
  if (!std::ranges::is_sorted(times))
    fail("the keys of the clip {} are out of order", excerpt(clip));
}

NodeCurve<Vec3> vector_curve(KeyRows rows, std::string_view clip) {
  return curve_through(std::move(rows), clip, vector_at);
}

NodeCurve<Quat> turn_curve(KeyRows rows, std::string_view clip) {
  return curve_through(std::move(rows), clip, turn_at);
}

MorphCurve morph_curve(KeyRows rows, std::string_view clip) {
  return curve_through(std::move(rows), clip, row_at);
}

}  // namespace ved::io
