#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "ved/base/image.hpp"
#include "ved/platform/system_fonts.hpp"

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace ved::gui {

/// All lengths are in pixels.
struct GlyphImage {
  Size size;
  std::vector<std::uint8_t> coverage;  ///< Row by row.
  int left = 0;                        ///< From the pen.
  int top = 0;                         ///< Above the baseline.
  float advance = 0;
};

/// Draws single letters, with the system's fonts where ours lack them. It opens nothing until a
/// letter needs it.
class GlyphRasterizer {
 public:
  /// `font` is the bytes of one of ved's fonts, and must outlive this. A letter that no font has is
  /// drawn as a question mark.
  GlyphImage draw(std::string_view font, float line_height, char32_t letter);

 private:
  struct Release {
    void operator()(FT_FaceRec_* face) const;
    void operator()(FT_LibraryRec_* library) const;
  };
  using OpenFace = std::unique_ptr<FT_FaceRec_, Release>;

  FT_FaceRec_* own_face(std::string_view font);
  FT_FaceRec_* system_face_with(char32_t letter);

  std::unique_ptr<FT_LibraryRec_, Release> library_;
  std::map<const char*, OpenFace> own_faces_;
  std::optional<std::vector<FontFace>> system_fonts_;
  std::vector<OpenFace> system_faces_;  ///< Of the first few of those. Null if one is unreadable.
};

}  // namespace ved::gui
