#pragma once

#include "ved/picture/picture.hpp"
#include "ved/workbench/settings.hpp"

namespace ved::gui {

enum class PictureKind { still, svg, gif, sheet, frames };

/// What the picture dialog keeps for its next time. The angles, mode and clip follow the window.
struct PictureChoices {
  /// How a picture is drawn. A sprite sheet has its own.
  struct Drawing {
    ShotOptions shot;
    Finish finish;
    Rgb background;
    bool transparent = false;
    bool uses_view = false;
    bool in_place = false;
    std::string palette;  ///< The name of the one to keep to, or empty.
  };

  PictureKind kind = PictureKind::still;
  Drawing picture{.shot = {.antialias = 3}, .finish = {.look = LookKind::studio}};
  Drawing sheet{.shot = {.size = {64, 64}, .orbit = {0, 30}, .camera = Framing::ortho},
                .transparent = true,
                .in_place = true};
  Rgb outline_color = Rgb::from_hex(0x1a1620);
  bool as_target = false;
  int turn_frames = default_gif_frames;
  int sheet_frames = default_sheet_frames;
  int directions = 8;
  double seconds = PictureOptions().seconds;
  std::optional<ShotOptions> view;  ///< What the view gave it the last time.

  /// As an earlier run left them.
  static PictureChoices kept_in(const Settings& settings);
  void keep_in(Settings& settings) const;
};

}  // namespace ved::gui
