#include "gui/event_loop.hpp"

#include <algorithm>
#include <thread>

#include "gui/backend/fallback_glyphs.hpp"
#include "gui/backend/key_events.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

constexpr std::chrono::milliseconds file_watch_interval{400};

/// ImGui takes this many frames to open a popup, size it and focus its field.
constexpr int frames_to_settle = 3;

/// Missing letters take a few frames, but text that keeps changing must not hold up the window.
constexpr int most_frames_for_glyphs = 12;

}  // namespace

EventLoop::EventLoop(Display& display, Workbench& bench, Interface& interface, Path settings_file)
    : display_(display),
      bench_(bench),
      interface_(interface),
      settings_file_(std::move(settings_file)) {}

void EventLoop::run() {
  lay_out(frames_to_settle);
  display_.text_input().follow_focus();
  while (!bench_.prompts.quitting) {
    display_.present();
    show_title();
    store_settings();
    wait_for_events();
    answer();
  }
  store_settings();
}

void EventLoop::answer() {
  take_events();
  take_drop();
  take_close();
  // A drag opens nothing, and needs a second pass only for the panels that are laid out before it.
  const bool drags = bench_.tools.in_gesture() || mouse_.buttons != MouseState().buttons;
  moved_ = false;
  lay_out(interface_.wants_frame() ? 1 : drags ? 2 : frames_to_settle);
  display_.text_input().follow_focus();
}

/// A key must be taken together with its text, which a busy Windows may give only in a later batch.
void EventLoop::collect_events() {
  constexpr int most_batches = 3;
  for (int batch = 0; batch < most_batches; ++batch) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) events_.push_back(event);
    if (events_.empty() || events_.back().type != SDL_KEYDOWN) return;
  }
}

void EventLoop::take_events() {
  if (!typed_ahead_.empty() && !interface_.holds_keys()) {
    if (!interface_.takes_typed_ahead())
      std::erase_if(typed_ahead_, [](const SDL_Event& event) { return event.type != SDL_KEYUP; });
    events_ = std::exchange(typed_ahead_, {});
  }
  collect_events();
  for (; !events_.empty() && !bench_.prompts.quitting; events_.pop_front()) {
    take_confirmed_text_first();
    const SDL_Event& event = events_.front();
    // The text of a shortcut is not typed, not even into a field that the shortcut opens.
    if (std::exchange(skips_text_, false)) continue;
    const bool waits = must_wait(event);
    if (waits) typed_ahead_.push_back(event);
    // A release counts now too, or the Enter that began the job would repeat in its field.
    if (!waits || event.type == SDL_KEYUP) take(event);
  }
}

/// In Korean, Enter or Space confirms the composition and then acts as usual. SDL reports the key
/// before IBus's text.
void EventLoop::take_confirmed_text_first() {
  const std::string& composition = display_.text_input().composition();
  if (composition.empty() || events_.front().type != SDL_KEYDOWN) return;
  const auto confirmed = std::ranges::find_if(events_, [&](const SDL_Event& event) {
    return event.type == SDL_TEXTINPUT && event.text.text == composition;
  });
  if (confirmed != events_.end()) std::rotate(events_.begin(), confirmed, std::next(confirmed));
}

/// Keys wait for a slow job, but for Esc, which cancels it. One that is held down waits only once.
bool EventLoop::must_wait(const SDL_Event& event) const {
  if (!interface_.holds_keys() && typed_ahead_.empty()) return false;
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return event.type == SDL_TEXTINPUT;
  return !interface_.holds_keys() || (event.key.keysym.sym != SDLK_ESCAPE && event.key.repeat == 0);
}

/// True if a reload has begun.
bool EventLoop::look_at_file() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_ || interface_.has_dialog() || ImGui::IsAnyItemActive()) return false;
  next_look_ = now + file_watch_interval * 3 / 4;
  return bench_.scripts.follow_change() || follow_outside_change(bench_);
}

void EventLoop::wait_for_events() {
  // A mouse reports far more often than the screen can show.
  std::this_thread::sleep_until(next_frame_);
  // The last wait, after a recovery copy was due, is to show whether that failed.
  if (!look_at_file() && !interface_.wants_frame() && typed_ahead_.empty()) {
    const bool watches =
        bench_.scripts.watches() || (bench_.document.path && !bench_.document.has_edits());
    if (watches && !bench_.recovery.due()) {
      while (SDL_WaitEventTimeout(nullptr, file_watch_interval.count()) == 0 && !look_at_file()) {
      }
    } else {
      const int usual = bench_.recovery.due() ? 1000 : -1;
      SDL_WaitEventTimeout(nullptr, bench_.scripts.watches() ? file_watch_interval.count() : usual);
    }
  }
  next_frame_ =
      std::max(next_frame_ + display_.refresh_interval(), std::chrono::steady_clock::now());
  // Time spent asleep must not pass for a spin that the next key starts.
  asleep_ = !interface_.wants_frame();
}

void EventLoop::lay_out(int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    const bool held_keys = interface_.holds_keys();
    begin_back_end_frame();
    interface_.prepare(display_.scale(), display_.density());
    feed_mouse(mouse_);
    mouse_.wheel = 0;
    ImGui::NewFrame();
    interface_.draw(std::exchange(asleep_, false) ? 0 : ImGui::GetIO().DeltaTime);
    display_.text_input().draw_composition();
    ImGui::Render();
    // The focus must be back where it was before the next key is taken.
    if (held_keys && !interface_.holds_keys()) frames = frame + 1 + frames_to_settle;
    if (frame < most_frames_for_glyphs && frame_lacks_glyphs())
      frames = std::max(frames, frame + 1 + frames_to_settle);
  }
}

