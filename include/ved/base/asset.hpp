#pragma once

#include <span>
#include <string_view>

namespace ved {

/// A file compiled into the program by `ved_embed` (cmake/embed.cmake).
struct Asset {
  std::string_view name;  ///< File name with its extension.
  std::string_view bytes;

  std::string_view stem() const { return name.substr(0, name.rfind('.')); }
};

}  // namespace ved
