#include "gui/backend/glyph_rasterizer.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <cmath>

namespace ved::gui {
namespace {

std::optional<GlyphImage> rasterized(FT_Face face, float em, char32_t letter) {
  // Dear ImGui does not hint the other letters either.
  constexpr FT_Int32 flags = FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;
  if (face == nullptr || FT_Set_Char_Size(face, 0, std::lround(em * 64), 72, 72) != 0 ||
      FT_Load_Char(face, letter, flags) != 0)
    return std::nullopt;
  const FT_GlyphSlotRec& slot = *face->glyph;
  GlyphImage glyph{
      .size = {static_cast<int>(slot.bitmap.width), static_cast<int>(slot.bitmap.rows)},
      .left = slot.bitmap_left,
      .top = slot.bitmap_top,
      .advance = std::round(slot.advance.x / 64.0F)};
  for (int y = 0; y < glyph.size.height; ++y) {
    const unsigned char* row = slot.bitmap.buffer + y * slot.bitmap.pitch;
    glyph.coverage.insert(glyph.coverage.end(), row, row + glyph.size.width);
  }
  return glyph;
}

}  // namespace

void GlyphRasterizer::Release::operator()(FT_Face face) const { FT_Done_Face(face); }
void GlyphRasterizer::Release::operator()(FT_Library library) const { FT_Done_FreeType(library); }

GlyphImage GlyphRasterizer::draw(std::string_view font, float line_height, char32_t letter) {
  FT_Face own = own_face(font);
  const float em = line_height * own->units_per_EM / (own->ascender - own->descender);
  FT_Face face = FT_Get_Char_Index(own, letter) != 0 ? own : system_face_with(letter);
  if (std::optional<GlyphImage> glyph = rasterized(face, em, letter)) return std::move(*glyph);
  return rasterized(own, em, '?').value_or(GlyphImage());
}

FT_Face GlyphRasterizer::own_face(std::string_view font) {
  if (!library_) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
  }
  OpenFace& kept = own_faces_[font.data()];
  if (!kept) {
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(font.data()),
                           static_cast<FT_Long>(font.size()), 0, &face) != 0)
      throw std::bad_alloc();
    kept.reset(face);
  }
  return kept.get();
}

/// FreeType maps the files, so a large font costs only the pages that are read.
FT_Face GlyphRasterizer::system_face_with(char32_t letter) {
  if (!system_fonts_) system_fonts_ = fallback_fonts();
  std::size_t rank = 0;
  for (const FontFace& font : *system_fonts_) {
    if (rank == system_faces_.size()) {
      FT_Face opened = nullptr;
      FT_New_Face(library_.get(), font.path.string().c_str(), font.index, &opened);
      system_faces_.emplace_back(opened);
    }
    FT_Face face = system_faces_[rank++].get();
    if (face != nullptr && FT_IS_SCALABLE(face) && FT_Get_Char_Index(face, letter) != 0)
      return face;
  }
  return nullptr;
}

}  // namespace ved::gui
