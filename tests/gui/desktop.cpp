#include "desktop.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved::test {

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 1200; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

Process::Process(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  if (posix_spawnp(&id_, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0)
    fail("cannot start {}", words[0]);
}

void Process::send(int signal) const { kill(id_, signal); }

int Process::end(int signal) {
  if (id_ == 0) return -1;
  kill(id_, signal);
  int status = 0;
  if (!eventually([&] { return waitpid(id_, &status, WNOHANG) != 0; })) {
    kill(id_, SIGKILL);
    waitpid(id_, &status, 0);
  }
  id_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Desktop::Desktop(const std::string& screen) {
  // The server picks a free display, and writes its number once it is ready.
  const std::string number = folder.write("display", "");
  const std::string start =
      R"(exec Xvfb -displayfd 3 -fbdir "$1" $2 -nolisten tcp -noreset 3>"$0")";
  server = std::make_unique<Process>(
      std::vector<std::string>{"sh", "-c", start, number, folder.root(), screen});
  if (!eventually([&] { return folder.read("display").ends_with('\n'); }))
    fail("Xvfb did not start");
  name_ = fmt::format(":{}", trim(folder.read("display")));
}

void Desktop::use_layout(const std::string& layout) const {
  // The server takes xdotool's keyboard, and its layout, only once that has typed.
  hands("key shift");
  if (const RunResult result = run({"setxkbmap", layout}); result.status != 0)
    fail("setxkbmap: {}", result.err);
}

void Desktop::start_ved(const std::vector<std::string>& arguments) {
  std::vector<std::string> words{"env",
                                 "-C",
                                 folder.root(),
                                 "DISPLAY=" + name_,
                                 "GDK_SCALE=1",
                                 "XDG_CONFIG_HOME=" + (folder / "config").string(),
                                 "XDG_STATE_HOME=" + (folder / "state").string(),
                                 program_path()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  ved = std::make_unique<Process>(words);
  if (!eventually([&] {
        return run({"xdotool", "search", "--name", " - ved$", "windowfocus", "--sync"}).status == 0;
      }))
    fail("the window did not open");
}

RunResult Desktop::run(std::vector<std::string> words) const {
  words.insert(words.begin(), {"env", "DISPLAY=" + name_});
  return folder.run(words);
}

void Desktop::hands(const std::string& commands) const {
  std::vector<std::string> words{"xdotool"};
  for (const std::string_view word : split(trim(commands), ' ')) words.emplace_back(word);
  if (const RunResult result = run(words); result.status != 0) fail("xdotool: {}", result.err);
}

double Desktop::brightness() const {
  const std::string screen = folder.read("Xvfb_screen0");
  double sum = 0;
  for (const char byte : screen) sum += static_cast<unsigned char>(byte);
  return sum / screen.size();
}

bool Desktop::has_title(const std::string& title) const {
  return eventually([&] {
    return trim(run({"xdotool", "search", "--name", " - ved$", "getwindowname"}).out) == title;
  });
}

}  // namespace ved::test
