#include "gui/backend/fallback_glyphs.hpp"

#include <array>
#include <cmath>
#include <set>
#include <tuple>

#include "gui/backend/bitmaps.hpp"

namespace ved::gui {

#if IMGUI_VERSION_NUM >= 19200

// It asks each source of a font in turn for a letter that it has not drawn yet. Ours is the last.

void FallbackGlyphs::extend_last_font(std::string_view file, float size) {
  static const ImFontLoader loader = [] {
    ImFontLoader made;
    made.Name = "fallback";
    // 1.92.0 lacks the last parameter, which asks for nothing but the advance.
    made.FontBakedLoadGlyph = [](ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked,
                                 void* /*data*/, ImWchar letter, ImFontGlyph* glyph,
                                 auto... advance) {
      // It makes its own tab, if no source has one.
      if (letter == '\t') return false;
      const Font& font = *static_cast<const Font*>(source->FontLoaderData);
      const float density = baked->RasterizerDensity;
      const GlyphImage image = font.rasterizer->draw(font.file, baked->Size * density, letter);
      if (float* const only_advance = std::array<float*, 1>{advance...}[0]) {
        *only_advance = image.advance / density;
        return true;
      }
      glyph->Codepoint = letter;
      glyph->AdvanceX = image.advance / density;
      if (image.coverage.empty()) return true;
      glyph->PackId = ImFontAtlasPackAddRect(atlas, image.size.width, image.size.height);
      if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
      glyph->Visible = true;
      glyph->X0 = image.left / density;
      glyph->Y0 = std::round(baked->Ascent) - image.top / density;
      glyph->X1 = glyph->X0 + image.size.width / density;
      glyph->Y1 = glyph->Y0 + image.size.height / density;
      ImFontAtlasBakedSetFontGlyphBitmap(
          atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
          image.coverage.data(), ImTextureFormat_Alpha8, image.size.width);
      return true;
    };
    return made;
  }();
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  fonts_.resize(atlas.Fonts.Size);
  fonts_.back() = {file, size, &rasterizer_};
  ImFontConfig source;
  source.MergeMode = true;
  source.FontLoader = &loader;
  source.FontLoaderData = &fonts_.back();
  atlas.AddFont(&source);
}

void FallbackGlyphs::add_to_atlas() {}
bool FallbackGlyphs::find_missing() { return false; }
bool frame_lacks_glyphs() { return false; }

#else

// It draws one and the same glyph for every letter that a font lacks, and tells nobody. So that
// glyph is a marker, whose texture coordinates are off the texture and name the font:
//
//   frame 1   shows markers. Their font then gets a marker of its own for each letter that it
//   lacks. frame 2   shows those, which name the letters too. The atlas is built again with these
//   letters.
//
// Markers for all letters take megabytes, which is why a font has them for only one frame.

namespace {

/// Past this, a font forgets its letters, and learns those that still show again.
constexpr std::size_t most_fallback_letters = 4096;

/// It keeps a letter that is drawn between pixels from showing the edge of its neighbor.
constexpr int glyph_margin = 1;

struct Marker {
  int font = 0;
  ImWchar letter = 0;  ///< 0 if it stands for any.

  bool operator<(const Marker& other) const {
    return std::tie(font, letter) < std::tie(other.font, other.letter);
  }
};

ImFontGlyph as_marker(ImFontGlyph glyph, const Marker& marker) {
  glyph.Codepoint = marker.letter;
  glyph.U0 = glyph.U1 = -1.0F - marker.font;
  glyph.V0 = glyph.V1 = marker.letter;
  return glyph;
}

std::set<Marker> markers_in_last_frame() {
  std::set<Marker> markers;
  const ImDrawData* frame = ImGui::GetDrawData();
  for (int i = 0; frame != nullptr && i < frame->CmdListsCount; ++i) {
    for (const ImDrawVert& corner : frame->CmdLists[i]->VtxBuffer) {
      if (corner.uv.x <= -1)
        markers.insert({static_cast<int>(-1 - corner.uv.x), static_cast<ImWchar>(corner.uv.y)});
    }
  }
  return markers;
}

void mark_each_missing_letter(ImFont& font, int number) {
  const ImFontGlyph shape = *font.FallbackGlyph;
  for (unsigned code = 1; code <= 0xffff; ++code) {
    const auto letter = static_cast<ImWchar>(code);
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (!is_surrogate && font.FindGlyphNoFallback(letter) == nullptr)
      font.Glyphs.push_back(as_marker(shape, {number, letter}));
  }
  font.BuildLookupTable();
}

void add_glyph(ImFont& font, ImWchar letter, const GlyphImage& glyph, int atlas_rectangle) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const ImFontAtlasCustomRect* place = atlas.GetCustomRectByIndex(atlas_rectangle);
  Image& texture = Bitmaps::current().fonts[0]->image;
  auto coverage = glyph.coverage.begin();
  for (int y = 0; y < glyph.size.height; ++y) {
    const int row = (place->Y + glyph_margin + y) * texture.size.width + place->X + glyph_margin;
    for (int x = 0; x < glyph.size.width; ++x)
      texture.pixels[row + x] = IM_COL32(255, 255, 255, *coverage++);
  }
  ImRect uv;
  atlas.CalcCustomRectUV(place, &uv.Min, &uv.Max);
  const float left = glyph.left - glyph_margin;
  const float top = std::round(font.Ascent) - glyph.top - glyph_margin;
  font.AddGlyph(nullptr, letter, left, top, left + place->Width, top + place->Height, uv.Min.x,
                uv.Min.y, uv.Max.x, uv.Max.y, glyph.advance);
}

}  // namespace

void FallbackGlyphs::extend_last_font(std::string_view file, float size) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const std::size_t count = atlas.Fonts.Size;
  if (fonts_.size() < count) fonts_.resize(count);
  Font& font = fonts_[count - 1];
  if (font.size != size) font = {file, size};
  for (auto& [code, letter] : font.letters) {
    const Size extent = letter.image.size;
    letter.atlas_rectangle = atlas.AddCustomRectRegular(extent.width + 2 * glyph_margin,
                                                        extent.height + 2 * glyph_margin);
  }
}

void FallbackGlyphs::add_to_atlas() {
  probing_ = false;
  for (int number = 0; number < std::ssize(fonts_); ++number) {
    Font& font = fonts_[number];
    ImFont& loaded = *ImGui::GetIO().Fonts->Fonts[number];
    for (const auto& [code, letter] : font.letters)
      add_glyph(loaded, code, letter.image, letter.atlas_rectangle);
    loaded.BuildLookupTable();
    // No marker can name it.
    loaded.AddRemapChar(0, '?');
    font.marker = as_marker(*loaded.FindGlyph('?'), {number});
    loaded.FallbackGlyph = &font.marker;
  }
}

bool FallbackGlyphs::find_missing() {
  const bool probed = probing_;
  for (Font& font : fonts_) {
    if (probed && font.letters.size() > most_fallback_letters) font.letters.clear();
  }
  for (const Marker& marker : markers_in_last_frame()) {
    Font& font = fonts_.at(marker.font);
    if (marker.letter != 0) {
      font.letters[marker.letter] = {rasterizer_.draw(font.file, font.size, marker.letter)};
    } else if (!probed) {
      mark_each_missing_letter(*ImGui::GetIO().Fonts->Fonts[marker.font], marker.font);
      probing_ = true;
    }
  }
  return probed;
}

bool frame_lacks_glyphs() { return !markers_in_last_frame().empty(); }

#endif

}  // namespace ved::gui
