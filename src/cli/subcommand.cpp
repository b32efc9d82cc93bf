#include "ved/cli/subcommand.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

#include "ved/platform/terminal.hpp"

namespace ved::cli {

Option::Option(std::string_view names, std::string value_word, std::string what, Occurs how_often)
    : Parameter{std::string(split(names, ',').back()), ParameterType::text, std::move(what)},
      spellings(names),
      value(std::move(value_word)),
      occurs(how_often) {}

Option Option::taking(ParameterType kind, double least, double most) && {
  type = kind;
  min = least;
  max = most;
  return std::move(*this);
}

Option Option::one_of(std::span<const std::string_view> names) && {
  choices.assign(names.begin(), names.end());
  value.clear();
  for (const std::string_view choice : choices)
    value.append(value.empty() ? "" : "|").append(choice);
  return std::move(*this).taking(ParameterType::choice);
}

std::vector<std::string> Given::all(std::string_view name) const {
  std::vector<std::string> texts;
  if (!has(name)) return texts;
  for (const Value& value : values.find(name)->second)
    texts.push_back(std::get<std::string>(value));
  return texts;
}

void Given::refuse(std::string_view name, std::string_view expected) const {
  throw UsageError(fmt::format("{} must be {}, not '{}'", name, expected, text(name).value_or("")));
}

Subcommands all_subcommands(const CommandList& commands) {
  Subcommands table;
  add_file_subcommands(table);
  add_render_subcommands(table);
  add_edit_subcommands(table, commands);
  add_engine_subcommands(table);
  add_starter_subcommand(table);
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
      if (shown) fmt::print(stderr, "\r{:{}}\r", "", label.size() + 5);
    });
  }
  work(progress);
}

}  // namespace ved::cli
