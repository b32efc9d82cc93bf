#include <gtest/gtest.h>

#include <random>

#include "support/shapes.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/tracked_bounds.hpp"

namespace ved {

TEST(SharedArray, BehavesLikePlainVectorsUnderAnyMixOfCopiesAndEdits) {
  std::mt19937 random(3);
  std::vector<std::vector<int>> plain(4, std::vector<int>(600));
  std::vector<SharedArray<int>> shared(4, plain[0]);
  for (int step = 0; step < 6000; ++step) {
    const std::size_t one = random() % 4;
    const std::size_t other = random() % 4;
    const std::array place{random() % plain[one].size()};
    const int value = static_cast<int>(random() % 2);
    const unsigned choice = random() % 20;
    if (choice < 8) {
      plain[one] = plain[other];
      shared[one] = shared[other];
    } else if (choice < 11) {
      plain[one].push_back(value);
      shared[one].push_back(value);
    } else if (choice == 11) {
      plain[one].resize(plain[one].size() - 3);
      shared[one].edit_runs({}, plain[one].size());
    } else {
      plain[one][place[0]] = value;
      (step % 2000 == 1999 ? std::span(shared[one].edit())
                           : shared[one].edit_only(place))[place[0]] = value;
    }
    ASSERT_EQ(shared[one].to_vector(), plain[one]);
    ASSERT_EQ(shared[other].to_vector(), plain[other]);
    ASSERT_EQ(shared[one] == shared[other], plain[one] == plain[other]);
    std::vector<int> patched = plain[other];
    patched.resize(plain[one].size(), -1);
    for (const ved::Run& run : shared[one].changes_since(shared[other]))
      std::ranges::copy(shared[one].span(run), &patched[run.first]);
    ASSERT_EQ(patched, plain[one]);
  }
}

TEST(SharedArray, KnowsExactlyWhatSmallEditsWrote) {
  const SharedArray<int> first(std::vector<int>(10'000));
  SharedArray<int> second = first;
  second.edit_only(std::array{5000})[5000] = 1;
  second.push_back(2);
  EXPECT_EQ(second.changes_since(first), (Runs{{5000, 5001}, {10'000, 10'001}}));
  EXPECT_EQ(first.changes_since(second), (Runs{{5000, 5001}}));
}

TEST(SharedList, BehavesLikePlainVectorsUnderAnyMixOfCopiesAndEdits) {
  std::mt19937 random(4);
  std::vector<std::vector<int>> plain(3, std::vector<int>(130));
  std::vector<SharedList<int>> shared(3, plain[0]);
  for (int step = 0; step < 3000; ++step) {
    const std::size_t one = random() % 3;
    const std::size_t other = random() % 3;
    const std::size_t place = random() % plain[one].size();
    const unsigned choice = random() % 6;
    if (choice < 2) {
      plain[one] = plain[other];
      shared[one] = shared[other];
    } else if (choice == 2) {
      shared[one].seal();
    } else if (choice == 3) {
      plain[one].resize(100 + place % 100);
      shared[one].resize(plain[one].size());
    } else if (choice == 4) {
      plain[one].push_back(plain[other][7]);
      shared[one].push_back_from(shared[other], 7);
    } else {
      plain[one][place] = shared[one][place] = step;
    }
    for (std::size_t i = 0; i < 3; ++i)
      ASSERT_TRUE(std::ranges::equal(std::as_const(shared[i]), plain[i]));
    ASSERT_EQ(shared[one] == shared[other], plain[one] == plain[other]);
  }
}

TEST(SharedList, ACopyDoesNotSeeWhatIsWrittenThroughAnOlderReference) {
  SharedList<int> list{1, 2};
  int& second = list[1];
  const SharedList<int> copy = list;
  second = 3;
  EXPECT_EQ(copy[1], 2);
  EXPECT_EQ(list[1], 3);
}

TEST(SharedList, CopiesAreApartOnlyWhereTheyWereChanged) {
  const SharedList<int> first(std::vector<int>(1000));
  SharedList<int> second = first;
  second[700] = 1;
  second.push_back(2);
  EXPECT_EQ(second.apart_from(first), (std::vector<std::size_t>{700, 1000}));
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