void EventLoop::take(const SDL_Event& event) {
  switch (event.type) {
    case SDL_MOUSEMOTION:
      mouse_.position = ImVec2(event.motion.x, event.motion.y);
      moved_ = true;
      break;
    case SDL_MOUSEWHEEL:
      mouse_.wheel += event.wheel.preciseY;
      moved_ = true;
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      take_button(event.button);
      break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      take_key(event);
      break;
    case SDL_TEXTINPUT:
      display_.text_input().end_composition();
      if (!ImGui::GetIO().WantTextInput) break;
      ImGui::GetIO().AddInputCharactersUTF8(event.text.text);
      lay_out(1);
      break;
    case SDL_TEXTEDITING:
    case SDL_TEXTEDITING_EXT:
      display_.text_input().compose(event);
      break;
    case SDL_DROPFILE:
      dropped_.emplace_back(event.drop.file);
      SDL_free(event.drop.file);
      break;
    case SDL_DROPTEXT:
      SDL_free(event.drop.file);
      break;
    case SDL_WINDOWEVENT:
      take_window_event(event.window);
      break;
    case SDL_QUIT:
      closing_ = true;
      break;
    default:
      break;
  }
}

/// A click or key must act where the pointer had got to by then.
void EventLoop::catch_up_with_pointer() {
  if (std::exchange(moved_, false)) lay_out(1);
}

void EventLoop::take_button(const SDL_MouseButtonEvent& event) {
  if (event.button > SDL_BUTTON_RIGHT) return;
  catch_up_with_pointer();
  mouse_.position = ImVec2(event.x, event.y);
  const int button = event.button == SDL_BUTTON_LEFT ? 0 : event.button == SDL_BUTTON_RIGHT ? 1 : 2;
  mouse_.buttons[button] = event.state == SDL_PRESSED;
  lay_out(frames_to_settle);
}

void EventLoop::take_key(SDL_Event event) {
  catch_up_with_pointer();
  const SDL_Keysym key = event.key.keysym;
  const bool types = event.type == SDL_KEYDOWN && can_type(key) && events_.size() > 1 &&
                     events_[1].type == SDL_TEXTINPUT;
  const std::string_view text = types ? events_[1].text.text : "";
  const Modifiers held = modifiers_of(key, text);
  mouse_.ctrl = held.ctrl;
  mouse_.alt = held.alt;
  mouse_.shift = held.shift;
  const Alphabet alphabet = keyboard_alphabet();
  event.key.keysym = on_us_layout(key, alphabet);
  if (event.type == SDL_KEYUP) {
    pass_to_back_end(event);
    return lay_out(1);
  }
  const std::optional<KeyPress> press = key_press_of(key, text, alphabet);
  // A held Enter must not answer one question after another.
  if (!press || (event.key.repeat != 0 && (press->name == "Enter" || press->name == "Escape")))
    return;
  const bool is_shortcut = !interface_.key(*press);
  if (!is_shortcut) pass_to_back_end(event);
  skips_text_ = is_shortcut && types;
  lay_out(frames_to_settle);
}

void EventLoop::take_window_event(const SDL_WindowEvent& event) {
  if (event.event == SDL_WINDOWEVENT_EXPOSED || event.event == SDL_WINDOWEVENT_SIZE_CHANGED)
    display_.expose();
  if (event.event == SDL_WINDOWEVENT_LEAVE && mouse_.buttons == MouseState().buttons)
    mouse_.position = MouseState().position;
  if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED) display_.text_input().note_window_focus();
  if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED && !interface_.has_dialog()) {
    notice_outside_change(bench_);
    bench_.scripts.look_for_tools(tools_folder());
  }
}

void EventLoop::take_drop() {
  if (dropped_.empty() || interface_.has_dialog() || bench_.job.busy()) return;
  bench_.prompts.attempt([&] { take_dropped_file(bench_, dropped_.front()); });
  dropped_.pop_front();
  lay_out(frames_to_settle);
}

/// A close waits for the job under way, and asks its question only once.
void EventLoop::take_close() {
  asked_to_close_ = asked_to_close_ && interface_.has_dialog();
  if (bench_.job.busy() || !std::exchange(closing_, false) || std::exchange(asked_to_close_, true))
    return;
  bench_.run(Invocation(any_command("file.quit")));
  lay_out(frames_to_settle);
}

void EventLoop::show_title() {
  const std::string title =
      fmt::format("{}{} - ved", bench_.document.name, bench_.document.modified() ? "*" : "");
  if (title_.changed(title)) SDL_SetWindowTitle(display_.window(), title.c_str());
}

/// As soon as they change, since the editor may not end in an orderly way.
void EventLoop::store_settings() {
  if (mouse_.buttons != MouseState().buttons) return;
  display_.note_size(bench_.settings);
  if (stored_ == bench_.settings) return;
  bench_.prompts.attempt([&] {
    save_settings(std::exchange(stored_, bench_.settings), bench_.settings, settings_file_);
  });
}

}  // namespace ved::gui
