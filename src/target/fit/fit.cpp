#include "ved/target/fit.hpp"

#include <utility>

#include "target/fit/flattening.hpp"
#include "target/fit/mending.hpp"
#include "target/fit/reducing.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/ops/look_change.hpp"
#include "ved/target/document_settings.hpp"

// The steps run from those that cannot be seen to those that can, and stop at the first after which
// the mended model passes. The check alone says what passes, so a new budget needs nothing here.

namespace ved::fit {
namespace {

/// Enough for a model to look like itself. Fewer must gain much more.
constexpr std::size_t ample_colors = 16;

class Fitter {
 public:
  explicit Fitter(Progress* progress) : progress_(progress) {}

  std::optional<Draft> fitted(Draft draft) {
    if (auto result = passing(draft)) return result;
    for (const auto step : {welded, without_unseen_faces, with_faces_merged}) {
      Draft next = step(draft);
      if (next.scene == draft.scene) continue;
      draft = std::move(next);
      if (auto result = passing(draft)) return result;
    }
    const Draft colorful = draft;
    for (std::size_t count = draft.scene.palette.size(); count > 2;) {
      count = count > ample_colors ? std::max(count * 3 / 4, ample_colors) : count * 3 / 4;
      Draft next = with_colors(colorful, count);
      if (next.scene.palette == draft.scene.palette) continue;
      if (count >= ample_colors) {
        if (auto result = passing(next)) return result;
      }
      const double least_gain = count >= ample_colors ? 0.03 : 0.1;
      if (next.load() < draft.load() * (1 - least_gain)) {
        draft = std::move(next);
        if (auto result = passing(draft)) return result;
      } else if (count < ample_colors) {
        break;
      }
    }
    if (auto result = least_decimated(draft)) return or_flattened(draft, std::move(*result));
    // The colors' own tables may leave no room for a model.
    for (std::size_t count = std::min(draft.scene.palette.size() / 2, ample_colors); count > 0;
         count /= 2) {
      if (auto result = least_decimated(with_colors(colorful, count))) return result;
    }
    return std::nullopt;
  }

  /// Why the last attempt failed.
  const std::string& obstacle() const { return obstacle_; }

 private:
  /// How many steps it will take is not known, so each gets a share of what is left.
  Phase next_phase() {
    const double from = std::exchange(reached_, reached_ + (1 - reached_) / 8);
    return {progress_, from, reached_};
  }

  /// The draft mended, if it then passes.
  std::optional<Draft> passing(const Draft& draft) {
    // Mending is slow on a large model, and takes little away.
    constexpr double hopeless_load = 1.25;
    report(next_phase(), 1);
    load_ = draft.load();
    if (load_ > hopeless_load) {
      obstacle_.clear();
      return std::nullopt;
    }
    Draft result = mended(draft);
    load_ = result.load();
    obstacle_ = result.first_error();
    if (face_count(result) == 0 && face_count(draft) > 0) obstacle_ = "no face would be left";
    return obstacle_.empty() ? std::optional(std::move(result)) : std::nullopt;
  }

  /// Lettering is better read without its depth than in shards. So if `thick` has lost much, and
  /// flat plates would lose far less, they take its place.
  Draft or_flattened(const Draft& source, Draft thick) {
    constexpr double bearable_change = 0.08;
    const std::optional<Draft> flat = with_plates_flattened(source);
    if (!flat) return thick;
    const double change = ops::look_change(source.scene, thick.scene, next_phase());
    if (change < bearable_change) return thick;
    std::optional<Draft> result = least_decimated(*flat);
    if (!result || 2 * ops::look_change(flat->scene, result->scene, next_phase()) > change)
      return thick;
    return std::move(*result);
  }

  std::optional<Draft> with_faces(const Draft& source, std::size_t faces, ops::Effort effort) {
    try {
      return decimated(source, faces, effort, next_phase());
    } catch (const Canceled&) {
      throw;
    } catch (const Error&) {
      return std::nullopt;  // So few faces cannot be, which the obstacle of more explains better.
    }
  }

