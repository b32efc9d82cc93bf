#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <hb-ft.h>

#include "io/drawing/text_runs.hpp"
#include "ved/base/asset.hpp"
#include "ved/base/text.hpp"
#include "ved/io/drawings.hpp"

// HarfBuzz chooses and places the glyphs, and FreeType gives their outlines. Both work in the
// font's own units.

namespace ved {

std::span<const Asset> lettering_assets();

namespace {

template <class Handle, auto release>
using FontHandle = std::unique_ptr<Handle, decltype([](Handle* handle) { release(handle); })>;

struct PlacedGlyph {
  unsigned id = 0;
  Vec2 at{0};
};

struct TextLine {
  std::vector<PlacedGlyph> glyphs;
  double width = 0;
};

/// The steps of a glyph's outline. They are only noted, since nothing may throw through FreeType.
struct GlyphSteps {
  struct Step {
    bool moves = false;
    std::vector<Vec2> points;
  };

  template <bool moves, class... Points>
  static int note(const Points*... points, void* self) {
    static_cast<GlyphSteps*>(self)->steps.push_back({moves, {Vec2(points->x, points->y)...}});
    return 0;
  }

  void draw(ops::Pen& pen, const Vec2& at) const {
    for (const auto& [moves, points] : steps) {
      if (moves) {
        pen.move_to(at + points[0]);
      } else if (points.size() == 1) {
        pen.line_to(at + points[0]);
      } else if (points.size() == 2) {
        pen.quadratic_to(at + points[0], at + points[1]);
      } else {
        pen.cubic_to(at + points[0], at + points[1], at + points[2]);
      }
    }
  }

