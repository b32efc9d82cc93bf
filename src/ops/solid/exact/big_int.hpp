#pragma once

#include "ops/solid/exact/lattice.hpp"

namespace ved::ops {

/// A whole number of up to 1,152 bits. The turn of three points where lattice planes meet, which is
/// the largest that is asked for, takes under 900. Boost.Multiprecision is no quicker, and
/// installing and parsing its headers would slow a first build.
class BigInt {
 public:
  BigInt(Wide value = 0);

  int sign() const { return size_ == 0 ? 0 : negative_ ? -1 : 1; }
  double rounded() const;

  BigInt operator-() const;
  BigInt operator+(const BigInt& other) const { return plus(other, other.negative_); }
  BigInt operator-(const BigInt& other) const { return plus(other, !other.negative_); }
  BigInt operator*(const BigInt& other) const;

 private:
  BigInt plus(const BigInt& other, bool other_is_negative) const;
  bool is_smaller_than(const BigInt& other) const;
  std::uint64_t limb(int place) const { return place < size_ ? limbs_[place] : 0; }
  void trim();

  std::array<std::uint64_t, 18> limbs_{};  ///< The magnitude, lowest first.
  int size_ = 2;
  bool negative_ = false;
};

}  // namespace ved::ops
