#pragma once

#include "target/starter/starter_layout.hpp"

namespace ved {

/// Tells the grounds and hills among a layout's models from the props.
void assign_roles(std::span<StarterModel> models, const StarterLayout& layout,
                  const Progress* progress);

}  // namespace ved
