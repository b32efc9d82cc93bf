#include "ved/editor/census.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <unordered_map>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

/// "Cube 2" is {"Cube", 2}, and "Cube" is {"Cube", 1}.
std::pair<std::string_view, std::int64_t> stem_and_number(std::string_view name) {
  const std::size_t space = name.rfind(' ');
  if (space == std::string_view::npos) return {name, 1};
  const auto number = parse_integer(name.substr(space + 1));
  if (!number || *number < 1 || *number > 1'000'000'000) return {name, 1};
  return {name.substr(0, space), *number};
}

}  // namespace

namespace census {

class NameBook {
 public:
  void add(const std::string& name) {
    ++uses_[name];
    const auto [stem, number] = stem_and_number(name);
    numbers_[std::string(stem)].insert(number);
  }

  void remove(const std::string& name) {
    if (--uses_.at(name) == 0) uses_.erase(name);
    const auto [stem, number] = stem_and_number(name);
    std::multiset<std::int64_t>& numbers = numbers_.at(std::string(stem));
    numbers.erase(numbers.find(number));
  }

  std::string unused_like(const std::string& name) const {
    if (!uses_.contains(name)) return name;
    const std::string stem(stem_and_number(name).first);
    return fmt::format("{} {}", stem, *numbers_.at(stem).rbegin() + 1);
  }

 private:
  std::unordered_map<std::string, std::size_t> uses_;
  std::unordered_map<std::string, std::multiset<std::int64_t>> numbers_;
};

struct Tally {
  Objects objects;
  Counts counts;
  std::size_t instances = 0;
  NameBook names;
  bool has_seen_paint = false;

  void look_for_paint(const SharedArray<Style>& styles, const SharedArray<Style>& known) {
    if (has_seen_paint) return;
    for (const Run& run : styles.changes_since(known)) {
      for (std::size_t id = run.first; id < run.end; ++id)
        has_seen_paint = has_seen_paint || styles[id].paint_tag != unpainted;
    }
  }

  void update(const Objects& now) {
    const Objects& old = objects;
    std::vector<std::size_t> kept_names;
    for (const auto [id, source] : changed_objects(old, now)) {
      instances += now[id].instance ? 1 : 0;
      const Counts more = now[id].mesh.counts();
      counts = {counts.dots + more.dots, counts.polygons + more.polygons,
                counts.corners + more.corners};
      look_for_paint(now[id].mesh.styles,
                     source.valid() ? old[source].mesh.styles : SharedArray<Style>());
      if (source.valid() && old[source].name == now[id].name) {
        kept_names.push_back(source);
      } else {
        names.add(now[id].name);
      }
    }
    std::ranges::sort(kept_names);
    for (const std::size_t id : old.apart_from(now)) {
      instances -= old[id].instance ? 1 : 0;
      const Counts less = old[id].mesh.counts();
      counts = {counts.dots - less.dots, counts.polygons - less.polygons,
                counts.corners - less.corners};
      if (!std::ranges::binary_search(kept_names, id)) names.remove(old[id].name);
    }
    objects = now;
  }
};

}  // namespace census

struct Census::Records {
  std::mutex mutex;
  census::Tally tally;

  template <class Question>
  auto ask(const Objects& objects, const Question& question) {
    const std::lock_guard lock(mutex);
    try {
      tally.update(objects);
      return question(tally);
    } catch (const std::bad_alloc&) {
      tally = {};
      throw;
    }
  }
};

Census::Census() : records_(std::make_shared<Records>()) {}

Counts Census::counts(const Objects& objects) const {
  return records_->ask(objects, [](const census::Tally& tally) { return tally.counts; });
}

bool Census::may_have_paint(const Objects& objects) const {
  return records_->ask(objects, [](const census::Tally& tally) { return tally.has_seen_paint; });
}

bool Census::has_instances(const Objects& objects) const {
  return records_->ask(objects, [](const census::Tally& tally) { return tally.instances > 0; });
}

void Census::name_apart(const Objects& objects, std::vector<Object>& newcomers) const {
  records_->ask(objects, [&](census::Tally& tally) {
    for (Object& object : newcomers) {
      object.name = tally.names.unused_like(object.name);
      tally.names.add(object.name);
    }
    for (const Object& object : newcomers) tally.names.remove(object.name);
  });
}

}  // namespace ved