  /// Guesses from the load how many faces fit. A reduction takes seconds, so it is done over only
  /// if the guess was far off. Otherwise its result is trimmed until it passes.
  std::optional<Draft> least_decimated(Draft draft) {
    constexpr std::size_t quick_faces = 20'000;
    constexpr int most_fresh_starts = 4;
    constexpr double far_off = 0.07;
    if (auto result = passing(draft)) return result;
    const std::size_t before = face_count(draft);
    const auto guess = [&](std::size_t faces) {
      return static_cast<std::size_t>(static_cast<double>(faces) / std::max(load_, 0.25));
    };
    // The reduction meets the budget of dots itself, so that budget must not lower the guess.
    Draft with_any_dots = draft;
    with_any_dots.target.budgets.dots.reset();
    load_ = with_any_dots.load();
    // Splitting faces for the target can make more of them than there were.
    std::size_t faces = std::min(guess(before), 2 * before);
    if (const std::size_t ample = std::max(quick_faces, 8 * faces); before > 2 * ample)
      draft = decimated(std::move(draft), ample, ops::Effort::draft, next_phase());

    std::optional<Draft> best;
    Draft last = draft;
    for (int starts = 0; faces > 0;) {
      const bool starts_afresh =
          starts == 0 || (starts < most_fresh_starts && std::abs(load_ - 1) > far_off);
      starts += starts_afresh ? 1 : 0;
      const std::optional<Draft> fewer =
          with_faces(starts_afresh ? draft : last, faces, ops::Effort::best);
      if (!fewer) break;
      last = *fewer;
      const std::size_t count = face_count(last);
      Draft noted = last;
      if (count < before) {
        noted.done.push_back(
            fmt::format("decimated {} to {}", counted(before, "face"), with_commas(count)));
      }
      if (auto result = passing(noted)) {
        if (!best || face_count(*result) > face_count(*best)) best = std::move(result);
        if (!starts_afresh || starts >= most_fresh_starts || load_ > 1 - far_off ||
            guess(count) <= faces)
          break;
        faces = guess(count);
      } else {
        faces = std::min(load_ > 1 ? guess(count) * 199 / 200 : count * 9 / 10, faces - 1);
        if (best && faces <= face_count(*best)) break;
      }
    }
    if (!best && obstacle_.empty()) obstacle_ = last.first_error();
    return best;
  }

  Progress* progress_;
  double reached_ = 0;
  double load_ = 0;  ///< Of the last attempt.
  std::string obstacle_;
};

}  // namespace
}  // namespace ved::fit

namespace ved {

Fitted fit_to_target(const Scene& scene, const Path& folder, Progress* progress) {
  const std::optional<Target> target = document_target(scene, folder);
  if (!target) fail("the document has no target; choose one, as in 'fit-target name=gba'");
  return fit_to_budgets(scene, *target, progress);
}

Fitted fit_to_budgets(const Scene& scene, const Target& target, Progress* progress) {
  Phase steps(progress);
  const fit::Draft start{scene, target, {}, steps};
  if (start.load() <= 1 && start.first_error().empty()) return {scene, {}};

  fit::Fitter fitter(progress);
  std::optional<fit::Draft> result = fitter.fitted(start);
  if (!result) fail("the model cannot be made to fit {}: {}", target.label, fitter.obstacle());
  if (const auto scale = result->target.settings.scale; scale && scale != target.settings.scale) {
    keep_setting(result->scene, named_target(scene), "scale", to_text(*scale));
    result->done.push_back("set the export's scale to " + to_text(*scale));
  }
  result->lost_pieces.resize(scene.objects.size());
  for (std::string& note :
       ops::reduction_notes(scene, result->scene, result->lost_pieces, progress))
    result->done.push_back(std::move(note));
  return {std::move(result->scene), std::move(result->done)};
}

}  // namespace ved
