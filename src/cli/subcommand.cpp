#include "cli/subcommand.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

#include "ved/platform/system.hpp"

namespace ved::cli {

std::vector<std::string> Given::all(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Given::text(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return all(name).back();
}

std::optional<double> Given::number(std::string_view name, double min, double max) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_number(*text(name));
  if (!value || *value < min || *value > max) {
    refuse(name, fmt::format("a number from {:g} to {:g}", min, max));
  }
  return value;
}

std::optional<int> Given::integer(std::string_view name, int min, int max) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_integer(*text(name));
  if (!value || *value < min || *value > max) {
    refuse(name, fmt::format("a whole number from {} to {}", min, max));
  }
  return static_cast<int>(*value);
}

std::optional<Vec3> Given::vector(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_vector(*text(name));
  if (!value) refuse(name, "three numbers, as X,Y,Z");
  return value;
}

void Given::refuse(std::string_view name, std::string_view expected) const {
  throw UsageError(fmt::format("{} must be {}, not '{}'", name, expected, text(name).value_or("")));
}

Subcommands all_subcommands() {
  Subcommands table;
  add_file_subcommands(table);
  add_render_subcommands(table);
  add_edit_subcommands(table);
  add_engine_subcommands(table);
  add_thumbnail_subcommand(table);
  return table;
}

void print_notes(std::string_view subject, const Notes& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "ved: {}: {}\n", subject, note);
}

void with_progress(std::string_view label, const std::function<void(Progress&)>& work) {
  Progress progress;
  std::jthread meter;
  if (errors_go_to_a_terminal()) {
    meter = std::jthread([&](const std::stop_token& stop) {
      using std::chrono_literals::operator""ms;
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any wakeup;
      bool shown = false;
      while (!wakeup.wait_for(lock, stop, shown ? 100ms : 1000ms,
                              [&] { return stop.stop_requested(); })) {
        fmt::print(stderr, "\r{} {:3.0f}%", label, progress.fraction() * 100);
        shown = true;
      }
      if (shown) fmt::print(stderr, "\r\x1b[K");
    });
  }
  work(progress);
}

}  // namespace ved::cli
