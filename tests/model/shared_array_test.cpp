#include <gtest/gtest.h>

#include <random>

#include "support/shapes.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/tracked_bounds.hpp"

namespace ved {

TEST(SharedArray, BehavesLikePlainVectorsUnderAnyMixOfCopiesAndEdits) {
  constexpr std::size_t page_size = SharedArray<int>::page_size;
  std::mt19937 random(3);
  std::vector<std::vector<int>> plain(4, std::vector<int>(5 * page_size + 7));
  std::vector<SharedArray<int>> shared(4, plain[0]);
  for (int step = 0; step < 2000; ++step) {
    const std::size_t one = random() % 4;
    const std::size_t other = random() % 4;
    const std::array place{random() % plain[one].size()};
    const int value = static_cast<int>(random() % 2);
    const unsigned choice = random() % 20;
    if (choice < 8) {
      plain[one] = plain[other];
      shared[one] = shared[other];
    } else {
      plain[one][place[0]] = value;
      (choice == 8 ? std::span(shared[one].edit()) : shared[one].edit_only(place))[place[0]] =
          value;
    }
    ASSERT_EQ(shared[one].to_vector(), plain[one]);
    ASSERT_EQ(shared[other].to_vector(), plain[other]);
    ASSERT_EQ(shared[one] == shared[other], plain[one] == plain[other]);
    const std::size_t page = random() % 5;
    ASSERT_EQ(shared[one].same_page(shared[other], page),
              std::equal(&plain[one][page * page_size], &plain[one][(page + 1) * page_size],
                         &plain[other][page * page_size]));
  }
}

TEST(TrackedBounds, FollowDotsOutAndBack) {
  Scene scene = test::scene_of(test::torus(40, 40));
  TrackedBounds tracked;
  EXPECT_EQ(tracked.of(scene).max, Vec3(400, 400, 120));
  scene.objects[0].mesh.dots.edit_only(std::array{700})[700] = {0, 0, 999};
  EXPECT_EQ(tracked.of(scene).max, Vec3(400, 400, 999));
  scene.objects[0].mesh.dots.edit().resize(700);
  EXPECT_EQ(tracked.of(scene).max, Vec3(400, 400, 120));
  scene.objects[0].mirror = Mirror{Axis::z, 100};
  EXPECT_EQ(tracked.of(scene).max.z, 320);
}

}  // namespace ved
