#include "ved/platform/last_words.hpp"

#include "platform/windows/win32.hpp"

namespace ved {
namespace {

LRESULT CALLBACK hear_of_the_end(HWND window, UINT message, WPARAM is_ending, LPARAM detail) {
  if (message == WM_ENDSESSION && is_ending != 0)
    (*static_cast<std::function<void()>*>(GetPropW(window, L"action")))();
  // Whoever asks all our windows to close means the one that can be seen.
  return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, is_ending, detail);
}

}  // namespace

void block_ending_signals() {}

// Windows tells only windows that the user logs off, so the listener has one that is never shown.
LastWords::LastWords(std::function<void()> action)
    : action_(std::make_shared<std::function<void()>>(std::move(action))) {
  listener_ = std::jthread([this](const std::stop_token& stop) {
    const WNDCLASSW kind{.lpfnWndProc = hear_of_the_end,
                         .hInstance = GetModuleHandleW(nullptr),
                         .lpszClassName = L"ved-last-words"};
    RegisterClassW(&kind);
    HWND window = CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr,
                                  kind.hInstance, nullptr);
    if (window == nullptr) return;
    SetPropW(window, L"action", action_.get());
    const std::stop_callback wake(stop, [window] { PostMessageW(window, WM_NULL, 0, 0); });
    MSG message{};
    while (!stop.stop_requested() && GetMessageW(&message, nullptr, 0, 0) > 0)
      DispatchMessageW(&message);
    DestroyWindow(window);
  });
}

LastWords::~LastWords() = default;

}  // namespace ved
