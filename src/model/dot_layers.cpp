#include "ved/model/dot_layers.hpp"

#include <algorithm>

namespace ved {
namespace {

const std::type_info& kind_of(const AnyLayer& layer) { return typeid(layer); }

}  // namespace

void LayerRecipe::copy(DotId to, std::uint32_t source, DotId from, std::size_t count) {
  Step* last = steps.empty() ? nullptr : &steps.back();
  if (last != nullptr && !last->mixes && last->source == source && last->to + last->count == to &&
      last->from + last->count == from) {
    last->count += count;
  } else if (count > 0) {
    steps.push_back({to, source, from, static_cast<std::uint32_t>(count)});
  }
}

void LayerRecipe::mix(DotId to, std::uint32_t source, const DotOrigin& origin) {
  if (origin.size() == 1) return copy(to, source, origin.dot(0));
  steps.push_back({to, source, static_cast<std::uint32_t>(terms.size()),
                   static_cast<std::uint32_t>(origin.size()), true});
  for (std::size_t i = 0; i < origin.size(); ++i) terms.push_back({origin.dot(i), origin.share(i)});
}

DotLayers::Delta::Delta(const DotLayers& from, const DotLayers& to) {
  for (const auto& layer : to.layers_) {
    if (!layer->empty()) layers_.push_back(layer->delta_from(from.find(kind_of(*layer))));
  }
}

DotLayers DotLayers::Delta::apply(const DotLayers& from) const {
  DotLayers result;
  for (const AnyLayer::Delta& layer : layers_)
    result.layers_.push_back(layer.apply(from.find(*layer.kind)));
  return result;
}

std::size_t DotLayers::Delta::bytes() const {
  std::size_t sum = 0;
  for (const AnyLayer::Delta& layer : layers_) sum += sizeof layer + layer.bytes;
  return sum;
}

DotLayers::DotLayers(const DotLayers& other) {
  for (const auto& layer : other.layers_) {
    if (!layer->empty()) layers_.push_back(layer->clone());
  }
}

AnyLayer* DotLayers::find(const std::type_info& kind) const {
  const auto found =
      std::ranges::find_if(layers_, [&](const auto& layer) { return kind_of(*layer) == kind; });
  return found == layers_.end() ? nullptr : found->get();
}

bool DotLayers::empty() const {
  return std::ranges::all_of(layers_, [](const auto& layer) { return layer->empty(); });
}

DotLayers DotLayers::missing_from(const DotLayers& other) const {
  DotLayers missing = *this;
  std::erase_if(missing.layers_, [&](const auto& layer) {
    const AnyLayer* own = other.find(kind_of(*layer));
    return own != nullptr && !own->empty();
  });
  return missing;
}

void DotLayers::follow(const LayerRecipe& recipe, std::span<const DotLayers> sources,
                       std::size_t dot_count) {
  for (const DotLayers& source : sources) {
    for (const auto& layer : source.layers_) {
      if (find(kind_of(*layer)) == nullptr) layers_.push_back(layer->blank());
    }
  }
  std::vector<const AnyLayer*> of_one_kind(sources.size());
  for (const auto& layer : layers_) {
    for (std::size_t i = 0; i < sources.size(); ++i)
      of_one_kind[i] = sources[i].find(kind_of(*layer));
    layer->follow(recipe, of_one_kind, dot_count);
  }
}

void DotLayers::map_vectors(std::span<const DotId> dots, const VectorMap& map) {
  for (const auto& layer : layers_) layer->map_vectors(dots, map);
}

bool DotLayers::stay_within(const DotOrigin& one, const DotOrigin& other, const Vec3& gap,
                            double distance) const {
  return std::ranges::all_of(
      layers_, [&](const auto& layer) { return layer->stay_within(one, other, gap, distance); });
}

bool DotLayers::fits(std::size_t dot_count, const DotLayers& known_to_fit) const {
  return std::ranges::all_of(layers_, [&](const auto& layer) {
    return layer->fits(dot_count, known_to_fit.find(kind_of(*layer)));
  });
}

void DotLayers::seal() {
  for (const auto& layer : layers_) layer->seal();
}

bool DotLayers::operator==(const DotLayers& other) const {
  const auto is_here = [&](const auto& layer) {
    const AnyLayer* own = find(kind_of(*layer));
    return own != nullptr ? own->equals(*layer) : layer->empty();
  };
  const auto is_there = [&](const auto& layer) {
    return layer->empty() || other.find(kind_of(*layer)) != nullptr;
  };
  return std::ranges::all_of(other.layers_, is_here) && std::ranges::all_of(layers_, is_there);
}

}  // namespace ved
