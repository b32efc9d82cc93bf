#pragma once

#include "ved/base/asset.hpp"

namespace ved {

std::span<const Asset> target_assets();
std::span<const Asset> template_assets();

}  // namespace ved
