#pragma once

#include <functional>

#include "io/animation/binding.hpp"
#include "ved/io/formats.hpp"

namespace ved::io {

/// Gives the objects, which stand at rest and have a binding each, the clips, parents, pivots, keys
/// and shapes that make them move as the nodes do. It may split objects, and add empty ones.
void rig_objects(Loaded& loaded, std::span<const Binding> bindings, const NodeAnimation& animation,
                 Progress* progress);

enum class Reading { still, animated };

/// What becomes of parents, pivots and clips if there is no key.
enum class Keyless { dropped, kept };

/// A model whose animation is damaged or too large is still of use, so it comes with a note.
Loaded animated_or_still(const std::function<Loaded(Reading)>& read,
                         Keyless keyless = Keyless::dropped);

/// For a format of which ved reads only a part.
void drop_the_rest(Loaded& loaded);

}  // namespace ved::io
