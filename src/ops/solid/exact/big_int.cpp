#include "ops/solid/exact/big_int.hpp"

namespace ved::ops {
namespace {

__extension__ using TwoLimbs = unsigned __int128;

}  // namespace

BigInt::BigInt(Wide value) : negative_(value < 0) {
  limbs_[0] = static_cast<std::uint64_t>(magnitude(value));
  limbs_[1] = static_cast<std::uint64_t>(magnitude(value) >> 64);
  trim();
}

void BigInt::trim() {
  while (size_ > 0 && limbs_[size_ - 1] == 0) --size_;
}

double BigInt::rounded() const {
  double value = 0;
  for (int place = size_; place-- > 0;) value = value * 0x1p64 + static_cast<double>(limbs_[place]);
  return negative_ ? -value : value;
}

BigInt BigInt::operator-() const {
  BigInt opposite = *this;
  opposite.negative_ = !negative_;
  return opposite;
}

bool BigInt::is_smaller_than(const BigInt& other) const {
  for (int place = std::max(size_, other.size_); place-- > 0;) {
    if (limb(place) != other.limb(place)) return limb(place) < other.limb(place);
  }
  return false;
}

BigInt BigInt::plus(const BigInt& other, bool other_is_negative) const {
  const bool swapped = is_smaller_than(other);
  const BigInt& large = swapped ? other : *this;
  const BigInt& small = swapped ? *this : other;
  BigInt sum;
  sum.negative_ = swapped ? other_is_negative : negative_;
  sum.size_ = large.size_ + 1;
  Wide carry = 0;
  for (int place = 0; place < sum.size_; ++place, carry >>= 64) {
    const Wide term = small.limb(place);
    carry += large.limb(place) + (negative_ == other_is_negative ? term : -term);
    sum.limbs_[place] = static_cast<std::uint64_t>(carry);
  }
  sum.trim();
  return sum;
}

BigInt BigInt::operator*(const BigInt& other) const {
  BigInt product;
  product.negative_ = negative_ != other.negative_;
  product.size_ = size_ + other.size_;
  for (int i = 0; i < size_; ++i) {
    TwoLimbs carry = 0;
    for (int j = 0; j < other.size_; ++j, carry >>= 64) {
      carry += TwoLimbs{limbs_[i]} * other.limbs_[j] + product.limbs_[i + j];
      product.limbs_[i + j] = static_cast<std::uint64_t>(carry);
    }
    product.limbs_[i + other.size_] = static_cast<std::uint64_t>(carry);
  }
  product.trim();
  return product;
}

}  // namespace ved::ops
