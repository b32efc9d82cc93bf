#pragma once

#include "ved/base/array_delta.hpp"
#include "ved/base/shared_list.hpp"
#include "ved/model/dot_layers.hpp"

namespace ved {

/// One kind of thing that dots carry, in any number of channels with a value for each dot. A new
/// kind needs only its rules:
///
///     struct Rules {
///       using Value = ...;  // A dot that comes from nowhere gets `Value{}`.
///       /// The value of a dot that comes from several. `term(i)` gives a value and its share.
///       static Value mix(std::size_t count, const auto& term);
///       /// How far apart two dots with these values can get, if they are `gap` apart at rest.
///       static double separation(const Value& one, const Value& other, const Vec3& gap);
///       /// The value after `map` has been applied to any directions in it.
///       static Value mapped(const Value& value, const VectorMap& map);
///     };
template <class Rules>
class Layer final : public AnyLayer {
 public:
  using Value = typename Rules::Value;
  using Channel = SharedArray<Value>;

  SharedList<Channel> channels;

  std::unique_ptr<AnyLayer> clone() const override { return std::make_unique<Layer>(*this); }
  std::unique_ptr<AnyLayer> blank() const override { return std::make_unique<Layer>(); }
  bool empty() const override { return channels.empty(); }
  void seal() override { channels.seal(); }
  bool equals(const AnyLayer& other) const override { return channels == channels_of(&other); }

  bool fits(std::size_t dot_count, const AnyLayer* known_to_fit) const override {
    return std::ranges::all_of(
        channels.apart_from(channels_of(known_to_fit)),
        [&](std::size_t number) { return channels[number].size() == dot_count; });
  }

  Delta delta_from(const AnyLayer* old) const override {
    const SharedList<Channel>& before = channels_of(old);
    const std::vector<std::size_t> replaced = before.apart_from(channels);
    std::vector<ChannelDelta> changes;
    std::size_t bytes = 0;
    for (const std::size_t number : channels.apart_from(before)) {
      // A channel may be an old one under a lower number, after others have gone.
      const auto moved =
          std::find_if(std::ranges::lower_bound(replaced, number), replaced.end(),
                       [&](std::size_t other) { return before[other].same_as(channels[number]); });
      const std::size_t from = moved == replaced.end() ? number : *moved;
      changes.push_back({number, from, {channel_or_none(before, from), channels[number]}});
      bytes += sizeof(ChannelDelta) + changes.back().values.bytes();
    }
    const auto apply = [changes = std::move(changes),
                        count = channels.size()](const AnyLayer* from) {
      auto layer = std::make_unique<Layer>();
      layer->channels = channels_of(from);
      layer->channels.resize(count);
      for (const auto& [number, source, values] : changes)
        layer->channels[number] = values.apply(channel_or_none(channels_of(from), source));
      layer->seal();
      return layer;
    };
    return {&typeid(Layer), apply, bytes};
  }

  void follow(const LayerRecipe& recipe, std::span<const AnyLayer* const> sources,
              std::size_t dot_count) override {
    Runs written;
    for (const LayerRecipe::Step& step : recipe.steps)
      add_run(written, {step.to, step.to + (step.mixes ? 1 : step.count)});
    std::size_t count = channels.size();
    for (const AnyLayer* source : sources) count = std::max(count, channels_of(source).size());
    channels.resize(count);
    for (std::size_t number = 0; number < count; ++number) {
      const std::span<Value> values = channels[number].edit_runs(written, dot_count);
      for (const LayerRecipe::Step& step : recipe.steps) {
        std::span<const Value> from = values;
        if (step.source != LayerRecipe::itself) {
          const SharedList<Channel>& source = channels_of(sources[step.source]);
          if (number >= source.size()) continue;
          from = source[number].span();
        }
        // One by one, as a copy may be of one that this step has just made.
        for (std::size_t i = 0; !step.mixes && i < step.count; ++i)
          values[step.to + i] = from[step.from + i];
        if (!step.mixes) continue;
        values[step.to] = Rules::mix(step.count, [&](std::size_t i) {
          return std::pair(from[recipe.terms[step.from + i].dot],
                           recipe.terms[step.from + i].share);
        });
      }
    }
    seal();
  }

  void map_vectors(std::span<const DotId> dots, const VectorMap& map) override {
    for (Channel& channel : channels) {
      const std::span<Value> values = channel.edit_only(dots);
      for (const DotId dot : dots) values[dot] = Rules::mapped(values[dot], map);
    }
    seal();
  }

  bool stay_within(const DotOrigin& one, const DotOrigin& other, const Vec3& gap,
                   double distance) const override {
    return std::ranges::all_of(channels, [&](const Channel& channel) {
      const auto value_at = [&](const DotOrigin& place) {
        return Rules::mix(place.size(), [&](std::size_t i) {
          return std::pair(channel[place.dot(i)], place.share(i));
        });
      };
      return Rules::separation(value_at(one), value_at(other), gap) <= distance;
    });
  }

 private:
  struct ChannelDelta {
    std::size_t number;
    std::size_t from;  ///< Among the old channels. Past their end for none.
    ArrayDelta<Value> values;
  };

  static const SharedList<Channel>& channels_of(const AnyLayer* layer) {
    static const SharedList<Channel> none;
    return layer != nullptr ? static_cast<const Layer*>(layer)->channels : none;
  }

  static Channel channel_or_none(const SharedList<Channel>& all, std::size_t number) {
    return number < all.size() ? all[number] : Channel();
  }
};

}  // namespace ved