  std::vector<Step> steps;
};

class Typeface {
 public:
  explicit Typeface(std::string_view file) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                           static_cast<FT_Long>(file.size()), 0, &face) == 0)
      face_.reset(face);
    if (!face_ || !FT_IS_SFNT(face)) fail("the font is damaged, or not TrueType or OpenType");
    if (!FT_IS_SCALABLE(face)) fail("the font has only pictures, and no outlines");
    const FontHandle<hb_face_t, hb_face_destroy> tables(hb_ft_face_create_referenced(face));
    shaper_.reset(hb_font_create(tables.get()));
  }

  double capital_height() const {
    hb_codepoint_t glyph = 0;
    hb_glyph_extents_t extents{};
    const bool measured = hb_font_get_nominal_glyph(shaper_.get(), 'H', &glyph) != 0 &&
                          hb_font_get_glyph_extents(shaper_.get(), glyph, &extents) != 0;
    return measured && extents.y_bearing > 0 ? extents.y_bearing : 0.7 * face_->units_per_EM;
  }

  double line_height() const { return face_->height; }

  TextLine shape(std::string_view text, double spacing) const {
    const std::vector<hb_glyph_info_t> letters = letters_of(text);
    std::vector<std::uint32_t> codes;
    codes.reserve(letters.size());
    for (const hb_glyph_info_t& letter : letters) codes.push_back(letter.codepoint);

    TextLine line;
    for (const io::TextRun& run : io::runs_from_left(codes)) {
      const FontHandle<hb_buffer_t, hb_buffer_destroy> owner(hb_buffer_create());
      hb_buffer_t* buffer = owner.get();
      hb_buffer_add_codepoints(buffer, codes.data(), static_cast<int>(codes.size()), run.first,
                               static_cast<int>(run.count));
      // Without a language of its own, it would take the user's, and results would differ.
      hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
      hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
      hb_buffer_set_direction(buffer, run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
      hb_buffer_guess_segment_properties(buffer);
      hb_shape(shaper_.get(), buffer, nullptr, 0);
      const hb_glyph_position_t* position = hb_buffer_get_glyph_positions(buffer, nullptr);
      for (const hb_glyph_info_t& glyph : contents(buffer)) {
        if (glyph.codepoint == 0) refuse_letter(text, letters, glyph.cluster);
        if (position->x_advance != 0 && !line.glyphs.empty()) line.width += spacing;
        line.glyphs.push_back(
            {glyph.codepoint, Vec2(line.width + position->x_offset, position->y_offset)});
        line.width += position++->x_advance;
      }
    }
    return line;
  }

  GlyphSteps outline_of(unsigned glyph) const {
    constexpr FT_Outline_Funcs noting{GlyphSteps::note<true, FT_Vector>,
                                      GlyphSteps::note<false, FT_Vector>,
                                      GlyphSteps::note<false, FT_Vector, FT_Vector>,
                                      GlyphSteps::note<false, FT_Vector, FT_Vector, FT_Vector>,
                                      0,
                                      0};
    GlyphSteps steps;
    if (FT_Load_Glyph(face_.get(), glyph, FT_LOAD_NO_SCALE) != 0 ||
        FT_Outline_Decompose(&face_->glyph->outline, &noting, &steps) != 0)
      fail("the font's glyph {} is damaged", glyph);
    return steps;
  }

 private:
  static std::vector<hb_glyph_info_t> contents(hb_buffer_t* buffer) {
    unsigned count = 0;
    const hb_glyph_info_t* first = hb_buffer_get_glyph_infos(buffer, &count);
    return {first, first + count};
  }

  /// A letter's cluster is where it starts in the text.
  static std::vector<hb_glyph_info_t> letters_of(std::string_view text) {
    constexpr hb_codepoint_t malformed = 0x110000;
    const FontHandle<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    hb_buffer_set_replacement_codepoint(buffer.get(), malformed);
    hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), 0, -1);
    std::vector<hb_glyph_info_t> letters = contents(buffer.get());
    if (std::ranges::count(letters, malformed, &hb_glyph_info_t::codepoint) > 0)
      fail("the text is not UTF-8");
    return letters;
  }

  [[noreturn]] static void refuse_letter(std::string_view text,
                                         const std::vector<hb_glyph_info_t>& letters,
                                         std::size_t number) {
    const std::size_t start = letters[number].cluster;
    const std::size_t end =
        number + 1 == letters.size() ? text.size() : letters[number + 1].cluster;
    fail("the font has no '{}' (U+{:04X})", text.substr(start, end - start),
         letters[number].codepoint);
  }

  FontHandle<FT_LibraryRec_, FT_Done_FreeType> library_;
  FontHandle<FT_FaceRec_, FT_Done_Face> face_;
  FontHandle<hb_font_t, hb_font_destroy> shaper_;
};

}  // namespace

std::string_view embedded_font() { return lettering_assets()[0].bytes; }

ops::Drawing typeset(std::string_view text, std::string_view font_file, const TextLayout& layout) {
  if (text.size() > max_text_bytes)
    fail("a text can have at most {}", counted(max_text_bytes, "byte"));
  const Typeface typeface(font_file);
  const double capital = typeface.capital_height();
  ops::Drawing drawing{.nominal_height = capital};
  std::size_t curves = 0;
  double baseline = 0;
  for (std::string_view letters : split(text, '\n')) {
    if (letters.ends_with('\r')) letters.remove_suffix(1);
    const TextLine line =
        letters.empty() ? TextLine() : typeface.shape(letters, layout.spacing * capital);
    const Vec2 start(-line.width * static_cast<int>(layout.alignment) / 2, baseline);
    for (const PlacedGlyph& glyph : line.glyphs) {
      ops::Pen pen;
      typeface.outline_of(glyph.id).draw(pen, start + glyph.at);
      ops::require_drawing_curves(curves += pen.curve_count());
      if (pen.curve_count() > 0) drawing.figures.push_back({pen.contours()});
    }
    baseline -= typeface.line_height();
  }
  if (drawing.figures.empty()) fail("the text has no visible letters");
  return drawing;
}

}  // namespace ved
