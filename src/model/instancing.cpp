// Walks from each instance through the members of its source, and on through the instances among
// those. The checks and the evaluation share that walk, so what passes the one is safe for the
// other.
#include "model/instancing.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace {

class InstanceWalk {
 public:
  InstanceWalk(const Scene& posed, const Scene& stored, const Moment& moment)
      : posed_(posed), stored_(stored), moment_(moment), sources_(stored) {}

  /// Calls `visit(object, copy)` for each mesh that an instance shows.
  template <class Visit>
  void run(const Visit& visit) {
    object_count_ = stored_.objects.size();
    for (const ObjectId id : stored_.object_ids()) {
      if (!stored_.objects[id].instance) continue;
      const Object& posed = posed_.objects[id];
      descend(id, {posed.placement.value_or(Affine()), id, 0, posed.hidden}, visit);
    }
  }

 private:
  template <class Visit>
  void descend(ObjectId instance, const InstancedCopy& outer, const Visit& visit) {
    const auto& [source, transform] = *stored_.objects[instance].instance;
    enter(instance);
    const std::vector<SourceMember>& members = sources_.members_of(source);
    if ((object_count_ += members.size()) > max_objects) {
      fail("the instances would expand to more than {}", counted(max_objects, "object"));
    }
    const Affine base = outer.placement * transform;
    // Putting the original out of sight leaves its instances on show.
    const bool follows_hiding = !stored_.objects[source].hidden;
    const auto copy_of = [&](std::size_t i) {
      return InstancedCopy{
          moment_.at_rest() ? base : base * motions_in(source)[i], outer.instance, copy_count_,
          outer.hidden || (follows_hiding && posed_.objects[members[i].object].hidden)};
    };
    // Meshes come before inner instances, as in `without_instances`.
    for (std::size_t i = 0; i < members.size() && members[i].is_shown; ++i) {
      if (stored_.objects[members[i].object].mesh.dots.empty()) continue;
      visit(members[i].object, copy_of(i));
      ++copy_count_;
    }
    for (std::size_t i = 0; i < members.size() && members[i].is_shown; ++i) {
      if (stored_.objects[members[i].object].instance)
        descend(members[i].object, copy_of(i), visit);
    }
    path_.pop_back();
  }

  void enter(ObjectId instance) {
    if (std::ranges::find(path_, instance) != path_.end())
      fail("{} would be an instance of something that contains it", stored_.objects[instance].name);
    if (path_.size() == max_instance_depth)
      fail("instances can lie at most {} deep within one another", max_instance_depth);
    path_.push_back(instance);
  }

  /// For each member, what takes its evaluated dots to their place within the source.
  const std::vector<Affine>& motions_in(ObjectId source) {
    const auto [entry, is_new] = motions_.try_emplace(source);
    std::vector<Affine>& motions = entry->second;
    if (!is_new) return motions;
    const std::vector<SourceMember>& members = sources_.members_of(source);
    for (const SourceMember& member : members) {
      const Affine own = own_placement(stored_.objects[member.object].rig,
                                       pose_of(stored_, member.object, moment_));
      motions.push_back(member.parent.valid() ? motions[member.parent] * own : own);
    }
    const std::vector<Affine> rigid = motions;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (is_skinned(stored_.objects[members[i].object].mesh))
        motions[i] = skin_motion(members, rigid, i);
    }
    return motions;
  }

  /// A skin's dots have been carried all the way, so what carried the source is taken out again.
  Affine skin_motion(std::span<const SourceMember> members, std::span<const Affine> motions,
                     std::size_t skin) const {
    const ObjectId joint =
        skin_of(stored_.objects[members[skin].object].mesh)[0].influences[0].joint;
    const auto found = std::ranges::find(members, joint, &SourceMember::object);
    const std::size_t carrier = found == members.end() ? skin : found - members.begin();
    const Affine whole = placements_of(stored_, {&members[carrier].object, 1}, moment_)[0];
    if (whole == motions[carrier]) return {};
    return motions[carrier] * inverse_of(whole).value_or(Affine());
  }

  const Scene& posed_;
  const Scene& stored_;
  Moment moment_;
  Sources sources_;
  std::map<ObjectId, std::vector<Affine>> motions_;
  std::vector<ObjectId> path_;
  std::size_t object_count_ = 0;
  std::uint32_t copy_count_ = 0;
};

