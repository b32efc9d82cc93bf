// A reader that does as its request says, or else tells the request's size and its own arguments.

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "ved/platform/process.hpp"
#include "ved/platform/terminal.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> words = ved::begin_program(argc, argv);
  ved::serve_request([&](std::string_view request) {
    std::puts("a library's chatter");
    std::fflush(stdout);
    if (request == "crash") std::abort();
    for (std::atomic<int> turns; request == "hang";) ++turns;
    std::string answer = std::to_string(request.size());
    for (std::size_t i = 1; i < words.size(); ++i) answer += '|' + words[i];
    return answer;
  });
}
