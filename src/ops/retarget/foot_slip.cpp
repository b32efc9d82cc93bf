#include "ops/retarget/foot_slip.hpp"

#include <algorithm>
#include <numeric>

// While a foot is down, its nudge takes back all that it has slid, less the mean, so that it stays
// near where it was meant to be. In the air the nudge passes evenly into the next footfall's.

namespace ved::ops::retarget {
namespace {

void close_loop(std::vector<Vec3>& nudges, std::span<const Slip> slips) {
  const auto in_air = std::ranges::count_if(slips, [](const Slip& slip) { return !slip; });
  const Vec3 gap = nudges.back() - nudges.front();
  double share = -0.5;
  for (std::size_t i = 0; i < nudges.size(); ++i) {
    nudges[i] -= gap * share;
    if (in_air == 0) {
      share += 1.0 / slips.size();
    } else if (i < slips.size() && !slips[i]) {
      share += 1.0 / in_air;
    }
  }
}

}  // namespace

std::vector<Vec3> nudges_against(std::span<const Slip> slips, bool loops, double most) {
  std::vector<Vec3> nudges(slips.size() + 1, Vec3(0));
  std::size_t lifted = 0;
  for (std::size_t first = 0, last = 0; first < slips.size(); first = ++last) {
    for (; last < slips.size() && slips[last]; ++last)
      nudges[last + 1] = nudges[last] - slips[last].value_or(Vec3(0));
    if (last == first) continue;
    const std::span<Vec3> footfall = std::span(nudges).subspan(first, last - first + 1);
    const Vec3 mean = std::accumulate(footfall.begin(), footfall.end(), Vec3(0)) /
                      static_cast<double>(footfall.size());
    for (Vec3& nudge : footfall) nudge -= mean;
    for (std::size_t i = lifted + 1; i < first; ++i)
      nudges[i] = glm::mix(nudges[lifted], nudges[first], (i - lifted) / (1.0 * (first - lifted)));
    lifted = last;
  }
  for (std::size_t i = lifted + 1; i < nudges.size(); ++i)
    nudges[i] = nudges[lifted] * ((slips.size() - i) / (1.0 * (slips.size() - lifted)));
  if (loops) close_loop(nudges, slips);
  for (Vec3& nudge : nudges) nudge *= most / std::max(glm::length(nudge), most);
  return nudges;
}

}  // namespace ved::ops::retarget
