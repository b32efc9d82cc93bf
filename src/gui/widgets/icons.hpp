#pragma once

#include <array>

/// Characters of the Material Icons font.
namespace ved::gui::icon {

inline constexpr const char* select = "\ue569";
inline constexpr const char* move = "\ue89f";
inline constexpr const char* rotate = "\ue41a";
inline constexpr const char* scale = "\uf1ce";
inline constexpr const char* dot = "\ue3ba";
inline constexpr const char* polygon = "\ueb50";
inline constexpr const char* extrude = "\uf09b";
inline constexpr const char* inset = "\ue3dc";
inline constexpr const char* bevel = "\ue920";
inline constexpr const char* loop_cut = "\ue233";
inline constexpr const char* pen = "\ue746";
inline constexpr const char* rectangle = "\ue3c6";
inline constexpr const char* circle = "\ue836";
inline constexpr const char* soft = "\ue3a5";
inline constexpr const char* knife = "\uf1f8";
inline constexpr const char* play = "\ue037";
inline constexpr const char* pause = "\ue034";
inline constexpr const char* pivot = "\uf10d";
inline constexpr const char* joints = "\ue92c";
inline constexpr const char* pose = "\ue566";
inline constexpr const char* weights = "\ue3e9";
inline constexpr const char* timeline = "\ue02c";
inline constexpr const char* loop = "\ue040";
inline constexpr const char* onion = "\ue71c";
inline constexpr const char* cursor = "\ue55c";
inline constexpr const char* cut = "\ue14e";
inline constexpr const char* paint = "\ue3ae";
inline constexpr const char* pixels = "\ue3ec";
inline constexpr const char* fill = "\ue23a";
inline constexpr const char* scatter = "\uea63";
inline constexpr const char* instance = "\ue157";
inline constexpr const char* eyedropper = "\ue3b8";
inline constexpr const char* undo = "\ue166";
inline constexpr const char* redo = "\ue15a";
inline constexpr const char* four_views = "\ue9b0";
inline constexpr const char* frame = "\ue3b4";
inline constexpr const char* shown = "\ue8f4";
inline constexpr const char* hidden = "\ue8f5";
inline constexpr const char* erase = "\ue872";
inline constexpr const char* add = "\ue145";
inline constexpr const char* folder = "\ue2c7";
inline constexpr const char* file = "\ue24d";
inline constexpr const char* up = "\ue5d8";
inline constexpr const char* home = "\ue88a";
inline constexpr const char* search = "\ue8b6";
inline constexpr const char* warning = "\ue002";
inline constexpr const char* error = "\ue000";
inline constexpr const char* info = "\ue88e";
inline constexpr const char* passed = "\ue86c";
inline constexpr const char* close = "\ue5cd";
inline constexpr const char* console = "\ueb8e";
inline constexpr const char* new_file = "\ue89c";
inline constexpr const char* open = "\ue2c8";
inline constexpr const char* rename = "\ue3c9";
inline constexpr const char* unfolded = "\ue5cf";
inline constexpr const char* folded = "\ue5cc";
inline constexpr const char* recent = "\ue889";
inline constexpr const char* reset = "\uf053";
inline constexpr const char* keyboard = "\ue312";
inline constexpr const char* through = "\ue53b";
inline constexpr const char* new_folder = "\ue2cc";

/// The font is loaded with these alone.
inline constexpr std::array all{
    select,     move,    rotate,     scale,      dot,    polygon,  cursor,   cut,    paint,
    eyedropper, undo,    redo,       four_views, frame,  shown,    hidden,   erase,  add,
    folder,     file,    up,         home,       search, warning,  error,    info,   passed,
    close,      console, new_file,   open,       rename, unfolded, folded,   recent, reset,
    keyboard,   through, new_folder, extrude,    inset,  bevel,    loop_cut, pen,    rectangle,
    circle,     soft,    knife,      play,       pause,  pivot,    timeline, loop,   onion,
    joints,     pose,    weights,    pixels,     fill,   scatter,  instance};

}  // namespace ved::gui::icon
