#pragma once

#include <functional>
#include <memory>
#include <typeinfo>
#include <vector>

#include "ved/model/dot_origin.hpp"

namespace ved {

/// How the dots of a new mesh get their values from those of others. The steps run in order.
struct LayerRecipe {
  static constexpr std::uint32_t itself = ~0U;

  struct Term {
    DotId dot;
    double share = 1;
  };

  /// `count` dots from `to` on become copies of those from `from` on. If it `mixes`, one dot
  /// becomes the mix of `count` terms, which start at `from`.
  struct Step {
    DotId to;
    std::uint32_t source = itself;
    std::uint32_t from = 0;
    std::uint32_t count = 1;
    bool mixes = false;
  };

  void copy(DotId to, std::uint32_t source, DotId from, std::size_t count = 1);
  void mix(DotId to, std::uint32_t source, const DotOrigin& origin);

  std::vector<Step> steps;
  std::vector<Term> terms;
};

using VectorMap = std::function<Vec3(const Vec3&)>;

/// What `DotLayers` needs of a layer, whatever it holds. `Layer` is the only kind.
class AnyLayer {
 public:
  /// Makes a layer from an older one, which may be missing.
  struct Delta {
    const std::type_info* kind = nullptr;
    std::function<std::unique_ptr<AnyLayer>(const AnyLayer* old)> apply;
    std::size_t bytes = 0;
  };

  virtual ~AnyLayer() = default;
  virtual std::unique_ptr<AnyLayer> clone() const = 0;
  virtual std::unique_ptr<AnyLayer> blank() const = 0;
  virtual bool empty() const = 0;
  virtual void seal() = 0;

  // The other layers here are of this one's kind, or missing.
  virtual bool equals(const AnyLayer& other) const = 0;
  virtual bool fits(std::size_t dot_count, const AnyLayer* known_to_fit) const = 0;
  virtual Delta delta_from(const AnyLayer* old) const = 0;
  virtual void follow(const LayerRecipe& recipe, std::span<const AnyLayer* const> sources,
                      std::size_t dot_count) = 0;

  virtual void map_vectors(std::span<const DotId> dots, const VectorMap& map) = 0;
  virtual bool stay_within(const DotOrigin& one, const DotOrigin& other, const Vec3& gap,
                           double distance) const = 0;
};

/// All that a mesh's dots carry besides their places, such as the offsets of shape keys. Tools only
/// say where their dots come from, and each layer's own rules do the rest: see `Layer`.
class DotLayers {
 public:
  /// What turns some layers into others, in memory that follows the difference.
  class Delta {
   public:
    Delta(const DotLayers& from, const DotLayers& to);
    DotLayers apply(const DotLayers& from) const;
    std::size_t bytes() const;

   private:
    std::vector<AnyLayer::Delta> layers_;
  };

  DotLayers() = default;
  DotLayers(const DotLayers& other);
  DotLayers(DotLayers&&) = default;
  DotLayers& operator=(const DotLayers& other) { return *this = DotLayers(other); }
  DotLayers& operator=(DotLayers&&) = default;

  /// An empty one if there is none of that kind.
  template <class Kind>
  const Kind& get() const {
    static const Kind none;
    const AnyLayer* found = find(typeid(Kind));
    return found != nullptr ? static_cast<const Kind&>(*found) : none;
  }

  template <class Kind>
  Kind& edit() {
    AnyLayer* found = find(typeid(Kind));
    return static_cast<Kind&>(found != nullptr ? *found
                                               : *layers_.emplace_back(std::make_unique<Kind>()));
  }

  bool empty() const;

  /// Only the kinds of layer that `other` has none of.
  DotLayers missing_from(const DotLayers& other) const;

  /// Gains the layers of the sources, and has `dot_count` values in each. A dot that no step names
  /// keeps its values, or else gets the default. A few steps cost little, however many dots there
  /// are.
  void follow(const LayerRecipe& recipe, std::span<const DotLayers> sources, std::size_t dot_count);

  /// For dots that are turned, scaled or reflected: does the same to the directions that they
  /// carry.
  void map_vectors(std::span<const DotId> dots, const VectorMap& map);

  /// Whether two places, `gap` apart at rest, stay within `distance` of each other whatever their
  /// values do to them. Only then may they be merged.
  bool stay_within(const DotOrigin& one, const DotOrigin& other, const Vec3& gap,
                   double distance) const;

  /// Whether there is a value for each dot. It reads only what differs from `known_to_fit`.
  bool fits(std::size_t dot_count, const DotLayers& known_to_fit) const;

  /// Promises that nothing more is written through what `edit` has handed out: see `SharedList`.
  void seal();

  bool operator==(const DotLayers& other) const;

 private:
  AnyLayer* find(const std::type_info& kind) const;

  std::vector<std::unique_ptr<AnyLayer>> layers_;
};

}  // namespace ved
