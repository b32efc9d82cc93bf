#include "ved/workbench/prompts.hpp"

namespace ved {

bool Prompts::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    message = {describe(error), true};
    return false;
  }
}

void Prompts::tell(const Notes& notes) {
  message = {};
  for (const std::string& note : notes) message.text += (message.text.empty() ? "" : "; ") + note;
}

}  // namespace ved
