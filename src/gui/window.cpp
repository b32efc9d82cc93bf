#include "ved/gui/window.hpp"

#include "gui/event_loop.hpp"
#include "ved/platform/last_words.hpp"
#include "ved/platform/system.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {

void run_window(const std::optional<Path>& file) {
  block_ending_signals();
  const Path settings_file = config_folder() / "settings.json";
  Settings settings = load_settings(settings_file);
  Display display(settings);
  display.note_size(settings);
  Workbench bench(std::move(settings), state_folder() / "recovery");
  const LastWords last_words([&] { bench.recovery.flush(); });
  bench.scripts.look_for_tools(tools_folder());
  Interface interface(bench);
  EventLoop loop(display, bench, interface, settings_file);
  bench.prompts.greeting = !file;
  if (file) open_or_create(bench, *file);
  interface.offer_recovery();
  loop.run();
}

}  // namespace ved::gui
