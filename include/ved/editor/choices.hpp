#pragma once

#include <array>
#include <string_view>

namespace ved {

// Choices that commands take, and that mouse tools pass to them.

enum class Pivot { center, cursor, origin, each };
inline constexpr std::array<std::string_view, 4> pivot_names{"center", "cursor", "origin", "each"};

/// How elements go together with the selection.
enum class Combine { replace, add, remove, toggle };
inline constexpr std::array<std::string_view, 4> combine_names{"replace", "add", "remove",
                                                               "toggle"};

}  // namespace ved
