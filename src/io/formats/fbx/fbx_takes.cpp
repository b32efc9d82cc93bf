#include "io/formats/fbx/fbx_takes.hpp"

#include <algorithm>
#include <optional>

#include "io/streams/encoding.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/base/text.hpp"
#include "ved/model/animation_checks.hpp"

// A take has layers, a layer has a curve node for each property that it animates, and a curve node
// has a curve for each of the property's numbers.

namespace ved::io {
namespace {

double ticks_per_second_in(const FbxFile& file) {
  const FbxElement& header = file.root["FBXHeaderExtension"];
  const FbxElement& definition = header["OtherFlags"]["TCDefinition"];
  constexpr std::int64_t classic_definition = 127;
  const bool is_classic = definition && header["FBXHeaderVersion"].integer() >= 1004
                              ? definition.integer() == classic_definition
                              : file.version < 8000;
  return is_classic ? 46'186'158'000 : 141'120'000;
}

bool is_played(const FbxLink& target) {
  if (target.object->kind() == "Deformer") return target.property == fbx_morph_percent;
  return target.object->kind() == "Model" &&
         (target.property == fbx_move || target.property == fbx_turn ||
          target.property == fbx_scale);
}

/// Rigs have many properties of their own, which do nothing without the program that made them.
bool would_show(const FbxLink& target) {
  const std::string_view kind = target.object->kind();
  const std::string_view name = target.property;
  if (kind != "Model") return kind == "Material" || kind == "Texture";
  return name == "Visibility" || name.starts_with("Geometric") || name.ends_with("Rotation") ||
         ((name.starts_with("Rotation") || name.starts_with("Scaling")) &&
          (name.ends_with("Pivot") || name.ends_with("Offset")));
}

std::vector<const FbxObject*> curves_in(const FbxObject& curve_node) {
  std::vector<const FbxObject*> curves;
  for (const FbxLink& link : curve_node.inputs) {
    if (link.object->kind() == "AnimationCurve") curves.push_back(link.object);
  }
  return curves;
}

class TakeReader {
 public:
  TakeReader(const FbxFile& file, Notes& notes) : file_(file), notes_(notes) {}

  std::optional<FbxTake> read(const FbxObject& stack) {
    std::vector<const FbxObject*> curve_nodes;
    std::size_t layer_count = 0;
    for (const FbxObject* layer : stack.inputs_of("AnimationLayer")) {
      const std::vector<const FbxObject*> own = layer->inputs_of("AnimationCurveNode");
      const auto has_curves = [](const FbxObject* node) { return !curves_in(*node).empty(); };
      if (layer->number("Mute", 0) != 0 || std::ranges::none_of(own, has_curves)) continue;
      if (layer_count++ == 0) curve_nodes = own;
    }
    if (layer_count == 0) return std::nullopt;
    take_ = {stack.name()};
    if (layer_count > 1) {
      notes_.push_back(fmt::format("the clip {} has {} layers, of which only the first is played",
                                   excerpt(take_.name), layer_count));
    }
    set_clock(stack, curve_nodes);
    for (const FbxObject* node : curve_nodes) {
      for (const FbxLink& target : node->outputs) add_track(*node, target);
    }
    return std::move(take_);
  }

 private:
  /// A take that does not say when it plays starts at its first key.
  void set_clock(const FbxObject& stack, const std::vector<const FbxObject*>& curve_nodes) {
    clock_ = {ticks_per_second_in(file_), stack.property("LocalStart").number(4)};
    const double stop = stack.property("LocalStop").number(4);
    if (stop > clock_.start) {
      take_.seconds = clock_.seconds_at(stop);
      return;
    }
    std::optional<double> first;
    for (const FbxObject* node : curve_nodes) {
      for (const FbxObject* curve : curves_in(*node)) {
        const std::vector<double> ticks = curve->element["KeyTime"].numbers();
        count_keys(1 + ticks.size());
        if (!ticks.empty()) first = std::min(ticks[0], first.value_or(ticks[0]));
      }
    }
    clock_.start = first.value_or(0);
  }

  /// A key of ved's stands for three, and a file may be looked through twice.
  void count_keys(std::size_t count) { require_key_count((key_count_ += count) / 6); }

