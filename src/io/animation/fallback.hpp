#pragma once

#include <functional>

#include "ved/io/formats.hpp"

// Reading a file with as much of its animation as is of use.

namespace ved::io {

enum class Reading { still, animated };

/// What becomes of parents, pivots and clips if there is no key. A skeleton always stays.
enum class Keyless { dropped, kept };

/// A model whose animation is damaged or too large is still of use, so it comes with a note.
Loaded animated_or_still(const std::function<Loaded(Reading)>& read,
                         Keyless keyless = Keyless::dropped);

/// For a format of which ved reads only a part.
void drop_the_rest(Loaded& loaded);

}  // namespace ved::io