void check_instance(const Scene& scene, const Object& object) {
  const auto& [source, transform] = *object.instance;
  if (source >= scene.objects.size()) {
    throw Inconsistent("{} is an instance of object {}, but the document has {}", object.name,
                       source.value, counted(scene.objects.size(), "object"));
  }
  if (!object.mesh.dots.empty() || object.mirror || object.rig.is_joint) {
    fail("{} is an instance, so it has no shape of its own; edit {}, or make it unique first",
         object.name, scene.objects[source].name);
  }
  const Mat3& linear = transform.linear;
  if (!std::ranges::all_of(std::array{linear[0], linear[1], linear[2], transform.offset},
                           within_limits)) {
    fail("the transform of {} must hold finite numbers within {:g} of zero", object.name,
         max_coordinate);
  }
  if (!inverse_of(transform))
    fail("{} is an instance, which cannot be pressed flat; make it unique first", object.name);
}

}  // namespace

bool has_instances(const Scene& scene) {
  return std::ranges::any_of(scene.objects,
                             [](const Object& object) { return object.instance.has_value(); });
}

bool has_copies(const Scene& scene) {
  return std::ranges::any_of(scene.objects,
                             [](const Object& object) { return !object.copies.empty(); });
}

std::optional<Affine> inverse_of(const Affine& map) {
  const Mat3& linear = map.linear;
  const double size = glm::length(linear[0]) * glm::length(linear[1]) * glm::length(linear[2]);
  const bool has_volume = std::abs(glm::determinant(linear)) > std::max(1e-12 * size, 1e-100);
  if (!has_volume) return std::nullopt;
  const Mat3 back = glm::inverse(linear);
  return Affine{back, Vec3(0) - back * map.offset};
}

void validate_instances(const Scene& scene) {
  if (!has_instances(scene)) return;
  for (const Object& object : scene.objects) {
    if (object.instance) check_instance(scene, object);
  }
  Counts all = scene.counts();
  std::map<ObjectId, Bounds> boxes;
  InstanceWalk(scene, scene, {}).run([&](ObjectId id, const InstancedCopy& copy) {
    const Object& object = scene.objects[id];
    const Counts more = object.mesh.counts();
    all = {all.dots + more.dots, all.polygons + more.polygons, all.corners + more.corners};
    const auto [entry, is_new] = boxes.try_emplace(id);
    Bounds& box = entry->second;
    if (is_new) box = own_bounds(object);
    Vec3 reach = glm::abs(copy.placement(box.center()));
    for (int i = 0; i < 3; ++i) reach += glm::abs(copy.placement.linear[i]) * box.size()[i] / 2.0;
    if (!within_limits(reach)) {
      fail("{} would reach farther than {:g} from zero", scene.objects[copy.instance].name,
           max_coordinate);
    }
  });
  require_within_limits(all);
}

Scene with_copies(Scene posed, const Scene& stored, const Moment& moment) {
  if (!has_instances(stored) || (moment.at_rest() && has_copies(stored))) return posed;
  std::map<ObjectId, std::vector<InstancedCopy>> copies;
  InstanceWalk(posed, stored, moment).run([&](ObjectId id, const InstancedCopy& copy) {
    copies[id].push_back(copy);
  });
  for (auto& [id, list] : copies) posed.objects[id].copies = std::move(list);
  posed.objects.seal();
  return posed;
}

std::string name_of_copy(const Scene& scene, ObjectId instance, ObjectId member) {
  const Object& holder = scene.objects[instance];
  return member == holder.instance->source ? holder.name
                                           : holder.name + " " + scene.objects[member].name;
}

Scene with_copies_as_objects(Scene evaluated) {
  const Scene old = evaluated;
  for (const ObjectId id : old.object_ids()) {
    const Object& object = old.objects[id];
    if (object.instance) evaluated.objects[id].instance.reset();
    if (!object.copies.empty()) evaluated.objects[id].copies = {};
    for (const InstancedCopy& copy : object.copies) {
      const std::size_t place = old.objects.size() + copy.order;
      if (place >= evaluated.objects.size()) evaluated.objects.resize(place + 1);
      evaluated.objects[place] = {.name = name_of_copy(old, copy.instance, id),
                                  .mesh = object.mesh,
                                  .hidden = copy.hidden,
                                  .mirror = object.mirror,
                                  .rig = {.parent = copy.instance},
                                  .placement = copy.placement};
    }
  }
  return evaluated;
}

}  // namespace ved
