#include "ved/platform/system_fonts.hpp"

#include <dlfcn.h>
#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>

#include "platform/font_list.hpp"

// Fontconfig is loaded when it is first needed, so that ved starts without it.
#define VED_FONTCONFIG(function) \
  reinterpret_cast<decltype(&(function))>(dlsym(fontconfig(), #function))

namespace ved {
namespace {

/// Null if the system has none. Once loaded, it stays.
void* fontconfig() { return dlopen("libfontconfig.so.1", RTLD_LAZY); }

struct FontconfigRelease {
  void operator()(FcConfig* config) const { VED_FONTCONFIG(FcConfigDestroy)(config); }
  void operator()(FcPattern* pattern) const { VED_FONTCONFIG(FcPatternDestroy)(pattern); }
  void operator()(FcFontSet* fonts) const { VED_FONTCONFIG(FcFontSetDestroy)(fonts); }
};
using FontConfig = std::unique_ptr<FcConfig, FontconfigRelease>;
using FontPattern = std::unique_ptr<FcPattern, FontconfigRelease>;
using FontSet = std::unique_ptr<FcFontSet, FontconfigRelease>;

/// Null without Fontconfig. Its own default would stay in memory, and miss fonts installed later.
FontConfig load_font_config() {
  return FontConfig(fontconfig() != nullptr ? VED_FONTCONFIG(FcInitLoadConfigAndFonts)() : nullptr);
}

FontPattern font_pattern(const char* text) {
  return FontPattern(VED_FONTCONFIG(FcNameParse)(reinterpret_cast<const FcChar8*>(text)));
}

std::span<FcPattern*> fonts_in(const FontSet& set) {
  return set ? std::span(set->fonts, set->nfont) : std::span<FcPattern*>();
}

std::string font_property(const FcPattern* font, const char* property) {
  FcChar8* text = nullptr;
  VED_FONTCONFIG(FcPatternGetString)(font, property, 0, &text);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

}  // namespace

std::vector<InstalledFont> installed_fonts() {
  const FontConfig config = load_font_config();
  if (!config) return {};
  const FontPattern wanted = font_pattern(":outline=true:index=0");
  const FontSet set(VED_FONTCONFIG(FcFontList)(config.get(), wanted.get(), nullptr));
  std::vector<InstalledFont> fonts;
  for (const FcPattern* font : fonts_in(set)) {
    const Path file = font_property(font, FC_FILE);
    const std::string style = font_property(font, FC_STYLE);
    // A variable font is also listed as a whole, without a style.
    if (is_font_file(file) && !style.empty())
      fonts.push_back({font_property(font, FC_FAMILY) + ' ' + style, file});
  }
  return sorted_without_repeats(std::move(fonts));
}

std::vector<FontFace> fallback_fonts() {
  const FontConfig config = load_font_config();
  if (!config) return {};
  const FontPattern wanted = font_pattern("sans\\-serif:outline=true");
  VED_FONTCONFIG(FcConfigSubstitute)(config.get(), wanted.get(), FcMatchPattern);
  VED_FONTCONFIG(FcDefaultSubstitute)(wanted.get());
  // Trimming leaves out each font that has no letters beyond those of the fonts before it.
  FcResult result{};
  const FontSet set(
      VED_FONTCONFIG(FcFontSort)(config.get(), wanted.get(), /*trim=*/FcTrue, nullptr, &result));
  std::vector<FontFace> faces;
  for (const FcPattern* font : fonts_in(set)) {
    FontFace& face = faces.emplace_back(FontFace{font_property(font, FC_FILE)});
    VED_FONTCONFIG(FcPatternGetInteger)(font, FC_INDEX, 0, &face.index);
  }
  return faces;
}

}  // namespace ved