  FbxCurve read_curve(const FbxObject& source) {
    FbxCurve curve(source.element, file_, clock_, take_.name);
    count_keys(1 + curve.times().size());
    return curve;
  }

  void add_track(const FbxObject& node, const FbxLink& target) {
    if (!is_played(target)) {
      const auto varies = [&](const FbxObject* curve) { return read_curve(*curve).varies(); };
      if (would_show(target) && std::ranges::any_of(curves_in(node), varies))
        note_once(notes_, fmt::format("the keys for {} are left out", excerpt(target.property)));
      return;
    }
    count_keys(1);
    FbxTrack track;
    track.fixed =
        target.object->vector(target.property, Vec3(target.property == fbx_scale ? 1 : 0));
    const bool is_single = target.property == fbx_morph_percent;
    for (int axis = 0; axis < (is_single ? 1 : 3); ++axis) {
      const std::string channel = fmt::format(
          "d|{}", is_single ? fbx_morph_percent : std::string_view("XYZ").substr(axis, 1));
      track.fixed[axis] = node.number(channel, track.fixed[axis]);
      const FbxObject* source = node.input_at(channel);
      if (source == nullptr) continue;
      const FbxCurve& curve = track.curves[axis] = read_curve(*source);
      note_what_differs(curve, source->element);
      track.times.insert(track.times.end(), curve.times().begin(), curve.times().end());
    }
    if (track.times.empty()) track.times = {0};
    track.times = sorted_unique(std::move(track.times));
    take_.tracks.emplace(std::pair(target.object, target.property), std::move(track));
  }

  void note_what_differs(const FbxCurve& curve, const FbxElement& element) {
    if (!curve.varies()) return;
    if (curve.is_approximate())
      note_once(notes_, "keys with tension, continuity, bias or velocity are played without those");
    // As text the type is a letter, and in binary it is that letter's code. C stands for constant.
    const auto goes_on = [&](std::string_view side) {
      const FbxElement& type = element[side]["Type"];
      return type && type.text() != "C" && type.integer() != 'C';
    };
    if ((goes_on("Pre-Extrapolation") && curve.times().front() > 0) ||
        (goes_on("Post-Extrapolation") && curve.times().back() < take_.seconds))
      note_once(notes_, "curves that repeat or go on beyond their keys hold their ends instead");
  }

  const FbxFile& file_;
  Notes& notes_;
  FbxTake take_;
  FbxClock clock_;
  std::size_t key_count_ = 0;
};

}  // namespace

Vec3 FbxTrack::at(double time) const {
  Vec3 value = fixed;
  for (int axis = 0; axis < 3; ++axis) {
    if (!curves[axis].times().empty()) value[axis] = curves[axis].at(time);
  }
  return value;
}

std::optional<std::pair<double, double>> FbxTrack::frames_around(double time) const {
  constexpr double longest_frame = 1.0 / 20;
  const auto next = std::ranges::upper_bound(times, time);
  if (next == times.begin() || next == times.end() || next[-1] == time ||
      *next - next[-1] > longest_frame ||
      std::ranges::any_of(curves, [&](const FbxCurve& curve) { return curve.steps_at(time); }))
    return std::nullopt;
  return std::pair(next[-1], *next);
}

const FbxTrack* FbxTake::track(const FbxObject& object, std::string_view property) const {
  const auto found = tracks.find({&object, property});
  return found == tracks.end() ? nullptr : &found->second;
}

std::vector<FbxTake> read_fbx_takes(const FbxObjects& objects, Notes& notes) {
  const std::vector<const FbxObject*> stacks = objects.all_of("AnimationStack");
  if (stacks.size() > max_clips)
    fail("the clips would pass the limit of {}", with_commas(max_clips));
  std::vector<FbxTake> takes;
  TakeReader reader(objects.file(), notes);
  for (const FbxObject* stack : stacks) {
    if (std::optional<FbxTake> take = reader.read(*stack)) takes.push_back(std::move(*take));
  }
  if (!takes.empty() && !objects.all_of("Constraint").empty())
    notes.emplace_back("constraints are left out, so bake them into the clips when you export");
  return takes;
}

}  // namespace ved::io
